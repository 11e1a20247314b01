// The choice of a GPU's grid, for devices that need not be present.
#include "gpu/grid.hpp"
#include "support/kokkos.hpp"

#include <vector>

namespace {

namespace detail = Kokkos::detail;
namespace gpu = detail::gpu;

constexpr std::size_t kib = 1024;
constexpr std::size_t gib = kib * kib * kib;
constexpr detail::GpuLimits h100{32, 132, 2048, 48 * kib, 227 * kib, UINT64_MAX, 80 * gib};
constexpr detail::GpuLimits mi250{64, 110, 2048, 64 * kib, 64 * kib, UINT32_MAX, 64 * gib};

gpu::Target target_on(const detail::GpuLimits& device, int registers = 32, int most = 1024) {
  return {"kernel", device, {most, registers, 0}, [](const gpu::Grid& grid) {
            return 2048 / grid.threads();
          }};
}

detail::Loop loop_of(const std::vector<std::int64_t>& extents,
                     const std::vector<std::int64_t>& tile = {}) {
  detail::Loop loop{{Kokkos::Serial::backend}, extents.size(), {}, {}, false, false, 0};
  std::ranges::copy(extents, loop.box.end);
  std::ranges::copy(tile, loop.tile);
  return loop;
}

detail::League league_of(int size, int threads, int lanes = 1) {
  return {{Kokkos::Serial::backend}, size, threads, lanes};
}

void check_cover(const gpu::Planned<gpu::Tiling>& planned, const std::vector<std::int64_t>& extents,
                 const gpu::Target& target) {
  const auto& [grid, tiling] = planned;
  std::int64_t threads = 1;
  std::int64_t tiles = 1;
  for (std::size_t d = 0; d < extents.size(); ++d) {
    const gpu::TileAxis& axis = tiling.axis[d];
    const std::int64_t side =
        std::int64_t{axis.threads.value} * (d + 1 == extents.size() ? tiling.depth : 1);
    CHECK(side * axis.tiles.value >= extents[d]);
    CHECK(side * (axis.tiles.value - 1) < extents[d]);
    threads *= axis.threads.value;
    tiles *= axis.tiles.value;
  }
  CHECK((threads == grid.threads() && threads <= target.kernel.most_threads));
  CHECK((tiles == tiling.tile_count && grid.blocks <= tiles));
  CHECK(static_cast<std::uint64_t>(grid.blocks * threads) <= target.device.most_grid_threads);
  if (target.device.warp_width == h100.warp_width) CHECK(grid.blocks == tiles);
}

}  // namespace

TEST_CASE("tiles cover a loop with none to spare, in a grid that the device can launch") {
  const gpu::Target target =
      target_on(GENERATE(h100, mi250), GENERATE(32, 128), GENERATE(64, 256, 1024));
  const std::vector<std::int64_t> extents = GENERATE(values<std::vector<std::int64_t>>(
      {{1}, {1000}, {1LL << 40}, {3, 100'000}, {100'000, 3}, {513, 513, 513}, {7, 6, 5, 4, 3, 2}}));
  detail::Loop loop = loop_of(extents);
  loop.flipped = GENERATE(false, true);
  for (const int shape : gpu::shapes_to_try(loop, target)) {
    CAPTURE(extents, target.device.warp_width, loop.flipped, shape);
    check_cover(gpu::plan_loop_as(shape, loop, target), extents, target);
  }
}

TEST_CASE("a flipped loop has its threads along the last dimension") {
  detail::Loop loop = loop_of({4096, 4096});
  loop.flipped = true;
  const gpu::Tiling tiling = gpu::plan_loop(loop, target_on(h100), nullptr).plan;
  CHECK((tiling.flipped && tiling.axis[0].threads.value == 1));
}

TEST_CASE("a long loop has shapes to try, and one that cannot fill the GPU has none") {
  CHECK(gpu::shapes_to_try(loop_of({1 << 24}), target_on(h100)).size() > 3);
  CHECK(gpu::shapes_to_try(loop_of({1000}), target_on(h100)) == std::vector{0});
  CHECK(gpu::size_class(loop_of({1100, 70})) == gpu::size_class(loop_of({2000, 64})));
  CHECK(gpu::size_class(loop_of({1100, 70})) != gpu::size_class(loop_of({70, 1100})));
}

TEST_CASE("a program's tile is the block, unless it is less than a warp or more than a block") {
  const auto threads = [](const std::vector<std::int64_t>& tile) {
    return gpu::plan_loop(loop_of({4096, 4096}, tile), target_on(h100), nullptr).grid.threads();
  };
  CHECK(threads({16, 6}) == 96);
  CHECK(threads({2, 2}) == threads({}));
  CHECK(threads({64, 64}) == threads({}));
}

TEST_CASE("no block is larger than its kernel was compiled for") {
  const int most = GENERATE(24, 256);
  const gpu::Target target = target_on(mi250, GENERATE(32, 400), most);
  const detail::Results one_double{nullptr, 0, 1, 8};
  const gpu::Reduction reduction{one_double, GENERATE(false, true), false};
  for (const detail::Loop& loop :
       {loop_of({200}), loop_of({1024}), loop_of({1 << 24}), loop_of({4096, 4096}, {32, 32})}) {
    CHECK(gpu::plan_loop(loop, target, nullptr).grid.threads() <= most);
    CHECK(gpu::plan_loop(loop, target, &reduction).grid.threads() <= most);
    CHECK(gpu::plan_runs(loop, target, reduction).grid.threads() <= most);
  }
  CHECK(gpu::plan_scan(loop_of({1 << 24}), target, 8).grid.threads() <= most);
}

TEST_CASE("a reduction has one block if it is small, and never more than run at once") {
  const gpu::Target target = target_on(h100);
  const detail::Results one_double{nullptr, 0, 1, 8};
  const auto grid_for = [&](std::int64_t points) {
    const gpu::Reduction reduction{one_double, false, false};
    return gpu::plan_reduction(gpu::plan_loop(loop_of({points}), target, &reduction).grid, target,
                               reduction)
        .grid;
  };
  CHECK(grid_for(0).blocks == 1);
  CHECK(grid_for(1024).blocks == 1);
  CHECK(grid_for(1 << 30).blocks == target.resident_blocks(grid_for(1 << 30)));
}

TEST_CASE("values that live in memory take a bounded amount, and their runs cover the loop") {
  const gpu::Target target = target_on(h100);
  const std::size_t elements = GENERATE(3, 1001, 1'500'001);
  const detail::Results results{nullptr, 0, elements, 8 * elements};
  const gpu::Reduction reduction{results, true, true};
  const auto [wanted, runs] = gpu::plan_runs(loop_of({10'000'019}), target, reduction);
  const auto [grid, layout] = gpu::plan_reduction(wanted, target, reduction);
  CHECK(layout.slot_bytes <= gib / 4);
  CHECK(layout.slot_bytes + grid.shared_bytes * grid.blocks ==
        results.bytes * grid.threads() * grid.blocks);
  CHECK(runs.length * grid.threads() * grid.blocks >= 10'000'019);
}

TEST_CASE("a team's lanes fit a warp, and its scratch limits its size") {
  CHECK(gpu::plan_teams(league_of(10, 4, 48), target_on(h100)).grid.width == 32);
  CHECK(gpu::plan_teams(league_of(10, 4, 64), target_on(mi250)).grid.width == 64);

  detail::League league = league_of(100'000, 0);
  league.scratch[0].per_thread = kib;
  CHECK(gpu::team_sizes(league, target_on(h100)).most == 226);
  CHECK(gpu::team_sizes(league, target_on(mi250)).most == 63);
  league.team_size = 64;
  REQUIRE_THROWS_CONTAINING(gpu::plan_teams(league, target_on(mi250)), "level 0 scratch");

  league.scratch[1].per_team = gib;
  CHECK(gpu::plan_teams(league, target_on(h100)).grid.blocks == 4);
}

TEST_CASE("a scan's tiles cover its range and fit shared memory") {
  const std::size_t bytes = GENERATE(4, 24, 5000);
  const std::int64_t count = GENERATE(1, 5000, 1'000'003);
  const auto [grid, tiling] = gpu::plan_scan(loop_of({count}), target_on(mi250), bytes);
  const std::int64_t tile = std::int64_t{grid.threads()} * tiling.depth;
  CHECK((grid.blocks * tile >= count && (grid.blocks - 1) * tile < count));
  CHECK((grid.shared_bytes == tile * bytes && grid.shared_bytes <= mi250.most_shared_bytes));
}

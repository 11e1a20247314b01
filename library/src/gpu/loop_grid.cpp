// Grids for loops: tiles for a parallel_for or parallel_reduce, and rows of tiles for a scan.
#include <kokkos/base/error.hpp>

#include "gpu/grid.hpp"
#include "gpu/tuning.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>

namespace Kokkos::detail::gpu {
namespace {

// For the threads' values, in a reduction that keeps them in memory.
constexpr std::size_t most_shared_slot_bytes = 48 << 10;
constexpr std::size_t most_device_slot_bytes = 256 << 20;

// A loop's extents, and the threads that a block has along each.
class BlockShape {
 public:
  BlockShape(const Loop& loop, tuning::TileShape wanted, int most_threads, int warp_width)
      : loop_(loop) {
    if (!take_given_tile(warp_width, most_threads))
      fit_to_extents(std::min(wanted.threads, most_threads), wanted.widest_row, warp_width);
  }

  int threads() const {
    std::int64_t product = 1;
    for (std::size_t d = 0; d < loop_.rank; ++d) product *= threads_[d];
    return static_cast<int>(product);
  }

  std::int64_t tiles(std::int64_t depth) const {
    std::int64_t product = 1;
    for (std::size_t d = 0; d < loop_.rank; ++d) product *= tiles_along(d, depth);
    return product;
  }

  // The depth grows beyond `wanted` if there would be too many tiles to number in 31 bits.
  Planned<Tiling> plan(std::int64_t wanted, const Target& target) const {
    // No loop has rank 0, but GCC warns of that case.
    const std::size_t last = std::max<std::size_t>(loop_.rank, 1) - 1;
    const std::int64_t layers = tiles_along(last, 1);
    const std::int64_t most_slabs = INT_MAX / (tiles(1) / layers);
    const std::int64_t depth = std::max(std::min(wanted, layers),
                                        divide_up(layers, std::max<std::int64_t>(most_slabs, 1)));
    if (most_slabs == 0 || depth > INT_MAX / threads_[last])
      throw_error("Kokkos: kernel \"%s\" has too many points for one launch. Split its range.",
                  target.label);

    Tiling tiling{static_cast<unsigned>(tiles(depth)),
                  static_cast<unsigned>(depth),
                  loop_.flipped,
                  false,
                  {}};
    for (std::size_t d = 0; d < loop_.rank; ++d)
      tiling.axis[d] = {loop_.box.begin[d], extent(d),
                        Divisor::of(static_cast<unsigned>(threads_[d])),
                        Divisor::of(static_cast<unsigned>(tiles_along(d, depth)))};
    const std::int64_t blocks =
        std::min<std::int64_t>(tiling.tile_count, target.most_blocks(threads()));
    return {{.blocks = blocks, .width = threads()}, tiling};
  }

 private:
  std::int64_t extent(std::size_t d) const { return loop_.box.end[d] - loop_.box.begin[d]; }

  std::int64_t tiles_along(std::size_t d, std::int64_t depth) const {
    return divide_up(extent(d), threads_[d] * (d + 1 == loop_.rank ? depth : 1));
  }

  // A tile is a hint, and one that does not make a sensible block is passed over.
  bool take_given_tile(int least, int most) {
    std::int64_t product = 1;
    for (std::size_t d = 0; d < loop_.rank; ++d) {
      threads_[d] = std::min(loop_.tile[d], extent(d));
      if (threads_[d] <= 0 || threads_[d] > most / product) return false;
      product *= threads_[d];
    }
    return product >= least;
  }

  // The fastest dimension gets threads first. One that has to be cut gets equal parts.
  void fit_to_extents(std::int64_t left, std::int64_t widest_row, std::int64_t warp) {
    for (std::size_t n = 0; n < loop_.rank; ++n) {
      const std::size_t d = loop_.flipped ? loop_.rank - 1 - n : n;
      const std::int64_t most = n == 0 && loop_.rank > 1 ? std::min(left, widest_row) : left;
      threads_[d] = n == 0 ? row_threads(extent(d), most, warp) : equal_part(extent(d), most);
      left /= threads_[d];
    }
  }

  static std::int64_t equal_part(std::int64_t extent, std::int64_t most) {
    return divide_up(extent, divide_up(extent, most));
  }

  // A row that is cut has whole warps in each part. Shorter parts leave fewer of them idle.
  static std::int64_t row_threads(std::int64_t extent, std::int64_t most, std::int64_t warp) {
    if (extent <= most) return extent;
    const std::int64_t threads = std::min(round_up(equal_part(extent, most), warp), most);
    const bool wasteful = (threads - extent % threads) % threads > extent / 8;
    return wasteful && most >= 2 * warp ? row_threads(extent, most / 2, warp) : threads;
  }

  const Loop& loop_;
  std::array<std::int64_t, max_rank> threads_{};
};

bool same_tiles(const Tiling& a, const Tiling& b) {
  const auto threads = [](const TileAxis& axis) { return axis.threads.value; };
  return a.depth == b.depth && a.flipped == b.flipped &&
         std::ranges::equal(a.axis, b.axis, {}, threads, threads);
}

// One block needs no join across blocks, so a small reduction uses one.
bool fits_one_block(const Target& target, std::int64_t points, const Reduction* reduction) {
  return reduction && !reduction->lives_in_memory && points <= target.kernel.most_threads;
}

int most_block_threads(const Target& target, const Reduction* reduction) {
  if (!reduction || !reduction->lives_in_memory) return target.kernel.most_threads;
  return static_cast<int>(std::clamp<std::size_t>(
      most_device_slot_bytes / (reduction->results.bytes + 1), 1, target.kernel.most_threads));
}

// Smaller blocks reach more processors when points are scarce.
tuning::TileShape shape_for(const Loop& loop, const Target& target, const Reduction* reduction) {
  const std::int64_t points = volume_of(loop);
  const int registers = target.kernel.registers;
  const int most = most_block_threads(target, reduction);
  const int least = 2 * target.device.warp_width;
  tuning::TileShape shape = reduction ? tuning::reduce_shape(loop.rank, registers)
                                      : tuning::first_shape(loop.rank, registers);
  if (!reduction) {
    while (shape.threads > least && points < std::int64_t{shape.threads} * target.device.processors)
      shape.threads /= 2;
  } else if (fits_one_block(target, points, reduction)) {
    shape.threads = registers > tuning::light_registers ? most : tuning::lone_block_threads;
  } else if (reduction->lives_in_memory && reduction->results.bytes > 128) {
    shape.threads = least;
  }
  shape.threads = std::min(shape.threads, most);
  return shape;
}

}  // namespace

Divisor Divisor::of(unsigned value) {
  const unsigned shift = std::bit_width(value - 1);
  const std::uint64_t excess = (std::uint64_t{1} << shift) - value;
  return {value, static_cast<unsigned>((excess << 32) / value + 1), shift};
}

Planned<Tiling> plan_loop(const Loop& loop, const Target& target, const Reduction* reduction) {
  const std::int64_t points = volume_of(loop);
  if (points == 0) return {};  // one thread, which joins nothing to the identity

  const tuning::TileShape wanted = shape_for(loop, target, reduction);
  const BlockShape shape(loop, wanted, most_block_threads(target, reduction),
                         target.device.warp_width);
  const Grid grid{.width = shape.threads()};

  // Threads take several points each only once there are blocks enough to keep the GPU evenly busy.
  const std::int64_t rounds = shape.tiles(1) / target.resident_blocks(grid);
  const std::int64_t depth =
      fits_one_block(target, points, reduction)
          ? points
          : std::clamp<std::int64_t>(rounds / tuning::least_rounds, 1, wanted.depth);
  return shape.plan(depth, target);
}

// Challengers pass over the program's tiles. The number after the last stands for the order that a
// flipped loop would have had, as the Views' layout misleads where a functor swaps its indices.
Planned<Tiling> plan_loop_as(int shape, const Loop& loop, const Target& target) {
  if (shape == 0) return plan_loop(loop, target, nullptr);
  const auto challengers = tuning::challengers(loop.rank, target.kernel.registers);
  Loop other = loop;
  if (shape > std::ssize(challengers)) {
    other.flipped = false;
    return plan_loop(other, target, nullptr);
  }
  std::ranges::fill(other.tile, 0);
  const tuning::TileShape wanted = challengers[shape - 1];
  return BlockShape(other, wanted, target.kernel.most_threads, target.device.warp_width)
      .plan(wanted.depth, target);
}

// A challenger that leaves processors without a block is not worth a launch.
std::vector<int> shapes_to_try(const Loop& loop, const Target& target) {
  std::vector<int> shapes;
  std::vector<Tiling> tried;
  const auto last =
      std::ssize(tuning::challengers(loop.rank, target.kernel.registers)) + (loop.flipped ? 1 : 0);
  for (int shape = 0; shape <= last; ++shape) {
    const auto [grid, tiling] = plan_loop_as(shape, loop, target);
    const auto same = [&, &next = tiling](const Tiling& known) { return same_tiles(known, next); };
    if (shape > 0 && (grid.blocks < target.device.processors || std::ranges::any_of(tried, same)))
      continue;
    shapes.push_back(shape);
    tried.push_back(tiling);
  }
  return shapes;
}

bool only_streams(const Loop& loop, const Target& target) {
  return loop.rank == 1 && target.kernel.registers <= tuning::light_registers;
}

std::uint64_t size_class(const Loop& loop) {
  std::uint64_t digits = (loop.flipped ? 2 : 0) + (has_tiles(loop) ? 1 : 0);
  for (std::size_t d = 0; d < loop.rank; ++d)
    digits = digits * 64 +
             std::bit_width(static_cast<std::uint64_t>(loop.box.end[d] - loop.box.begin[d]));
  return digits;
}

// No block takes over from another here, so the runs are cut for the blocks that will really run.
Planned<Runs> plan_runs(const Loop& loop, const Target& target, const Reduction& reduction) {
  const std::int64_t points = volume_of(loop);
  Grid grid{.width = shape_for(loop, target, &reduction).threads};
  grid.blocks = std::max<std::int64_t>(divide_up<std::int64_t>(points, grid.width), 1);
  grid.blocks = plan_reduction(grid, target, reduction).grid.blocks;
  return {grid, {loop.box, points, divide_up(points, grid.blocks * grid.width)}};
}

Planned<WorkspaceLayout> plan_reduction(Grid grid, const Target& target,
                                        const Reduction& reduction) {
  const Results& results = reduction.results;
  grid.blocks = std::min(grid.blocks, target.resident_blocks(grid));
  WorkspaceLayout layout;
  if (reduction.lives_in_memory) {
    // An odd pitch spreads the threads over the banks of shared memory.
    layout.slot_pitch = results.elements | 1;
    const std::size_t element_bytes = results.bytes / std::max<std::size_t>(results.elements, 1);
    const std::size_t of_block = layout.slot_pitch * element_bytes * grid.threads();
    const std::size_t offset = round_up(grid.shared_bytes, memory_alignment);
    if (offset + of_block <= std::min(most_shared_slot_bytes, target.most_shared_bytes())) {
      layout.slots_offset = static_cast<unsigned>(offset);
      grid.shared_bytes = offset + of_block;
    } else {
      grid.blocks = std::clamp<std::int64_t>(
          static_cast<std::int64_t>(most_device_slot_bytes / (of_block + 1)), 1, grid.blocks);
      layout.slot_bytes = of_block * grid.blocks;
    }
  }
  layout.partial_bytes = round_up(results.bytes * grid.blocks, memory_alignment);
  return {grid, layout};
}

// A tile's values must fit shared memory.
Planned<ScanTiling> plan_scan(const Loop& loop, const Target& target, std::size_t value_bytes) {
  const std::int64_t count = volume_of(loop);
  Grid grid;
  grid.width = static_cast<int>(
      std::clamp<std::size_t>(target.most_shared_bytes() / value_bytes, 1,
                              std::min(tuning::scan_threads, target.kernel.most_threads)));

  // One block needs no look-back, so a range that fits one gets one. A longer range is spread over
  // all processors before its tiles grow. An odd depth keeps threads off each other's memory banks.
  const auto deepest = std::clamp<std::int64_t>(
      static_cast<std::int64_t>(tuning::scan_bytes_per_thread / value_bytes), 1, 32);
  const auto rows = divide_up<std::int64_t>(count, grid.width);
  const std::int64_t wanted = rows < deepest ? rows : rows / target.device.processors;
  const auto depth = static_cast<int>(std::min(wanted, deepest - 1) | 1);

  grid.shared_bytes = value_bytes * grid.width * depth;
  grid.blocks = std::max<std::int64_t>(divide_up<std::int64_t>(rows, depth), 1);
  if (grid.blocks > target.most_blocks(grid.width))
    throw_error("Kokkos: kernel \"%s\" has too many points for one scan. Split its range.",
                target.label);
  return {grid, {loop.box.begin[0], count, depth}};
}

std::size_t board_bytes(const Grid& grid, const Target& target, std::size_t value_bytes) {
  const std::int64_t group = std::min(grid.threads(), target.device.warp_width);
  const auto statuses = static_cast<std::size_t>(grid.blocks + divide_up(grid.blocks, group));
  return statuses * divide_up(value_bytes, posted_piece_bytes) * sizeof(std::uint64_t);
}

}  // namespace Kokkos::detail::gpu

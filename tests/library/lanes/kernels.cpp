// The GPU engine's own kernels, at the 64 lanes of AMD's CDNA cards and at the 32 of all others.
#include <kokkos/algorithms/sort/nested_sort.hpp>
#include <kokkos/algorithms/standard/selection_tile.hpp>
#include <kokkos/parallel/nested.hpp>
#include <kokkos/parallel/parallel_reduce.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "support/catch.hpp"
#include "support/nested_ends.hpp"
#include "support/samples.hpp"
#include "wavefronts.hpp"

namespace detail = Kokkos::detail;
namespace gpu = detail::gpu;
using samples::Affine;
using samples::scrambled;
using samples::sum_below;
using std::int64_t;
using wavefronts::Grid;

namespace {

using Range = Kokkos::RangePolicy<Kokkos::HIP>;
using Teams = Kokkos::TeamPolicy<Kokkos::HIP>;
using Member = Teams::member_type;
using Ints = std::vector<int>;

struct Composition {
  void init(Affine& map) const { map = {1, 0}; }
  void join(Affine& into, const Affine& from) const { into.then(from); }
};

// The maps numbered below `end`, one after the other.
Affine composed(int end) {
  Affine map{1, 0};
  for (int i = 0; i < end; ++i) map.then(Affine::number(i));
  return map;
}

// Records what comes before each index of a scan.
struct Compose : Composition {
  void operator()(int i, Affine& map, bool final) const {
    if (final) (*before)[i] = map;
    map.then(Affine::number(i));
  }

  std::vector<Affine>* before;
};

bool are_prefixes(const std::vector<Affine>& before) {
  Affine map{1, 0};
  int i = 0;
  return std::ranges::all_of(before, [&](const Affine& found) {
    const bool right = found == map;
    map.then(Affine::number(i++));
    return right;
  });
}

// Two blocks of each shape: lanes that fill a wavefront or share one, and last wavefronts that are
// whole, nearly empty and nearly full.
std::vector<Grid> team_shapes() {
  std::vector<Grid> shapes{{2, 1, 1},  {2, 1, 33}, {2, 1, 63}, {2, 1, 65}, {2, 2, 32},
                           {2, 4, 17}, {2, 16, 9}, {2, 32, 1}, {2, 32, 3}};
  if (warpSize == 64) shapes.insert(shapes.end(), {{2, 64, 1}, {2, 64, 3}});
  return shapes;
}

// Every lane calls `body(team)`, which returns whether it found what it should.
template <class Body>
void check_in_teams(const std::vector<Grid>& shapes, const Body& body) {
  for (const Grid grid : shapes) {
    CAPTURE(warpSize, grid.width, grid.height);
    int right = 0;
    const auto functor = [&](const Member& team) {
      if (body(team)) ++right;
    };
    using Call = typename detail::Binding<Teams, decltype(functor), 0>::Call;
    const gpu::Teams plan{static_cast<unsigned>(grid.blocks), 4096, 0, nullptr};
    wavefronts::run(grid, [&] { gpu::for_kernel<Call>(functor, plan); });
    CHECK(right == grid.blocks * grid.width * grid.height);
  }
}

// The workspace and the result of a reduction or scan.
struct Workspace {
  explicit Workspace(void* result) {
    shared.ticket = &ticket;
    shared.partials = partials.data();
    shared.results[0] = result;
  }

  unsigned ticket = 0;
  std::vector<std::uint64_t> partials = std::vector<std::uint64_t>(4096);
  gpu::ReduceWorkspace shared{};
};

template <class Value, class Functor>
Value scan(const Functor& functor, int count, int threads, int depth) {
  using Ops = detail::ReduceOps<Value, Functor>;
  using Call = typename detail::Binding<Range, Functor, 1, Value&, bool>::Call;
  Value total{};
  const Workspace workspace(&total);
  wavefronts::run({std::max(1, (count + threads * depth - 1) / (threads * depth)), threads}, [&] {
    gpu::scan_kernel<Call, Functor, Ops>(functor, {0, count, depth}, detail::FunctorItself(),
                                         workspace.shared);
  });
  return total;
}

struct Histogram {
  using value_type = int[];
  void operator()(const Member& team, int* bins) const {
    ++bins[(team.league_rank() + team.team_rank()) % value_count];
  }
  int value_count = 3;
};

struct SumOfRanks {
  void operator()(const Member& team, int64_t& sum) const {
    sum += team.league_rank() * team.team_size() + team.team_rank();
  }
};

template <class Value, class Functor>
void reduce(const Functor& functor, Grid grid, int league, Workspace& workspace) {
  using Ops = detail::ReduceOps<Value, Functor>;
  using Call = typename detail::Binding<Teams, Functor, 1, typename Ops::reference>::Call;
  workspace.shared.slot_pitch = 3;
  const gpu::Teams plan{static_cast<unsigned>(league), 0, 0, nullptr};
  wavefronts::run(grid, [&] {
    gpu::reduce_kernel<Call, gpu::Teams, Functor, Ops>(functor, plan, detail::FunctorItself(),
                                                       workspace.shared);
  });
  CHECK(workspace.ticket == 0);
}

struct IsOdd {
  bool operator()(std::ptrdiff_t /*place*/, int value) const { return value % 2 != 0; }
};

// What the nested sorts need of a View.
struct Keys {
  int& operator()(unsigned i) const { return data[i]; }
  std::size_t extent(int /*dimension*/) const { return count; }

  int* data;
  std::size_t count;
};

}  // namespace

TEST_CASE("a lane mask has exactly the lanes that it names") {
  for (int first = 0; first < 64; ++first) {
    wavefronts::Mask expected = 0;
    for (int count = 1; first + count <= 64; ++count) {
      expected |= 1ULL << (first + count - 1);
      REQUIRE(detail::vendor::lane_mask(first, count) == expected);
    }
  }
}

TEST_CASE("nested scans join in order, at each level and width") {
  warpSize = GENERATE(32, 64);
  constexpr int count = 131;
  const Affine whole = composed(count);
  const auto scans = [&](const auto& range) {
    static std::vector<Affine> before[192];  // for each thread that has lanes of its own
    const bool per_thread = range.level == detail::Level::lanes;
    std::vector<Affine>& mine = before[per_thread ? range.member.team_rank() : 0];
    mine.assign(count, {});
    range.member.team_barrier();
    Affine total{};
    Kokkos::parallel_scan(range, Compose{{}, &mine}, total);
    range.member.team_barrier();
    const bool right = are_prefixes(mine) && total == whole;
    range.member.team_barrier();
    return right;
  };
  check_in_teams(team_shapes(), [&](const Member& team) {
    const bool of_lanes = scans(Kokkos::ThreadVectorRange(team, count));
    const bool of_threads = scans(Kokkos::TeamThreadRange(team, count));
    return scans(Kokkos::TeamVectorRange(team, count)) && of_lanes && of_threads;
  });
}

TEST_CASE("the threads of a wavefront may reduce vector ranges of different lengths") {
  warpSize = GENERATE(32, 64);
  check_in_teams(team_shapes(), [](const Member& team) {
    bool right = true;
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, team.team_size() + 1), [&](int row) {
      int64_t sum = -1;
      Kokkos::parallel_reduce(
          Kokkos::ThreadVectorRange(team, 67 * row), [](int i, int64_t& part) { part += i; }, sum);
      right = right && sum == sum_below(67L * row);
    });
    return right;
  });
}

TEST_CASE("a stride of lanes or threads does not pass the end of its index type") {
  warpSize = GENERATE(32, 64);
  check_in_teams({{1, 1, 65}, {1, warpSize, 3}}, [](const Member& team) {
    return support::covers_ends_of<int>(team) && support::covers_ends_of<unsigned>(team);
  });
}

TEST_CASE("collectives follow each other without barriers, up to the largest block") {
  warpSize = GENERATE(32, 64);
  std::vector<Grid> shapes = team_shapes();
  shapes.push_back({2, 1, 1024});
  check_in_teams(shapes, [](const Member& team) {
    const int rank = team.team_rank();
    const int last = team.team_size() - 1;
    const int before = team.team_scan(rank);
    const int twice_before = team.team_scan(2 * rank);
    int of_last = rank;
    team.team_broadcast(of_last, last);
    int of_thread = -1;
    int* const written = static_cast<int*>(team.thread_scratch(0).get_shmem(sizeof(int)));
    Kokkos::single(
        Kokkos::PerThread(team), [&](int& value) { *written = value = rank; }, of_thread);
    int of_team = -1;
    Kokkos::single(Kokkos::PerTeam(team), [](int& value) { value = 7; }, of_team);
    return before == sum_below(rank) && twice_before == 2 * before && of_last == last &&
           of_thread == rank && *written == rank && of_team == 7;
  });
}

TEST_CASE("a value may be too large for each wavefront to have a slot") {
  using Large = samples::Counters<char, 513>;
  warpSize = GENERATE(32, 64);
  check_in_teams({{1, warpSize, 3}}, [](const Member& team) {
    Large one;
    one.at[0] = one.at[512] = 1;
    const Large before = team.team_scan(one);
    return before.at[0] == team.team_rank() && before.at[512] == team.team_rank();
  });
}

TEST_CASE("a team sorts with all of its lanes") {
  warpSize = GENERATE(32, 64);
  Ints sorted(150);
  for (int i = 0; i < 150; ++i) sorted[i] = scrambled(i);
  std::ranges::sort(sorted);
  check_in_teams(team_shapes(), [&](const Member& team) {
    const Keys keys{static_cast<int*>(team.team_shmem().get_shmem(150 * sizeof(int))), 150};
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, 150),
                         [&](int i) { keys(i) = scrambled(i); });
    Kokkos::Experimental::sort_team(team, keys);
    return std::equal(sorted.begin(), sorted.end(), keys.data);
  });
}

TEST_CASE("a grid reduces a value or an array, and counts a thread's lanes once") {
  warpSize = GENERATE(32, 64);
  std::vector<Grid> shapes = team_shapes();
  shapes.insert(shapes.end(), {{1, 1, 100}, {70, 1, 3}});
  for (const Grid grid : shapes) {
    CAPTURE(warpSize, grid.blocks, grid.width, grid.height);
    const int league = 3 * grid.blocks;
    int64_t sum = -1;
    Workspace for_sum(&sum);
    reduce<int64_t>(SumOfRanks(), grid, league, for_sum);
    CHECK(sum == sum_below(int64_t{league} * grid.height));
    Ints bins(3, -1);
    Workspace for_bins(bins.data());
    reduce<int[]>(Histogram(), grid, league, for_bins);
    CHECK(bins == Ints(3, grid.blocks * grid.height));
  }
}

// The last block finds stale values until it fences, and then only what others fenced before they
// took a ticket. The host finds only what was fenced for the whole system before the flag was set.
TEST_CASE("a grid's reduction fences what it hands to another block, and to the host") {
  warpSize = 64;
  constexpr int blocks = 3;
  int64_t sum = -1;
  unsigned finished = 0;
  Workspace workspace(&sum);
  workspace.shared.finished = &finished;

  auto fenced = workspace.partials;
  bool stale = false;
  int64_t sum_for_host = -1;
  int64_t seen_by_host = -1;
  wavefronts::watcher.at_fence = [&](wavefronts::Reach reach) {
    if (std::exchange(stale, false)) std::ranges::copy(fenced, workspace.partials.begin());
    fenced = workspace.partials;
    if (reach == wavefronts::Reach::system) sum_for_host = sum;
  };
  wavefronts::watcher.before_atomic = [&](const void* at) {
    if (at == &finished) seen_by_host = sum_for_host;
    stale = at == &workspace.ticket && workspace.ticket == blocks - 1;
    if (stale) std::ranges::fill(workspace.partials, 0);
  };
  reduce<int64_t>(SumOfRanks(), {blocks, 1, 100}, blocks, workspace);
  wavefronts::watcher = {};
  CHECK(seen_by_host == sum_below(blocks * 100L));
}

TEST_CASE("a scan looks back over whole and partial groups of tiles") {
  warpSize = GENERATE(32, 64);
  struct Case {
    int count, threads, depth;
  };
  for (const auto [count, threads, depth] : {Case{0, 256, 1}, Case{700, 256, 3}, Case{2500, 256, 3},
                                             Case{64 * 131 - 5, 64, 1}, Case{20 * 3 * 45, 20, 3}}) {
    CAPTURE(warpSize, count, threads, depth);
    std::vector<Affine> before(count);
    CHECK(scan<Affine>(Compose{{}, &before}, count, threads, depth) == composed(count));
    CHECK(are_prefixes(before));
  }
}

// Blocks run one after another here, so the states that timing would bring are set up by hand.
TEST_CASE(
    "a look-back gives the same from any lane that finds a running total, and waits for gaps") {
  warpSize = GENERATE(32, 64);
  constexpr int group = 100;
  const Composition composition;
  const detail::ReduceOps<Affine, Composition> ops(composition);
  for (const int back : {1, 2, 31, 32, warpSize - 1, warpSize}) {
    CAPTURE(warpSize, back);
    std::vector<gpu::TileStatus<Affine>> groups(group);
    for (int g = 0; g < group - 1; ++g) groups[g].post(Affine::number(g), gpu::Mark::own_total);
    if (back > 1) groups[group - back].post(composed(group - back + 1), gpu::Mark::running_total);

    int right = 0;
    wavefronts::run({1, warpSize + 1}, [&] {
      if (gpu::block::rank() < warpSize) {
        if (gpu::before_group(gpu::block::warp(), groups.data(), group, ops) == composed(group))
          ++right;
      } else if (back > 1) {
        groups.back().post(Affine::number(group - 1), gpu::Mark::own_total);
      } else {
        groups.back().post(composed(group), gpu::Mark::running_total);
      }
    });
    CHECK(right == warpSize);
  }
}

TEST_CASE("a selection counts by ballots, and packs a range into itself") {
  namespace standard = detail::standard;
  warpSize = GENERATE(32, 64);
  for (const int count : {1, 63, 640, 3001}) {
    CAPTURE(warpSize, count);
    Ints values(count);
    for (int i = 0; i < count; ++i) values[i] = scrambled(i);
    Ints odd = values;
    std::erase_if(odd, [](int value) { return value % 2 == 0; });
    const standard::Selection<int*, IsOdd, standard::Pack<int*>> selection{
        values.data(), {}, {values.data()}};
    values.resize(scan<std::ptrdiff_t>(selection, count, 128, 5));
    CHECK(values == odd);
  }
}

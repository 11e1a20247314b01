// The runtime under load: many host threads at once, and a million calls in a row.
#include <malloc.h>

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

#include "support/values.hpp"

#ifdef KOKKOSCTL_GPU
#include "runtime/driver.hpp"
#endif

using Kokkos::RangePolicy;
using Kokkos::TeamPolicy;
using std::int64_t;

namespace {

template <class Space>
struct Work {
  KOKKOS_FUNCTION void operator()(int i) const { own(i) += shared(0); }
  KOKKOS_FUNCTION void operator()(int i, int& sum) const { sum += own(i); }
  KOKKOS_FUNCTION void operator()(int i, int& sum, bool /*final*/) const { sum += own(i); }
  KOKKOS_FUNCTION void operator()(const typename TeamPolicy<Space>::member_type& team,
                                  int& sum) const {
    auto* const slot = static_cast<int*>(team.team_scratch(1).get_shmem(sizeof(int)));
    *slot = own(team.league_rank());
    sum += *slot;
  }

  Kokkos::View<int*, Space> own;
  Kokkos::View<const int*, Space> shared;
};

enum class Pattern { reduce, scan, teams };

// Allocates, launches twice and frees. Returns `count` times the shared number.
template <class Space>
int one_round(const Space& instance, const Kokkos::View<const int*, Space>& shared, int count,
              Pattern pattern) {
  const Work<Space> work{Kokkos::View<int*, Space>(Kokkos::view_alloc("own", instance), count),
                         shared};
  const RangePolicy<Space> range(instance, 0, count);
  Kokkos::parallel_for(range, work);
  int sum = 0;
  if (pattern == Pattern::reduce) Kokkos::parallel_reduce(range, work, sum);
  if (pattern == Pattern::scan) Kokkos::parallel_scan(range, work, sum);
  if (pattern == Pattern::teams)
    Kokkos::parallel_reduce(
        TeamPolicy<Space>(instance, count, 1).set_scratch_size(1, Kokkos::PerTeam(count * 8UL)),
        work, sum);
  return sum;
}

template <class Space>
bool raw_memory_keeps(const Space& instance, int value) {
  auto* const memory = static_cast<int*>(Kokkos::kokkos_malloc<Space>(10 * sizeof(int)));
  const Kokkos::View<int*, Space> wrapped(memory, 10);
  Kokkos::deep_copy(instance, wrapped, value);
  const bool kept = support::all_equal(wrapped, value);
  Kokkos::kokkos_free<Space>(memory);
  return kept;
}

int64_t heap_in_use() {
  const auto heap = mallinfo2();
  return static_cast<int64_t>(heap.uordblks + heap.hblkhd);
}

int64_t gpu_memory_in_use() {
#ifdef KOKKOSCTL_GPU
  namespace detail = Kokkos::detail;
  const std::size_t left = detail::driver::free_device_bytes();
  if (left == detail::driver::unknown_bytes) return 0;
  const auto facts = detail::driver::facts_of(detail::driver::properties_of(Kokkos::device_id()));
  return static_cast<int64_t>(facts.limits.memory_bytes - left);
#else
  return 0;
#endif
}

}  // namespace

TEST_ON_EACH_SPACE("many host threads may launch, allocate, copy and free at once") {
  constexpr int thread_count = 8;
  constexpr int rounds = 40;
  const Kokkos::View<int*, TestType> three("three", 1);
  Kokkos::deep_copy(three, 3);

  std::atomic<int> right = 0;
  const auto serve = [&](int thread) {
    for (int round = 0; round < rounds; ++round) {
      const bool apart = (thread + round) % 5 == 0;
      const TestType instance =
          apart ? Kokkos::Experimental::partition_space(TestType(), 1, 1)[0] : TestType();
      const int count = 1 + 37 * round + thread;
      right += one_round<TestType>(instance, three, count, static_cast<Pattern>(round % 3)) ==
                   3 * count &&
               raw_memory_keeps(instance, 1000 * thread + round);
    }
  };
  std::vector<std::thread> threads(thread_count);
  for (int thread = 0; thread < thread_count; ++thread)
    threads[thread] = std::thread(serve, thread);
  for (std::thread& thread : threads) thread.join();
  CHECK(right == thread_count * rounds);
  CHECK(three.use_count() == 1);
}

// Under a sanitizer the C library's heap lies idle, and the sanitizer's own leak check does this.
TEST_ON_EACH_SPACE("a million launches and allocations leave memory flat", "[soak]") {
  const Kokkos::View<int*, TestType> three("three", 1);
  Kokkos::deep_copy(three, 3);
  int wrong = 0;
  const auto run = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      // Mostly one point, so that the test does not take a million wake-ups of the host's workers.
      const bool rare = round % 1000 == 0;
      const TestType instance =
          rare ? Kokkos::Experimental::partition_space(TestType(), 1)[0] : TestType();
      const int count = round % 500 == 0 ? 100 : 1;
      wrong +=
          one_round<TestType>(instance, three, count, static_cast<Pattern>(round % 3)) != 3 * count;
      if (rare) wrong += !raw_memory_keeps(instance, round);
    }
  };
  run(10'000);  // fills the caches and workspaces
  const int64_t heap = heap_in_use();
  const int64_t gpu = gpu_memory_in_use();
  run(1'000'000);
  CHECK(wrong == 0);

  // The smallest block lost in each round would make 32 MB on the host, and 512 MB on a GPU.
  CHECK(heap_in_use() - heap < 1 << 20);
  CHECK(gpu_memory_in_use() - gpu < 64 << 20);
}

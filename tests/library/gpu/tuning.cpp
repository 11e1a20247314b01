// Launches that adapt, by their shape, their direction and an early start, give the same results.
#include "runtime/driver.hpp"
#include "runtime/gpu_instance.hpp"
#include "support/values.hpp"

#include <utility>

namespace {

namespace detail = Kokkos::detail;
using Gpu = Kokkos::DefaultExecutionSpace;
using Range = Kokkos::RangePolicy<Gpu>;
using Ints = Kokkos::View<int*>;
constexpr int launches = 60;  // more than a contest takes

// A read-only load, which a compiler may move further than a plain one.
KOKKOS_FUNCTION int read_only(const int* at) {
#if defined(KOKKOSCTL_DEVICE_PASS) && !defined(KOKKOSCTL_SYCL)
  return __ldg(at);
#else
  return *at;
#endif
}

// Reads what blocks far away wrote in the launch before.
struct Step {
  KOKKOS_FUNCTION void operator()(int i) const {
    const int last = from.extent_int(0) - 1;
    to(i) = (from(last - i) + read_only(&from(last))) / 2 + 1;
  }
  Ints to, from;
};

struct Sum {
  KOKKOS_FUNCTION void operator()(int i, long& sum) const { sum += numbers(i); }
  Ints numbers;
};

template <class Layout>
struct Raise {
  KOKKOS_FUNCTION void operator()(int i, int j, int k) const { ++counts(i, j, k); }
  Kokkos::View<int***, Layout> counts;
};

template <class Layout>
void check_each_shape() {
  const Gpu fresh = Kokkos::Experimental::partition_space(Gpu(), 1)[0];
  const Raise<Layout> raise{decltype(raise.counts)("counts", 333, 257, 301)};
  for (int launch = 0; launch < launches; ++launch) {
    Kokkos::parallel_for(Kokkos::MDRangePolicy<Kokkos::Rank<3>>(fresh, {0, 0, 0}, {333, 257, 301}),
                         raise);
    fresh.fence();
  }
  CHECK(support::all_equal(raise.counts, launches));

  const auto& kernels = detail::GpuInstance::activate(fresh.instance_ref()).kernels;
  REQUIRE(kernels.size() == 1);
  const auto& contests = kernels.begin()->second.contests;
  REQUIRE(contests.size() == 1);
  CHECK(contests.begin()->second.is_decided());
}

}  // namespace

TEST_CASE("a box is covered in each shape that is tried, and the trials end") {
  check_each_shape<Kokkos::LayoutLeft>();
  check_each_shape<Kokkos::LayoutRight>();
}

TEST_CASE("each kernel of a chain sees all that the one before it wrote") {
  const int n = GENERATE(1, 5000, 200'000, 9'000'001);
  const int steps = n > 1'000'000 ? launches : 3000;
  Step step{Ints("to", n), Ints("from", n)};
  for (int done = 0; done < steps; ++done) {
    Kokkos::parallel_for(n, step);
    std::swap(step.to, step.from);
  }
  long sum = 0;
  Kokkos::parallel_reduce(n, Sum{step.from}, sum);
  CHECK(sum == 1L * n * steps);
}

TEST_CASE("a kernel waits for copies, for stream 0 and for events between it and the last") {
  constexpr int n = 200'000;
  const Gpu gpu;
  const auto parts = Kokkos::Experimental::partition_space(gpu, 1);
  const Step step{Ints("to", n), Ints("from", n)};
  const detail::driver::Event event = detail::driver::create_timed_event();
  const auto stream_of = [](const Gpu& space) { return detail::stream_of(space.instance_ref()); };
#ifdef KOKKOSCTL_SYCL
  const detail::driver::Stream zero = stream_of(gpu);  // SYCL has no such stream
#else
  const detail::driver::Stream zero = nullptr;
#endif
  for (int round = 0; round < 500; ++round) {
    Kokkos::parallel_for(n, step);
    Kokkos::deep_copy(gpu, step.from, step.to);
    Kokkos::parallel_for(n, step);
    detail::driver::queue_copy(zero, step.from.data(), step.to.data(), n * sizeof(int));
    Kokkos::parallel_for(n, step);

    detail::driver::record_event(event, stream_of(gpu));
    detail::driver::queue_wait(stream_of(parts[0]), event);
    Kokkos::parallel_for(Range(parts[0], 0, n), Step{step.from, step.to});
    detail::driver::record_event(event, stream_of(parts[0]));
    detail::driver::queue_wait(stream_of(gpu), event);
  }
  CHECK(support::all_equal(step.from, 4 * 500));
  detail::driver::destroy_event(event);
}

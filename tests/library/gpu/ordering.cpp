// Which calls wait for the GPU and which only queue work: the table in docs/architecture.md.
#include "runtime/driver.hpp"
#include "support/kokkos.hpp"

#include <optional>

namespace {

namespace driver = Kokkos::detail::driver;
using Gpu = Kokkos::DefaultExecutionSpace;
using Range = Kokkos::RangePolicy<Gpu>;
using Numbers = Kokkos::View<int*>;
using Pinned = Kokkos::View<int, Kokkos::SharedHostPinnedSpace>;

// A CPU that stands in for the GPU looks at memory far more often, and launches more slowly.
bool gpu_is_a_cpu() {
#ifdef KOKKOSCTL_SYCL
  return Gpu().sycl_queue().get_device().is_cpu();
#else
  return false;
#endif
}

// A kernel that holds up its instance until the host lets it go, or until it tires of waiting.
struct Gate {
  Pinned open{"open"};
  Pinned finished{"finished"};
  int looks = gpu_is_a_cpu() ? 100'000'000 : 300'000;

  KOKKOS_FUNCTION void operator()(int) const {
    for (int look = 0; look < looks && Kokkos::atomic_load(open.data()) == 0; ++look) {
    }
    finished() = 1;
  }
};

// Whether `call` returned only after earlier work on `held` had finished. It is first made with
// nothing in the way, as loading a kernel may wait.
template <class Call>
bool waits_for(const Gpu& held, const Call& call) {
  const Gate gate;
  call();
  Kokkos::fence();
  Kokkos::parallel_for("gate", Range(held, 0, 1), gate);
  call();
  const bool waited = Kokkos::atomic_load(gate.finished.data()) == 1;
  Kokkos::atomic_store(gate.open.data(), 1);
  Kokkos::fence();
  return waited;
}

Gpu instance_on(driver::Stream stream) {
#ifdef KOKKOSCTL_SYCL
  return Gpu(Kokkos::detail::vendor::queue_of(stream));
#else
  return Gpu(stream);
#endif
}

struct Count {
  using value_type = int;
  KOKKOS_FUNCTION void operator()(int) const {}
  KOKKOS_FUNCTION void operator()(int, int& total) const { ++total; }
  KOKKOS_FUNCTION void operator()(int, int& total, bool) const { ++total; }
};

struct Fill {
  Numbers numbers;
  KOKKOS_FUNCTION void operator()(int i) const { numbers(i) = 7; }
};

}  // namespace

TEST_CASE("a kernel is only queued, unless its result is on the host") {
  const Gpu gpu;
  const Kokkos::View<int> on_device("on device");
  const Kokkos::View<int, Kokkos::HostSpace> on_host("on host");
  int variable = 0;
  constexpr int n = 100'000;

  CHECK_FALSE(waits_for(gpu, [&] { Kokkos::parallel_for(n, Count{}); }));
  CHECK_FALSE(waits_for(gpu, [&] { Kokkos::parallel_reduce(n, Count{}, on_device); }));
  CHECK_FALSE(waits_for(gpu, [&] { Kokkos::parallel_scan(n, Count{}, on_device); }));
  CHECK_FALSE(waits_for(gpu, [&] { Kokkos::parallel_scan(n, Count{}); }));
  CHECK(waits_for(gpu, [&] { Kokkos::parallel_reduce(n, Count{}, variable); }));
  CHECK(waits_for(gpu, [&] { Kokkos::parallel_reduce(n, Count{}, on_host); }));
  CHECK(waits_for(gpu, [&] { Kokkos::parallel_scan(n, Count{}, variable); }));
}

TEST_CASE("a copy waits for every instance, unless it is given one") {
  const auto parts = Kokkos::Experimental::partition_space(Gpu(), 1, 1);
  const Numbers to("to", 1000);
  const Numbers from("from", 1000);

  CHECK(waits_for(parts[0], [&] { Kokkos::deep_copy(to, from); }));
  CHECK(waits_for(parts[0], [&] { Kokkos::deep_copy(to, 3); }));
  CHECK_FALSE(waits_for(parts[0], [&] { Kokkos::deep_copy(parts[0], to, from); }));
  CHECK_FALSE(waits_for(parts[0], [&] { Kokkos::deep_copy(parts[0], to, 3); }));
}

TEST_CASE("a fence waits for its own instance, and a free for all") {
  const auto parts = Kokkos::Experimental::partition_space(Gpu(), 1, 1);
  CHECK(waits_for(parts[0], [&] { parts[0].fence(); }));
  CHECK_FALSE(waits_for(parts[0], [&] { parts[1].fence(); }));
  CHECK(waits_for(parts[0], [] { Kokkos::fence(); }));

  std::optional<Numbers> spare[] = {Numbers("first", 10), Numbers("second", 10)};
  auto* next = spare;
  CHECK(waits_for(parts[0], [&] { next++->reset(); }));
}

#ifndef KOKKOSCTL_SYCL  // which has no stream 0
TEST_CASE("the default instance is ordered with the vendor's plain copies") {
  const Gate gate;
  const Fill fill{Numbers("numbers", 1)};
  Kokkos::parallel_for(1, gate);
  Kokkos::parallel_for(1, fill);
  int copy = 0;
  driver::queue_copy(nullptr, &copy, fill.numbers.data(), sizeof copy);
  REQUIRE_FALSE(driver::failed(driver::wait_for_stream(nullptr)));
  CHECK(copy == 7);
}
#endif

TEST_CASE("an instance on the program's stream queues its work there") {
  const driver::Stream stream = driver::create_stream(driver::WithStreamZero::ordered);
  const auto wait = [&] { REQUIRE_FALSE(driver::failed(driver::wait_for_stream(stream))); };
  CHECK(waits_for(instance_on(stream), wait));
  CHECK_FALSE(waits_for(Gpu(), wait));
  driver::destroy_stream(stream);
}

TEST_CASE("a free waits for a stream of the program's own, and workspace grows without waiting") {
  const driver::Stream stream = driver::create_stream(driver::WithStreamZero::independent);
  std::optional<Numbers> spare[] = {Numbers("first", 10), Numbers("second", 10)};
  auto* next = spare;
  CHECK(waits_for(instance_on(stream), [&] { next++->reset(); }));

  if (!gpu_is_a_cpu()) {  // which need not run two kernels at once
    const Gpu fresh = Kokkos::Experimental::partition_space(Gpu(), 1)[0];
    int length = 1;
    int total = 0;
    CHECK_FALSE(waits_for(instance_on(stream), [&] {
      length *= 10'000;
      Kokkos::parallel_scan(Range(fresh, 0, length), Count{}, total);
    }));
    CHECK(total == length);
  }
  driver::destroy_stream(stream);
}

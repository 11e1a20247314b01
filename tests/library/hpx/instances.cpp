// HPX instances, and the senders and futures that order them.
#include <Kokkos_HPX.hpp>

#include <atomic>
#include <stdexcept>
#include <type_traits>

#include "support/kokkos.hpp"

namespace {

namespace ex = hpx::execution::experimental;
using Kokkos::Experimental::HPX;
using Range = Kokkos::RangePolicy<HPX>;

static_assert(std::is_same_v<Kokkos::DefaultHostExecutionSpace, HPX>);
static_assert(!std::is_convertible_v<HPX::instance_mode, HPX>);
static_assert(!std::is_constructible_v<HPX, int>);
static_assert(std::is_same_v<decltype(HPX().get_sender()), ex::unique_any_sender<>>);

}  // namespace

TEST_CASE("An independent instance is a new one, with all threads") {
  const HPX usual(HPX::instance_mode::default_);
  const HPX independent(HPX::instance_mode::independent);
  CHECK(usual == HPX());
  CHECK(usual.impl_instance_id() == HPX::impl_default_instance_id());
  CHECK(independent != usual);
  CHECK(independent != HPX(HPX::instance_mode::independent));
  CHECK(independent.impl_thread_pool_size() == usual.impl_thread_pool_size());
}

TEST_CASE("A kernel may wait for one on another instance") {
  const auto [first, second] = Kokkos::Experimental::partition_space(HPX(), 1, 1);
  hpx::promise<int> promise;
  const hpx::shared_future<int> given = promise.get_future();
  auto taken = hpx::async([&, space = first] {
    int sum = 0;
    Kokkos::parallel_reduce(Range(space, 0, 4), [&](int, int& to) { to += given.get(); }, sum);
    return sum;
  });
  Kokkos::parallel_for(Range(second, 0, 1), [&](int) { promise.set_value(7); });
  CHECK(taken.get() == 28);
}

TEST_CASE("An instance's work waits for the future that it was made from") {
  hpx::promise<void> promise;
  const HPX later(promise.get_future());
  std::atomic<bool> is_kept{false};
  auto saw_it_kept = hpx::async([&] {
    bool seen = false;
    Kokkos::parallel_for(Range(later, 0, 1), [&](int) { seen = is_kept; });
    return seen;
  });
  const hpx::shared_future<void> idle = later.impl_get_future();
  auto fenced = hpx::async([&] {
    Kokkos::fence();
    return is_kept.load();
  });
  Kokkos::parallel_for(100, [](int) { hpx::this_thread::yield(); });
  CHECK_FALSE(idle.is_ready());

  is_kept = true;
  promise.set_value();
  CHECK(saw_it_kept.get());
  CHECK(fenced.get());
  idle.get();
  CHECK(later.impl_get_future().is_ready());
}

TEST_CASE("Senders carry an order from one instance to the next") {
  hpx::promise<int> promise;
  int value = 0;
  const HPX first(promise.get_future().then([&](hpx::future<int> given) { value = given.get(); }));
  const HPX second(first.get_sender());
  const HPX third(ex::when_all(second.get_sender(), HPX().get_sender()));
  auto doubled =
      hpx::async([&] { Kokkos::parallel_for(Range(third, 0, 1), [&](int) { value *= 2; }); });
  promise.set_value(21);
  doubled.get();
  hpx::this_thread::experimental::sync_wait(third.get_sender());
  CHECK(value == 42);
}

TEST_CASE("An instance cannot follow work that fails, or an empty future") {
  REQUIRE_ABORTS_WITH(HPX(hpx::async([] { throw std::runtime_error("no mesh"); })).fence(),
                      "has failed: no mesh");
  REQUIRE_ABORTS_WITH(HPX(hpx::future<void>()).fence(), "empty future");
}

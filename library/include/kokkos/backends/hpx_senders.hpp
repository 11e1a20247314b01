// Orders an HPX instance's work after a sender or a future, and others after that work.
#pragma once

#include <kokkos/base/error.hpp>

#ifndef KOKKOS_ENABLE_HPX
#error "<Kokkos_HPX.hpp> needs a Kokkos that was built with -DKokkos_ENABLE_HPX=ON."
#endif

#include <kokkos/backends/hpx.hpp>

#include <hpx/execution.hpp>
#include <hpx/future.hpp>

#include <exception>
#include <utility>

namespace Kokkos::detail {

template <class T>
  requires(hpx::traits::is_future_v<T> || hpx::execution::experimental::is_sender_v<T>)
inline constexpr bool is_hpx_sender<T> = true;

struct HpxSenders {
  using Space = Experimental::HPX;

  template <class Sender>
  static void hold_until(const Space& space, Sender&& sender) {
    if constexpr (hpx::traits::is_future_v<std::remove_cvref_t<Sender>>) {
      if (!sender.valid()) abort_with("Kokkos::HPX: an instance cannot follow an empty future.");
      space.hold();
      sender.then(hpx::launch::sync, [space](auto ready) {
        require_success(ready);
        space.release();
      });
    } else {
      hold_until(space, hpx::execution::experimental::make_future(std::forward<Sender>(sender)));
    }
  }

  static hpx::execution::experimental::unique_any_sender<> sender_after(const Space& space) {
    namespace ex = hpx::execution::experimental;
    if (space.is_idle()) return ex::just();
    return ex::then(ex::schedule(ex::thread_pool_scheduler()), [space] { space.wait(); });
  }

  static hpx::shared_future<void> future_after(const Space& space) {
    if (space.is_idle()) return hpx::make_ready_future();
    return hpx::async([space] { space.wait(); });
  }

 private:
  // The kernels that follow would read what was never written, and no caller is there to tell.
  template <class Future>
  static void require_success(Future& ready) {
    constexpr const char* failed = "Kokkos::HPX: the work that an instance follows has failed";
    try {
      ready.get();
    } catch (const std::exception& error) {
      abort_with("%s: %s", failed, error.what());
    } catch (...) {
      abort_with("%s.", failed);
    }
  }
};

}  // namespace Kokkos::detail

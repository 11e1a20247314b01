// A meeting point for the workers of one kernel.
#pragma once

#include <kokkos/base/suspension.hpp>

#include <atomic>
#include <cstddef>

namespace Kokkos::detail::host {

class Barrier {
 public:
  // The others are usually a few instructions behind. If not, they may need this thread's core.
  void meet(std::size_t threads) {
    constexpr int spins_before_yielding = 2000;
    const unsigned round = round_.load(std::memory_order_relaxed);
    if (arrived_.fetch_add(1, std::memory_order_acq_rel) + 1 == threads) {
      arrived_.store(0, std::memory_order_relaxed);
      round_.store(round + 1, std::memory_order_release);
      return;
    }
    for (Patience patience(spins_before_yielding); round_.load(std::memory_order_acquire) == round;)
      patience.wait();
  }

 private:
  std::atomic<std::size_t> arrived_{0};
  alignas(128) std::atomic<unsigned> round_{0};  // apart, so that watching it delays no arrival
};

}  // namespace Kokkos::detail::host

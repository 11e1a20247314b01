// The table behind a UniqueToken: one lock for each token.
#pragma once

#include <kokkos/base/atomics.hpp>
#include <kokkos/base/bits.hpp>
#include <kokkos/base/error.hpp>
#include <kokkos/runtime/backend.hpp>
#include <kokkos/runtime/tracker.hpp>

namespace Kokkos::detail {

class TokenTable {
 public:
  // One token for each thread that can run at once: in the instance, or in its whole back end.
  static TokenTable of_instance(InstanceRef where);
  static TokenTable of_backend(InstanceRef where);

  static TokenTable of_size(InstanceRef where, int size);

  KOKKOS_FUNCTION int size() const { return size_; }

  KOKKOS_FUNCTION int acquire() const {
    KOKKOS_IF_ON_HOST((return acquire_on_host();))
    KOKKOS_IF_ON_DEVICE((return acquire_on_gpu();))
  }

  KOKKOS_FUNCTION void release(int token) const {
    KOKKOS_IF_ON_HOST((release_on_host(token);))
    KOKKOS_IF_ON_DEVICE((memory_fence(); unlock(token);))
  }

 private:
  TokenTable(InstanceRef where, int size, bool one_per_thread);

  int acquire_on_host() const;
  void release_on_host(int token) const;

#ifdef KOKKOSCTL_GPU_COMPILER
  KOKKOSCTL_DEVICE bool try_lock(int index) const {
    unsigned* const word = static_cast<unsigned*>(locks_) + index;
    return atomic_load(word) == 0 && atomic_exchange(word, 1U) == 0;
  }
  KOKKOSCTL_DEVICE void unlock(int index) const {
    atomic_store(static_cast<unsigned*>(locks_) + index, 0U);
  }

  // Moves `token` on until its lock is taken. A negative number of tries is no limit.
  KOKKOSCTL_DEVICE bool search(int& token, int tries) const {
    for (; tries != 0; tries -= tries > 0 ? 1 : 0) {
      if (try_lock(token)) return true;
      token = token < size_ - step_ ? token + step_ : token - (size_ - step_);
    }
    return false;
  }

  // Lanes in lockstep cannot use their tokens until all have one, so warps that each kept a part of
  // a small table would wait for ever. A warp therefore gets all its tokens at once or gives them
  // back, and then only one warp at a time, the holder of the extra lock, collects them.
  KOKKOSCTL_DEVICE int acquire_on_gpu() const {
    constexpr int quick_tries = 16;
    const vendor::LaneMask lanes = vendor::active_lanes();
    auto token = static_cast<int>(vendor::thread_in_grid() % static_cast<unsigned>(size_));

    const bool found = search(token, one_per_thread_ ? -1 : quick_tries);
    if (!one_per_thread_ && vendor::ballot(lanes, !found) != 0) {
      if (popcount(lanes) > size_)
        Kokkos::abort("A UniqueToken has fewer tokens than the lanes of one warp ask for at once.");
      if (found) unlock(token);
      const int lane = static_cast<int>(vendor::thread_in_block()) % vendor::warp_width();
      const bool leader = lane == countr_zero(lanes);
      while (vendor::ballot(lanes, leader && try_lock(size_)) == 0) {
      }
      search(token, -1);
      vendor::lane_barrier(lanes);
      if (leader) unlock(size_);
    }
    memory_fence();
    return token;
  }
#endif

  Tracker owner_;
  void* locks_ = nullptr;
  int size_;
  int step_;  // between the tokens that a GPU thread tries; it shares no factor with the size
  Backend backend_;
  bool one_per_thread_;
};

}  // namespace Kokkos::detail

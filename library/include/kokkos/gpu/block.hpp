// Collective operations among the threads of a block, which may end in a partial warp.
#pragma once

#include <kokkos/gpu/warp.hpp>

#include <cstddef>
#include <new>

namespace Kokkos::detail::gpu::block {

KOKKOSCTL_DEVICE inline int size() { return static_cast<int>(vendor::threads_in_rows()); }
KOKKOSCTL_DEVICE inline int rank() { return static_cast<int>(vendor::thread_in_rows()); }
KOKKOSCTL_DEVICE inline int lane() { return rank() & (vendor::warp_width() - 1); }

// The caller's warp, as members of `stride` lanes. That is a power of two.
KOKKOSCTL_DEVICE inline LaneGroup warp(int stride = 1) {
  const int left = size() - (rank() - lane());
  const int lanes = left < vendor::warp_width() ? left : vendor::warp_width();
  const int shift = vendor::count_ones(stride - 1);
  return {vendor::lane_mask(0, lanes), 0, stride, lane() >> shift, lanes >> shift};
}

// Shared memory through which warps pass values: room for one from each warp if they are small, and
// for at least one in any case. Each use begins with a barrier, as the last may not have ended.
template <std::size_t Bytes, std::size_t Alignment>
struct Exchange {
  static constexpr int slots = Bytes <= 32 ? 32 : Bytes <= 1024 ? 1024 / Bytes : 1;

  KOKKOSCTL_DEVICE static void* memory() {
    return vendor::static_shared_memory<Bytes * slots, Alignment>();
  }
};
template <class T>
using ExchangeOf = Exchange<sizeof(T), alignof(T)>;

// `is_source` is true in one thread.
template <class T>
KOKKOSCTL_DEVICE void broadcast(T& value, bool is_source) {
  void* const slot = ExchangeOf<T>::memory();
  vendor::block_barrier();
  if (is_source) new (slot) T(value);
  vendor::block_barrier();
  value = *static_cast<T*>(slot);
}

// Returns the join of the values of earlier members, which are `stride` lanes each. All threads
// fold the warps' totals in the same order, so all get the same bits in `total`.
template <class T, class Ops>
KOKKOSCTL_DEVICE T scan(T value, T& total, const Ops& ops, int stride = 1) {
  const LaneGroup lanes = warp(stride);
  const T upto = lanes.join_upto(value, ops);
  T in_warp = lanes.before(upto, lanes.rank, ops);
  const T of_warp = lanes.read(upto, lanes.count - 1);
  if (size() <= vendor::warp_width()) {
    vendor::lane_barrier(lanes.mask);
    total = of_warp;
    return in_warp;
  }

  constexpr int slots = ExchangeOf<T>::slots;
  T* const totals = static_cast<T*>(ExchangeOf<T>::memory());
  const int mine = rank() / vendor::warp_width();
  const int warps = (size() - 1) / vendor::warp_width() + 1;
  T running = ops.identity();
  T before = running;
#pragma unroll 1
  for (int other = 0; other < warps; ++other) {
    if (other % slots == 0) {
      vendor::block_barrier();
      if (lane() == 0 && mine / slots == other / slots) new (totals + mine % slots) T(of_warp);
      vendor::block_barrier();
    }
    if (other == mine) before = running;
    ops.join(running, totals[other % slots]);
  }
  total = running;
  ops.join(before, in_warp);
  return before;
}

}  // namespace Kokkos::detail::gpu::block

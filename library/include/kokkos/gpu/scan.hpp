// One block's part of a scan, which takes a single pass over memory.
#pragma once

#include <kokkos/gpu/block.hpp>
#include <kokkos/gpu/look_back.hpp>
#include <kokkos/gpu/plans.hpp>

#include <cstdint>
#include <new>

namespace Kokkos::detail::gpu {

// Replaces each of a tile's values with the join of all that come before it in the whole range.
// Each thread takes an unbroken run of them, so that the threads combine only once.
template <class T, class Ops>
KOKKOSCTL_DEVICE void scan_in_place(T* values, int length, int depth, int tile, const Ops& ops,
                                    const ReduceWorkspace& workspace) {
  const int begin = block::rank() * depth;
  const int end = begin + depth < length ? begin + depth : length;
  T total = ops.identity();
  for (int n = begin; n < end; ++n) ops.join(total, values[n]);
  T in_tile = block::scan(total, total, ops);

  T running = ops.identity();
  if (vendor::block_count() > 1) {
    if (block::rank() < vendor::warp_width())
      running = gpu::look_back(block::warp(), static_cast<TileStatus<T>*>(workspace.partials), tile,
                               total, ops);
    block::broadcast(running, block::rank() == 0);
  }
  ops.join(running, in_tile);
  for (int n = begin; n < end; ++n) {
    T own = values[n];
    values[n] = running;
    ops.join(running, own);
  }

  const bool has_last = end == length && (begin < end || begin == 0);
  if (has_last && tile + 1 == static_cast<int>(vendor::block_count()) && workspace.results[0])
    detail::store(&running, 1, workspace.results);
}

// Neighbouring threads call the functor for neighbouring indices, so that its accesses coalesce.
template <class Call, class Functor, class Ops>
KOKKOSCTL_DEVICE KOKKOSCTL_ALWAYS_INLINE void scan_tile(const Functor& functor,
                                                        const ScanTiling& tiling, const Ops& ops,
                                                        const ReduceWorkspace& workspace) {
  using Index = typename Call::template index_for<Functor>;
  using T = typename Ops::value_type;

  // Numbers go out as blocks start, so a tile only ever waits for ones that are running.
  int tile = 0;
  if (vendor::block_count() > 1) {
    if (block::rank() == 0) tile = static_cast<int>(vendor::fetch_add(workspace.ticket, 1U));
    block::broadcast(tile, block::rank() == 0);
  }

  const int threads = block::size();
  const int whole = threads * tiling.depth;
  const std::int64_t offset = std::int64_t{tile} * whole;
  const int length =
      static_cast<int>(tiling.count - offset < whole ? tiling.count - offset : whole);
  const int rows = (length - block::rank() + threads - 1) / threads;
  const auto first = static_cast<Index>(tiling.begin + offset + block::rank());
  T* const values = reinterpret_cast<T*>(vendor::dynamic_shared_memory());
  T* const mine = values + block::rank();

  for (int row = 0; row < rows; ++row) {
    const auto at = static_cast<Index>(first + static_cast<Index>(row * threads));
    T value = ops.identity();
    Call::on_device(functor, &at, value, false);
    const int place = row * threads;
    new (mine + place) T(value);
  }
  vendor::block_barrier();
  gpu::scan_in_place(values, length, tiling.depth, tile, ops, workspace);
  vendor::block_barrier();
  for (int row = 0; row < rows; ++row) {
    const auto at = static_cast<Index>(first + static_cast<Index>(row * threads));
    const int place = row * threads;
    T value = mine[place];
    Call::on_device(functor, &at, value, true);
  }
}

// A functor of the library's own may specialise this with a faster way.
template <class Functor>
struct TileScan {
  template <class Call, class Ops>
  KOKKOSCTL_DEVICE KOKKOSCTL_ALWAYS_INLINE static void run(const Functor& functor,
                                                           const ScanTiling& tiling, const Ops& ops,
                                                           const ReduceWorkspace& workspace) {
    gpu::scan_tile<Call>(functor, tiling, ops, workspace);
  }
};

}  // namespace Kokkos::detail::gpu

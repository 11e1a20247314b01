// One GPU block's part of a Selection. parallel_scan launches it in place of gpu::scan_tile.
//
// The general scan_tile keeps counts in shared memory and calls its functor twice, which reads each
// element twice. This one keeps the elements there and counts by ballots, so it reads them once.
//
// It can also pack a range into itself. A tile posts its count after it has read its elements, and
// writes after all earlier tiles have posted, to no place beyond its own end.
#pragma once

#include <kokkos/algorithms/standard/kernels.hpp>

#ifdef KOKKOSCTL_GPU_COMPILER

#include <kokkos/gpu/scan.hpp>

#include <new>

namespace Kokkos::detail::standard {

template <class From, class Keep, class Place, class Ops>
KOKKOSCTL_DEVICE KOKKOSCTL_ALWAYS_INLINE void select_in_tile(
    const Selection<From, Keep, Place>& selection, const gpu::ScanTiling& tiling, const Ops& ops,
    const gpu::ReduceWorkspace& workspace) {
  namespace block = gpu::block;
  using Element = SequenceElement<From>;

  // Numbers go out as blocks start, so a tile only ever waits for ones that are running.
  int tile = 0;
  if (vendor::block_count() > 1) {
    if (block::rank() == 0) tile = static_cast<int>(vendor::fetch_add(workspace.ticket, 1U));
    block::broadcast(tile, block::rank() == 0);
  }

  // A scan's block has whole warps. Each takes an unbroken run of up to 32 rows, one lane wide.
  const gpu::LaneGroup lanes = block::warp();
  const int width = vendor::warp_width();
  const int in_tile = (block::rank() - lanes.rank) * tiling.depth + lanes.rank;
  const Index first = Index{tile} * block::size() * tiling.depth + in_tile;
  const Index rows_left = (tiling.count - first + width - 1) / width;
  const int rows = rows_left < tiling.depth ? static_cast<int>(rows_left) : tiling.depth;
  Element* const held = reinterpret_cast<Element*>(vendor::dynamic_shared_memory()) + in_tile;
  const auto offset = [=](int row) { return row * width; };

  // The loads have a loop to themselves, so that several are in flight whatever `keep` does.
#ifdef KOKKOS_COMPILER_NVCC  // Clang would warn of an element whose copy it cannot unroll
#pragma unroll 5
#endif
  for (int row = 0; row < rows; ++row)
    new (held + offset(row)) Element(selection.from[first + offset(row)]);
  unsigned kept_rows = 0;
  for (int row = 0; row < rows; ++row)
    kept_rows |= (selection.keep(first + offset(row), held[offset(row)]) ? 1U : 0U) << row;

  Index total = vendor::count_ones(kept_rows);
  const Index before_warp = lanes.read(block::scan(total, total, ops), 0);
  Index before_tile = 0;
  if (vendor::block_count() > 1) {
    if (block::rank() < width)
      before_tile = gpu::look_back(lanes, static_cast<gpu::TileStatus<Index>*>(workspace.partials),
                                   tile, total, ops);
    block::broadcast(before_tile, block::rank() == 0);
  }

  const vendor::LaneMask lower_lanes = (vendor::LaneMask{1} << lanes.rank) - 1;
  Index before_row = before_tile + before_warp;
  for (int row = 0; row < tiling.depth; ++row) {
    const bool kept = (kept_rows >> row & 1U) != 0;
    const vendor::LaneMask keeping = vendor::ballot(lanes.mask, kept);
    if (row < rows)
      selection.place(first + offset(row), before_row + vendor::count_ones(keeping & lower_lanes),
                      kept, static_cast<Element&&>(held[offset(row)]));
    before_row += vendor::count_ones(keeping);
  }

  if (block::rank() == 0 && tile + 1 == static_cast<int>(vendor::block_count()))
    *static_cast<Index*>(workspace.results[0]) = before_tile + total;
}

}  // namespace Kokkos::detail::standard

namespace Kokkos::detail::gpu {

template <class From, class Keep, class Place>
  requires standard::Selection<From, Keep, Place>::fits_tile
struct TileScan<standard::Selection<From, Keep, Place>> {
  template <class Call, class... Arguments>
  KOKKOSCTL_DEVICE KOKKOSCTL_ALWAYS_INLINE static void run(const Arguments&... arguments) {
    standard::select_in_tile(arguments...);
  }
};

}  // namespace Kokkos::detail::gpu

#endif

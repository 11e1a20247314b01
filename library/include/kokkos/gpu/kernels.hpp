// The three kernels of the GPU engine. `Plan` is a TilingOf, Runs or Teams.
#pragma once

#include <kokkos/gpu/parameter.hpp>
#include <kokkos/gpu/reduce.hpp>
#include <kokkos/gpu/scan.hpp>
#include <kokkos/gpu/work.hpp>

#include <type_traits>

namespace Kokkos::detail::gpu {

// The size of a team is the program's choice, so only the program can bound it.
template <class Call, class Plan>
inline constexpr unsigned thread_bound =
    Call::bounds::maxTperB > 0 || std::is_same_v<Plan, Teams> ? Call::bounds::maxTperB
                                                              : vendor::loop_bound;

// NOLINTBEGIN(performance-unnecessary-value-param): a kernel takes no references

template <class Call, class Plan, class Functor>
KOKKOSCTL_KERNEL((thread_bound<Call, Plan>), Call::bounds::minBperSM)
void for_kernel(KOKKOSCTL_PARAMETER(Functor) functor, KOKKOSCTL_PARAMETER(Plan) plan) {
  vendor::await_earlier_kernel();
  gpu::do_work<Call>(gpu::received(functor), plan);
}

// The route of a parallel_reduce:
//
//   1. On the host, src/gpu/grid.cpp chooses a grid, and src/gpu/launch.gpu.cpp finds workspace
//      and queues this kernel.
//   2. Each thread starts from the identity and calls the functor for its points (work.hpp).
//   3. Each block joins its threads' values, first within warps (warp.hpp, block.hpp).
//   4. The block that finishes last joins the blocks' values, applies `final` and stores the
//      result (reduce.hpp). The order of all joins is fixed, so every run gives the same bits.
//   5. A result for the host lands in pinned memory, which the host watches
//      (src/gpu/results.gpu.cpp).
template <class Call, class Plan, class Functor, class Ops, class Reducer>
KOKKOSCTL_KERNEL((thread_bound<Call, Plan>), Call::bounds::minBperSM)
void reduce_kernel(KOKKOSCTL_PARAMETER(Functor) functor, KOKKOSCTL_PARAMETER(Plan) plan,
                   KOKKOSCTL_PARAMETER(Reducer) reducer,
                   KOKKOSCTL_PARAMETER(ReduceWorkspace) workspace) {
  vendor::await_earlier_kernel();
  const Ops ops(detail::reducer_of(gpu::received(functor), gpu::received(reducer)));
  static_cast<void>(&Ops::require_device_functions);
  Accumulator<Ops> mine(ops, workspace);
  gpu::do_work<Call, Ops::needs_runs>(gpu::received(functor), plan, mine.value());
  // The lanes of a thread all do the same, and count once.
  if constexpr (std::is_same_v<Plan, Teams>)
    if (vendor::Rows(plan.lanes).column() != 0) ops.init(mine.value());
  gpu::join_grid(mine, ops, workspace);
}

template <class Call, class Functor, class Ops, class Reducer>
KOKKOSCTL_KERNEL((thread_bound<Call, ScanTiling>), Call::bounds::minBperSM)
void scan_kernel(KOKKOSCTL_PARAMETER(Functor) functor, KOKKOSCTL_PARAMETER(ScanTiling) tiling,
                 KOKKOSCTL_PARAMETER(Reducer) reducer,
                 KOKKOSCTL_PARAMETER(ReduceWorkspace) workspace) {
  vendor::await_earlier_kernel();
  const Ops ops(detail::reducer_of(gpu::received(functor), gpu::received(reducer)));
  static_cast<void>(&Ops::require_device_functions);
  TileScan<std::remove_cvref_t<decltype(gpu::received(functor))>>::template run<Call>(
      gpu::received(functor), tiling, ops, workspace);
}

// NOLINTEND(performance-unnecessary-value-param)

}  // namespace Kokkos::detail::gpu

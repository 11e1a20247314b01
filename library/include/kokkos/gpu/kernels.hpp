// The three kernels of the GPU engine. `Plan` is a TilingOf or Teams.
#pragma once

#include <kokkos/gpu/parameter.hpp>
#include <kokkos/gpu/reduce.hpp>
#include <kokkos/gpu/scan.hpp>
#include <kokkos/gpu/work.hpp>

#include <type_traits>

namespace Kokkos::detail::gpu {

// NOLINTBEGIN(performance-unnecessary-value-param): a kernel takes no references

template <class Call, class Plan, class Functor>
KOKKOSCTL_KERNEL(Call::bounds::maxTperB, Call::bounds::minBperSM)
void for_kernel(KOKKOSCTL_PARAMETER const Functor functor, KOKKOSCTL_PARAMETER const Plan plan) {
  do_work<Call>(received(functor), plan);
}

template <class Call, class Plan, class Functor, class Ops, class Reducer>
KOKKOSCTL_KERNEL(Call::bounds::maxTperB, Call::bounds::minBperSM)
void reduce_kernel(KOKKOSCTL_PARAMETER const Functor functor, KOKKOSCTL_PARAMETER const Plan plan,
                   KOKKOSCTL_PARAMETER const Reducer reducer,
                   KOKKOSCTL_PARAMETER const ReduceWorkspace workspace) {
  const Ops ops(reducer_of(received(functor), received(reducer)));
  Accumulator<Ops> mine(ops, workspace);
  do_work<Call>(received(functor), plan, mine.value());
  // The lanes of a thread all do the same, and count once.
  if (std::is_same_v<Plan, Teams> && threadIdx.x != 0) ops.init(mine.value());
  join_grid(mine, ops, workspace);
}

template <class Call, class Functor, class Ops, class Reducer>
KOKKOSCTL_KERNEL(Call::bounds::maxTperB, Call::bounds::minBperSM)
void scan_kernel(KOKKOSCTL_PARAMETER const Functor functor,
                 KOKKOSCTL_PARAMETER const ScanTiling tiling,
                 KOKKOSCTL_PARAMETER const Reducer reducer,
                 KOKKOSCTL_PARAMETER const ReduceWorkspace workspace) {
  const Ops ops(reducer_of(received(functor), received(reducer)));
  scan_tile<Call>(received(functor), tiling, ops, workspace);
}

// NOLINTEND(performance-unnecessary-value-param)

}  // namespace Kokkos::detail::gpu

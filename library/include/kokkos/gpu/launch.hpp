// The compiled half of the GPU engine. It picks a grid for a kernel, gives it workspace and queues
// it on the instance's stream.
#pragma once

#include <kokkos/gpu/plans.hpp>
#include <kokkos/policy/box.hpp>
#include <kokkos/policy/results.hpp>
#include <kokkos/policy/team.hpp>

#include <cstddef>

namespace Kokkos::detail::gpu {

// A kernel's machine code: the function that launches it, and the handle by which that function
// and the driver know it. Both are null if no GPU compiler saw the kernel.
struct KernelCode {
  vendor::Status (*launch)(const void* handle, const Grid& grid, const void* const* parameters,
                           vendor::Stream stream) = nullptr;
  const void* handle = nullptr;
};

// CUDA and HIP give each kernel a symbol, so one function in the driver launches them all.
vendor::Status launch_symbol(const void* symbol, const Grid& grid, const void* const* parameters,
                             vendor::Stream stream);

// An object whose bytes a kernel receives. No constructor runs, so no reference count changes.
struct Argument {
  const void* address = nullptr;
  std::size_t staged_bytes = 0;  // 0 for a parameter; else the kernel takes the address of a copy
};

// Every kernel takes a functor and a plan. A reduction or scan then takes a reducer and a
// ReduceWorkspace.
struct Kernel {
  const char* label;
  KernelCode code;
  Argument functor, reducer;
  const char* signature = nullptr;  // names the functor if a kernel with no label faults
};

// `reduction` is null for a parallel_for.
void launch(const Loop& loop, const Kernel& kernel, const Reduction* reduction);
void launch(const League& league, const Kernel& kernel, const Reduction* reduction);
void launch_scan(const Loop& loop, const Kernel& kernel, const Results& results);

TeamSizes team_sizes(const League& league, KernelCode code);

// The sizes that suit any kernel whose launch bound is `most_threads`, or 0 for none.
TeamSizes team_sizes_of_any(const League& league, unsigned most_threads);

int most_lanes();
int most_scratch(int level);

}  // namespace Kokkos::detail::gpu

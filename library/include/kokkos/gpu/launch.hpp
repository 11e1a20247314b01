// The compiled half of the GPU engine. It picks a grid for a kernel, gives it workspace and queues
// it on the instance's stream.
#pragma once

#include <kokkos/policy/box.hpp>
#include <kokkos/policy/results.hpp>
#include <kokkos/policy/team.hpp>

#include <cstddef>

namespace Kokkos::detail::gpu {

// An object whose bytes a kernel receives. No constructor runs, so no reference count changes.
struct Argument {
  const void* address = nullptr;
  std::size_t staged_bytes = 0;  // 0 for a parameter; else the kernel takes the address of a copy
};

// Every kernel takes a functor and a plan. A reduction or scan then takes a reducer and a
// ReduceWorkspace.
struct Kernel {
  const char* label;
  const void* entry;  // null if no GPU compiler saw the kernel
  Argument functor, reducer;
  const char* signature = nullptr;  // names the functor if a kernel with no label faults
};

struct Reduction {
  const Results& results;
  bool of_array;
};

// `reduction` is null for a parallel_for.
void launch(const Loop& loop, const Kernel& kernel, const Reduction* reduction);
void launch(const League& league, const Kernel& kernel, const Reduction* reduction);
void launch_scan(const Loop& loop, const Kernel& kernel, const Results& results);

TeamSizes team_sizes(const League& league, const void* entry);

// The sizes that suit any kernel whose launch bound is `most_threads`, or 0 for none.
TeamSizes team_sizes_of_any(const League& league, unsigned most_threads);

int most_lanes();
int most_scratch(int level);

}  // namespace Kokkos::detail::gpu

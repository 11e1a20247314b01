// What the sources of the Checked back end share about the device that it plays.
#pragma once

#include <kokkos/checked/launcher.hpp>
#include <kokkos/runtime/observer.hpp>

#include <string>

namespace Kokkos::detail::checked {

// The most threads that a team has on any GPU.
inline constexpr int largest_team = 1024;

// For messages: `kernel "axpy" on Checked`, or "host code" outside any kernel.
std::string running_code();

// The label of that kernel, or the name of its functor. Empty outside any.
std::string running_kernel();

// The threads that each team gets. Throws if no GPU could run the teams.
int team_size_for(const League& league, const char* label);

}  // namespace Kokkos::detail::checked

// What these sources tell the tracer, in a build that has one.
namespace Kokkos::detail::tracer {

// A thread of a team starts, or goes on after a barrier.
void next_thread();

// All threads of the team have come to a barrier.
void next_phase();

// The program is about to abort.
void before_stop();

}  // namespace Kokkos::detail::tracer

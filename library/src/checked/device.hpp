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

}  // namespace Kokkos::detail::checked

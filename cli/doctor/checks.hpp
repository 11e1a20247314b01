// The checks of `kokkosctl doctor`: each compiles and runs a small program from share/doctor.
#pragma once

#include <functional>
#include <string>

#include "hardware/machine.hpp"

namespace kokkosctl {

enum class Health {
  works,
  absent,  // nothing on this machine calls for it
  broken,
};

struct Finding {
  std::string subject;  // "CUDA"
  Health health;
  std::string detail;
  std::string hint{};      // what to do about it
  std::string evidence{};  // the command that failed, and what it printed
};

/// Passes on each finding as it is made, since a GPU compiler takes seconds.
void examine(const Machine& machine, const std::function<void(const Finding&)>& report);

}  // namespace kokkosctl

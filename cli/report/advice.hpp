// What to change in a program, from the evidence in its profile.
#pragma once

#include <string>
#include <vector>

#include "report/profiled_run.hpp"

namespace kokkosctl {

struct Advice {
  std::string kind;   // "fence", "copy", "allocation", "launch" or "loop order"
  std::string name;   // of the fence, the View or the kernel
  std::string place;  // the step before a fence or a copy
  double seconds;     // the most that the fix could have saved in this run
  std::string finding;
  std::string fix;
};

/// With the most time at stake first.
std::vector<Advice> advise(const ProfiledRun& run);

}  // namespace kokkosctl

// Turns a command line and an environment into checked settings, with no side effects. A bad value
// throws std::runtime_error, with a message for whoever typed it.
#pragma once

#include <kokkos/runtime/settings.hpp>

#include <string>
#include <vector>

#include "runtime/environment.hpp"

namespace Kokkos::detail {

struct CommandLine {
  InitializationSettings settings;
  std::vector<int> kept;              // the positions of the arguments that are left to the program
  std::vector<std::string> warnings;  // about those of them that look like ours
  bool help = false;                  // --help or --kokkos-help
  bool help_only = false;             // --kokkos-help
};

CommandLine parse_command_line(const std::vector<std::string>& arguments);

// Checks what `given` sets, and takes the rest from the environment.
InitializationSettings complete_settings(const InitializationSettings& given,
                                         const Environment& environment);

std::string settings_help();

}  // namespace Kokkos::detail

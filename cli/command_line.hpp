// The command line.
#pragma once

#include "base/text.hpp"

namespace kokkosctl {

/// Parses `arguments`, which leave out the program's name, and runs the command that they give.
int run_command_line(Strings arguments);

}  // namespace kokkosctl

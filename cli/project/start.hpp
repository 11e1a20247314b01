// The commands that start a built project's program, or its tests.
#pragma once

#include "base/process.hpp"

namespace kokkosctl {

/// As typed.
struct Start {
  std::string target;
  unsigned ranks = 0;  // 0 for no launcher
  std::string launcher;
  std::string under;  // a debugger or the like, with its flags
  Strings arguments;
};

/// Throws UsageError if a tool that `start` names is missing.
void require_startable(const Start& start);

// Both tell the user what is about to run.

Command prepare_program(const fs::path& build_folder, const Start& start,
                        const Variables& variables = {});

/// It also goes to the folder where CTest has to run.
Command prepare_tests(const fs::path& build_folder, const Strings& arguments,
                      Variables variables = {});

}  // namespace kokkosctl

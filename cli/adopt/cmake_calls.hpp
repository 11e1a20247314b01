// Splits a CMake script into its calls, without running it: every branch is seen at once.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace kokkosctl {

struct CMakeCall {
  fs::path file;  // within the project
  std::size_t line = 0;
  std::string command;  // in lower case
  Strings arguments{};  // without quotes, and with variables as they are written
};

std::vector<CMakeCall> read_cmake_calls(const fs::path& project, const fs::path& file);

}  // namespace kokkosctl

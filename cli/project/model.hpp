// What CMake says about a project that it has configured, through its file API.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace kokkosctl {

struct Target {
  std::string name;
  fs::path folder;       // of the CMakeLists.txt that adds it
  fs::path program{};    // within the build folder; empty unless it is an executable
  bool is_test = false;  // a source of it lies in a folder named test or tests
  std::vector<fs::path> include_folders{};
};

struct ProjectModel {
  std::string name;
  std::vector<Target> targets;
  std::vector<fs::path> scripts;  // every CMake file that was read
};

/// Asks each later configuration of `build_folder` to describe the project.
void request_model(const fs::path& build_folder);

ProjectModel read_model(const fs::path& build_folder);

}  // namespace kokkosctl

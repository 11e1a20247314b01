// What an existing project's folder holds: its own C++ and CMake, and copies of Kokkos.
#pragma once

#include <set>

#include "adopt/cmake_calls.hpp"

namespace kokkosctl {

/// Paths are relative to `folder`.
struct SourceTree {
  fs::path folder;
  std::vector<fs::path> sources{};
  std::vector<CMakeCall> calls{};
  std::set<fs::path> copies{};  // also submodules that are not checked out
};

/// Leaves out hidden folders, build folders, links to folders, and all that is in a Kokkos.
SourceTree read_source_tree(const fs::path& folder);

bool holds_kokkos_sources(const fs::path& folder);

/// Whether a git address, an archive's address or a path leads to Kokkos itself.
bool leads_to_kokkos(const std::string& address);

}  // namespace kokkosctl

// The user's CMake project: finding it and building it.
#pragma once

#include "toolchain/configuration.hpp"

namespace kokkosctl {

/// Where `check` builds, within the project, and what it leaves there for `profile`.
inline constexpr const char* check_folder = "build/check";
inline constexpr const char* survey_file = "kernels.json";

/// The current folder or the nearest above it that has a .kokkosctl; empty if there is none.
fs::path find_marked_project();

/// That, or else the current folder if it holds any CMake project. Throws UsageError otherwise.
fs::path find_current_project();

/// Throws UsageError unless `folder` holds a CMake project.
void require_project(const fs::path& folder);

/// Makes the project's folder `build`, if there is none, and has git pass over it.
void make_build_root(const fs::path& project);

/// Each configuration has its own: build/[NAME-]BACKEND[-debug][-SANITIZER...].
fs::path build_folder(const fs::path& project, const Configuration& configuration);

/// The CMake options that the project is configured with, for the library in `prefix`.
Strings project_options(const fs::path& project, const Configuration& configuration,
                        const fs::path& prefix);

/// Brings the project's build folder up to date, and returns it. With no `targets` it builds the
/// default ones.
fs::path build_project(const fs::path& project, const Configuration& configuration,
                       const fs::path& prefix, unsigned jobs, const Strings& targets = {});

/// Builds the library and the current project as `kokkosctl build` last did, but for what `flags`
/// say. If `target` is not empty, it builds only that. Returns the build folder.
fs::path rebuild_current_project(const Request& flags, const std::string& target, unsigned jobs);

}  // namespace kokkosctl

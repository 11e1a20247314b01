// Makes sure that a configured project uses the library that kokkosctl built for it. CMake takes
// Kokkos_DIR as a suggestion, which a project may override or never read.
#pragma once

#include "project/model.hpp"

namespace kokkosctl {

/// Throws Error, with the cause and the remedy, unless the library in `prefix` is the project's
/// only Kokkos. `backend` is the name of that library's back end.
void require_our_library(const ProjectModel& model, const fs::path& prefix,
                         const std::string& backend);

}  // namespace kokkosctl

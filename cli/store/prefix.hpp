// Copies the library out of the store, into a prefix that may hold other software too.
#pragma once

#include "base/files.hpp"

namespace kokkosctl {

/// Throws UsageError if `prefix` cannot be written, or holds a Kokkos that we did not put there.
void require_installable(const fs::path& prefix);

/// Replaces the library that an earlier call put in `prefix`. That one stays whole until all the
/// new files are on the disk. Throws UsageError, with nothing changed, if any other file is in the
/// way.
void install_library(const fs::path& stored, const fs::path& prefix);

}  // namespace kokkosctl

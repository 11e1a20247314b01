// Keeps two kokkosctl processes from building the same thing at once.
#pragma once

#include <string>

#include "base/files.hpp"

namespace kokkosctl {

/// Waits for the lock on `file`, saying so with `subject` if it must. The lock lasts as long as the
/// descriptor, so the system releases it however the process ends.
Descriptor lock_file(const fs::path& file, const std::string& subject);

/// The same without waiting: the descriptor is closed if another process has the lock.
Descriptor try_lock_file(const fs::path& file);

}  // namespace kokkosctl

// Who uses an entry of the store, so that `clean` does not take a library from under a program.
#pragma once

#include <vector>

#include "base/files.hpp"

namespace kokkosctl {

/// Records that the entry with this `product` is in use for as long as `witness` says so: a folder
/// by existing, or a file by having the product's path on one of its lines.
void add_user(const fs::path& product, const fs::path& witness);

/// The folders that still use it.
std::vector<fs::path> users_of(const fs::path& product);

/// Where the record is kept. It is beside the entry, since it outlasts a rebuild.
fs::path users_folder(const fs::path& product);

}  // namespace kokkosctl

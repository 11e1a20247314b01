// The files outside its sources that a build turned out to read: headers that CPATH or -include
// bring in, and scripts that a toolchain file includes. A key cannot cover them, since they are
// known only afterwards. So an entry records them, and is reused only while they are unchanged.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace kokkosctl {

/// The record of a build that read `files`. Those under the `covered` folders are left out, and so
/// are the system's own, which change with the compiler.
std::string record_inputs(const std::set<fs::path>& files, const std::vector<fs::path>& covered);

/// Whether the build that left `record` would read the same today.
bool inputs_are_unchanged(const std::string& record);

}  // namespace kokkosctl

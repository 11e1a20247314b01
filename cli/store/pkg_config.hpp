// Reads the kokkos.pc of an installed library, so that `flags` and pkg-config always agree.
#pragma once

#include <map>
#include <string>

#include "base/files.hpp"

namespace kokkosctl {

class PkgConfigFile {
 public:
  explicit PkgConfigFile(const fs::path& prefix);

  /// The words of a variable, such as "cxx", or of a field, such as "Cflags".
  Strings words(const std::string& name) const;

 private:
  fs::path prefix_;
  std::map<std::string, std::string> entries_;
};

}  // namespace kokkosctl

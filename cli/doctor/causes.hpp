// The usual reasons why a toolchain fails, recognised by what it prints.
#pragma once

#include <optional>
#include <string>

#include "base/error.hpp"

namespace kokkosctl {

/// What `output` means and what to do, if it is a known failure of `tool`, such as "CUDA 13.0".
std::optional<Error> known_cause(const std::string& output, const std::string& tool);

}  // namespace kokkosctl

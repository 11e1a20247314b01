// The compilers' sanitizers, which --sanitize chooses.
#pragma once

#include "base/text.hpp"

namespace kokkosctl {

/// Sorted, from words such as "address,undefined", "true" or "none". Throws UsageError for an
/// unknown one, and for two that do not go together.
Strings parse_sanitizers(const Strings& typed);

/// For compiling and for linking. A finding ends the program, so that it fails a test.
Strings sanitizer_flags(const Strings& sanitizers);

}  // namespace kokkosctl

// KOKKOSCTL_TEST_LIGHT shrinks the few tests that would take many minutes under compute-sanitizer,
// or where a CPU stands in for the GPU.
#pragma once

#include <cstdlib>

namespace support {

inline bool is_light_run() { return std::getenv("KOKKOSCTL_TEST_LIGHT") != nullptr; }

}  // namespace support

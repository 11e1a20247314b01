// Kokkos::printf: formatted output from host or device code.
#pragma once

#include <kokkos/base/macros.hpp>

#include <cstdio>

namespace Kokkos {

// As std::printf. A GPU kernel's output may not appear before the next fence.
template <class... Arguments>
KOKKOS_FUNCTION void printf(const char* format, Arguments... arguments) {
  if constexpr (sizeof...(Arguments) == 0) {
    ::printf(format, 0);  // -Wformat-security rejects a lone format that is not a literal
  } else {
    ::printf(format, arguments...);
  }
}

}  // namespace Kokkos

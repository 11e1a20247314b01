// Kokkos::printf: formatted output from host or device code.
#pragma once

#include <kokkos/base/macros.hpp>

#include <cstdio>

namespace Kokkos {

// As std::printf. A GPU kernel's output may not appear before the next fence.
#if defined(KOKKOSCTL_SYCL) && defined(KOKKOSCTL_DEVICE_PASS)
using sycl::ext::oneapi::experimental::printf;  // which has to see the format as a literal
#else
template <class... Arguments>
KOKKOS_FUNCTION void printf(const char* format, Arguments... arguments) {
  if constexpr (sizeof...(Arguments) == 0) {
    ::printf(format, 0);  // -Wformat-security rejects a lone format that is not a literal
  } else {
    ::printf(format, arguments...);
  }
}
#endif

}  // namespace Kokkos

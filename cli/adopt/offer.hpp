// The headers, names and macros that the library offers, found without building it.
#pragma once

#include "adopt/declarations.hpp"

namespace kokkosctl {

struct Offer {
  std::set<std::string> headers;  // as an #include has them
  Declarations declarations;
};

/// For all back ends together. It needs CMake and the host compiler, and takes a few seconds.
Offer read_offer();

}  // namespace kokkosctl

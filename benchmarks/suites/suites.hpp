// The suites. Each is defined in the file of its name.
#pragma once

#include "harness/case.hpp"

namespace bench {

Suite stream();
Suite stencil();

}  // namespace bench

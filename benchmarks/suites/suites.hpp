// The suites. Each is defined in the file of its name.
#pragma once

#include "harness/case.hpp"

namespace bench {

Suite stream();
Suite stencil();
Suite latency();
Suite reduce();
Suite scan();
Suite sort();
Suite atomics();
Suite random();
Suite transfer();
Suite halo();  // needs MPI

}  // namespace bench

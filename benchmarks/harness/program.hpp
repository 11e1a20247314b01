// Runs a suite as a program.
#pragma once

#include <iosfwd>

#include "harness/case.hpp"
#include "harness/measure.hpp"
#include "harness/options.hpp"

namespace bench {

// Wall time, with a fence that waits for the library and for the twins alike.
Clock wall_clock();

// Prints one line of JSON for each result. Returns whether all were valid. Kokkos must be
// initialised.
bool run_suite(const Suite& suite, const Options& options, std::ostream& out);

// All of `main`. Returns 0, 1 for a wrong result or a failure, or 2 for wrong usage.
int run_program(const Suite& suite, int argc, char** argv);

}  // namespace bench

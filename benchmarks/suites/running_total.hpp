// An input whose prefix sums have a formula: it is made of that formula's differences.
#pragma once

#include "harness/arrays.hpp"

namespace bench {

// The sum of the first i + Ahead steps. It rises with i, so a lost carry always shows.
template <int Ahead = 0>
struct RunningTotal {
  PLAIN_FUNCTION int operator()(int i) const { return i + Ahead + Noise{}(i + Ahead) - Noise{}(0); }
};

struct Steps {
  PLAIN_FUNCTION int operator()(int i) const { return RunningTotal<1>{}(i)-RunningTotal<>{}(i); }
};

}  // namespace bench

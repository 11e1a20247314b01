// A pseudo-random permutation that is computed, not stored, so that checks can know the answer.
#pragma once

#include <bit>
#include <cstdint>

#include "plain/plain.hpp"

namespace bench {

// Maps [0, n) onto itself, one to one.
class Shuffle {
 public:
  explicit Shuffle(int n)
      : n_(n), mask_(std::bit_ceil(n_) - 1), shift_(static_cast<int>(std::bit_width(n_)) / 2 + 1) {}

  // Each step permutes the numbers under the mask, so following one until it is back in range
  // permutes the range.
  PLAIN_FUNCTION int operator()(int i) const {
    auto x = static_cast<std::uint32_t>(i);
    do {
      x = mix(mix(mix(x, 0x9e3779b1U), 0x85ebca6bU), 0xc2b2ae35U);
    } while (x >= n_);
    return static_cast<int>(x);
  }

 private:
  PLAIN_FUNCTION std::uint32_t mix(std::uint32_t x, std::uint32_t odd) const {
    x = (x * odd + 1) & mask_;
    return x ^ (x >> shift_);
  }

  std::uint32_t n_;
  std::uint32_t mask_;
  int shift_;
};

}  // namespace bench

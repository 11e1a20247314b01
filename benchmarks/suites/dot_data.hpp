// Inputs whose dot product is exact in any order of summation.
//
// The products are whole numbers, none negative, and their total is small enough for the type to
// hold every whole number up to it. So no partial sum rounds, and a lost or repeated product
// changes the result. Doubles allow every product to count. Floats stop at 2^24, so in a long array
// only every stride-th product, and the last, is not zero.
#pragma once

#include <cstdint>
#include <limits>

#include "harness/arrays.hpp"

namespace bench {

template <class T>
class DotData {
 public:
  struct Left {
    PLAIN_FUNCTION int operator()(int i) const { return 1 + Noise{}(i) % 2; }
  };

  struct Right {
    int stride;
    int last;

    PLAIN_FUNCTION int operator()(int i) const {
      return i % stride == 0 || i == last ? weight(i) : 0;
    }
  };

  explicit DotData(int n) : n_(n) {}

  Left left() const { return {}; }
  Right right() const { return {stride(), n_ - 1}; }

  // Odd, so that the products that count fall on every vector lane and every thread of a block.
  int stride() const {
    constexpr std::int64_t exact_up_to = std::int64_t{1} << std::numeric_limits<T>::digits;
    constexpr std::int64_t products = exact_up_to / largest_product - 1;  // one is for the last
    return static_cast<int>((n_ + products - 1) / products) | 1;
  }

  // Worked out in integers by one host thread: it shares no loop with any variant.
  T dot() const {
    const int step = stride();
    std::int64_t total = product(n_ - 1);
    for (int i = 0; i < n_ - 1; i += step) total += product(i);
    return static_cast<T>(total);
  }

 private:
  static constexpr int largest_product = 4;

  PLAIN_FUNCTION static int weight(int i) { return 1 + Noise{}(i) / 2 % 2; }
  static int product(int i) { return Left{}(i)*weight(i); }

  int n_;
};

}  // namespace bench

// The order in which the Checked back end does its work.
#pragma once

#include <kokkos/host/launch.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>

namespace Kokkos::detail::checked {

// A permutation of [0, count) that needs no table and depends on nothing but `count`. The last
// number comes first, so that not even two pieces of work run in order.
class Shuffle {
 public:
  explicit Shuffle(std::size_t count)
      : count_(count), mask_(std::bit_ceil(count) - 1), shift_(std::countr_one(mask_) / 2 + 1) {}

  std::size_t operator[](std::size_t turn) const {
    std::size_t number = mix(turn);
    while (number >= count_) number = mix(number);
    return count_ - 1 - number;
  }

 private:
  // Each step is one-to-one on the bits of the mask, and leaves 0 alone.
  std::size_t mix(std::size_t number) const {
    number = number * 0x9E3779B97F4A7C15 & mask_;
    number ^= number >> shift_;
    number = number * 0xBF58476D1CE4E5BB & mask_;
    return number ^ number >> shift_;
  }

  std::size_t count_, mask_;
  int shift_;
};

template <class Visit>
void shuffled(std::size_t count, const Visit& visit) {
  const Shuffle order(count);
  for (std::size_t turn = 0; turn < count; ++turn) visit(order[turn]);
}

// A GPU calls the functor in any order, except in a reduction that needs unbroken runs.
template <class Visit>
void in_turn(const host::Reduction* reduction, std::size_t count, const Visit& visit) {
  if (!reduction || !reduction->operations.needs_runs) return shuffled(count, visit);
  for (std::size_t n = 0; n < count; ++n) visit(n);
}

// Points are shuffled within blocks, and the blocks among themselves. One shuffle of them all would
// miss the cache at every point.
class Blocks {
 public:
  static constexpr std::size_t most_points = 1024;

  explicit Blocks(std::size_t points) : points_(points) {}

  std::size_t count() const { return (points_ + most_points - 1) / most_points; }
  static std::size_t first(std::size_t block) { return block * most_points; }
  std::size_t size(std::size_t block) const {
    return std::min(most_points, points_ - first(block));
  }

 private:
  std::size_t points_;
};

}  // namespace Kokkos::detail::checked

// Finds uses of values that nothing has written.
#pragma once

#include "tracer/region.hpp"

#include <cstdint>

namespace Kokkos::detail::tracer::unwritten {

// Uninitialised memory holds these words: a float's signalling NaN, and the upper half of a
// double's. Arithmetic changes such a NaN, and a copy does not.
inline constexpr std::uint32_t lower_word = 0x7FA25A5A;
inline constexpr std::uint32_t upper_word = 0x7FF25A5A;

// The 4 bytes around the address.
inline std::uint32_t word_at(Address at) {
  using Word [[gnu::may_alias]] = std::uint32_t;
  return *pointer_to<Word>(at & ~Address{3});
}

// A quick test, which two other words pass too.
inline bool has_pattern(Address at) {
  return (word_at(at) | (lower_word ^ upper_word)) == upper_word;
}

void poison(Region& region);

void check_read(Region& region, const Access& access);
void note_write(Region& region, const Access& access);

// Decides whether the strand has used what it read, or only copied it.
void settle();

}  // namespace Kokkos::detail::tracer::unwritten

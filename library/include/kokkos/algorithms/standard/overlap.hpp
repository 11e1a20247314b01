// Tells whether an algorithm's output shares elements with its input.
#pragma once

#include <kokkos/algorithms/standard/sequences.hpp>

#include <cstdint>
#include <type_traits>

namespace Kokkos::detail::standard {

// Where an output lies, seen from an input.
enum class Overlap : unsigned char {
  none,
  in_place,  // each element is its own counterpart
  earlier,   // it begins before the input, so going forwards reads each element before writing it
  later      // it begins after the input, so going backwards does
};

// The addresses of a sequence's elements.
struct Addresses {
  std::intptr_t first;
  Index step;  // in bytes
};

template <class T>
KOKKOS_FUNCTION Addresses addresses_of(T* pointer) {
  return {reinterpret_cast<std::intptr_t>(pointer), sizeof(T)};
}
template <class Elements>
KOKKOS_FUNCTION Addresses addresses_of(const ViewIterator<Elements>& iterator) {
  constexpr auto bytes = static_cast<Index>(sizeof(*iterator.address()));
  return {reinterpret_cast<std::intptr_t>(iterator.address()), iterator.stride() * bytes};
}

// Whether the two can be parts of one array, whose elements can be held elsewhere for a while.
template <class In, class Out>
concept MayOverlap = requires(const In& in, const Out& out) {
  standard::addresses_of(in);
  standard::addresses_of(out);
  requires std::is_same_v<SequenceElement<In>, SequenceElement<Out>>;
  requires std::is_move_constructible_v<SequenceElement<Out>>;
  requires std::is_move_assignable_v<SequenceElement<Out>>;
};

// Exact for equal strides, such as those of two columns. With different strides, ranges that
// interleave count as overlapping.
KOKKOS_INLINE_FUNCTION Overlap overlap_of(Addresses in, Addresses out, Index n) {
  const Index apart = out.first - in.first;
  if (n <= 0 || apart > (n - 1) * in.step || -apart > (n - 1) * out.step) return Overlap::none;
  if (apart == 0 && (n == 1 || in.step == out.step)) return Overlap::in_place;
  if (in.step == out.step && apart % in.step != 0) return Overlap::none;
  return apart < 0 || (apart == 0 && out.step < in.step) ? Overlap::earlier : Overlap::later;
}

template <class In, class Out>
KOKKOS_FUNCTION Overlap overlap([[maybe_unused]] const In& in, [[maybe_unused]] const Out& out,
                                [[maybe_unused]] Index n) {
  if constexpr (MayOverlap<In, Out>)
    return standard::overlap_of(standard::addresses_of(in), standard::addresses_of(out), n);
  else
    return Overlap::none;
}

KOKKOS_INLINE_FUNCTION bool is_shifted(Overlap overlap) {
  return overlap == Overlap::earlier || overlap == Overlap::later;
}

// Whether `out` points at one of the `n` elements from `in` on.
template <class In, class Out>
KOKKOS_FUNCTION bool begins_within([[maybe_unused]] const In& in, [[maybe_unused]] const Out& out,
                                   [[maybe_unused]] Index n) {
  if constexpr (MayOverlap<In, Out>) {
    const Addresses input = standard::addresses_of(in);
    const Index apart = standard::addresses_of(out).first - input.first;
    return input.step > 0 && apart >= 0 && apart % input.step == 0 && apart / input.step < n;
  } else {
    return false;
  }
}

}  // namespace Kokkos::detail::standard

// The steps that the algorithms are made of. `on` is an executor.
#pragma once

#include <kokkos/algorithms/standard/kernels.hpp>

namespace Kokkos::detail::standard {

// Returns `first`, once it is known that its View has `n` elements from there on.
template <class On, class Iterator>
KOKKOS_FUNCTION Iterator with_room([[maybe_unused]] const On& on, const Iterator& first,
                                   [[maybe_unused]] Index n) {
  if constexpr (requires { first.is_followed_by(n); })
    on.require(n == 0 || first.is_followed_by(n), "an algorithm's range does not fit its View.");
  return first;
}

template <class On, class Iterator>
KOKKOS_FUNCTION Index length_of(const On& on, const Iterator& first, const Iterator& last) {
  const Index n = last - first;
  on.require(n >= 0, "an algorithm's range ends before it begins.");
  with_room(on, first, n);
  return n;
}

// The length that the `_n` algorithms take: a negative one counts as 0.
template <class Size>
KOKKOS_FUNCTION Index counted(Size count) {
  const auto n = static_cast<Index>(count);
  return n > 0 ? n : 0;
}

template <class On, class Sequence>
KOKKOS_FUNCTION void evaluate_all(const On& on, Index n, const Sequence& sequence) {
  on.each(n, Evaluation<Sequence>{sequence});
}

// Returns the end of what it wrote.
template <class On, class Out, class Sequence>
KOKKOS_FUNCTION Out assign_all(const On& on, Index n, const Out& to, const Sequence& from) {
  on.each(n, Assignment<Out, Sequence>{with_room(on, to, n), from});
  return to + n;
}

// The index of the first true test, or `n`. A long range is searched in growing parts, so that an
// early answer costs little and a late one only a launch or two more.
template <class On, class Tests>
KOKKOS_FUNCTION Index first_true(const On& on, Index n, const Tests& tests) {
  constexpr Index first_part = Index{1} << 20;
  constexpr Index growth = 32;
  Index found = n;
  for (Index begin = 0; begin < n && found == n;) {
    const Index reach = begin == 0 ? first_part : begin * growth;
    const Index end = reach < n ? reach : n;
    found = on.reduce(begin, end, FirstTrue<Tests>{tests, n});
    begin = end;
  }
  return found;
}

// The join of the `n` elements as values of T, in any order. There is at least one.
template <class T, class On, class Sequence, class Operation>
KOKKOS_FUNCTION T join_all(const On& on, Index n, const Sequence& sequence,
                           const Operation& operation) {
  using Functor = Fold<T, Operation, Sequence>;
  return Functor::value_of(on.reduce(0, n, Functor{{operation}, sequence}));
}

// Writes the joins of the prefixes as values of T, and returns the end of what it wrote.
template <Includes Which, class T, class On, class Out, class From, class Operation, class Start>
KOKKOS_FUNCTION Out scan_all(const On& on, Index n, const Out& to, const From& from,
                             const Operation& operation, const Start& start) {
  using Functor = Prefixes<Which, T, Operation, From, Out, Start>;
  on.scan(n, Functor{{operation}, from, with_room(on, to, n), start});
  return to + n;
}

// Returns how many were kept.
template <class On, class From, class Keep, class Place>
KOKKOS_FUNCTION Index select_all(const On& on, Index n, const From& from, const Keep& keep,
                                 const Place& place) {
  return on.scan(n, Selection<From, Keep, Place>{from, keep, place});
}

}  // namespace Kokkos::detail::standard

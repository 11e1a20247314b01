// The steps that the algorithms are made of. `on` is an executor.
#pragma once

#include <kokkos/algorithms/standard/kernels.hpp>
#include <kokkos/algorithms/standard/overlap.hpp>

#include <type_traits>

namespace Kokkos::detail::standard {

// Returns `first`, once it is known that its View has `n` elements from there on.
template <class On, class Iterator>
KOKKOS_FUNCTION Iterator with_room(const On& on, const Iterator& first, Index n) {
  on.require(n <= standard::room_at(first), "an algorithm's range does not fit its View.");
  return first;
}

template <class On, class Iterator>
KOKKOS_FUNCTION Index length_of(const On& on, const Iterator& first, const Iterator& last) {
  const Index n = last - first;
  on.require(n >= 0, "an algorithm's range ends before it begins.");
  standard::with_room(on, first, n);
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
  on.each(n, Assignment<Out, Sequence>{standard::with_room(on, to, n), from});
  return to + n;
}

// As assign_all, where element i of `from` is computed from element i of each of the `inputs`. The
// output may overlap those: every element is read before it is overwritten.
template <class On, class Out, class Sequence, class... In>
KOKKOS_FUNCTION Out assign_from(const On& on, Index n, const Out& to, const Sequence& from,
                                [[maybe_unused]] const In&... inputs) {
  if constexpr ((MayOverlap<In, Out> || ...) &&
                requires { static_cast<SequenceElement<Out>>(from[0]); }) {
    const bool forwards = ((standard::overlap(inputs, to, n) == Overlap::earlier) || ...);
    const bool backwards = ((standard::overlap(inputs, to, n) == Overlap::later) || ...);
    if (forwards || backwards) {
      on.assign_overlapping(n, standard::with_room(on, to, n), from, forwards, backwards);
      return to + n;
    }
  }
  return standard::assign_all(on, n, to, from);
}

// For an algorithm that can work in place, but not on an output that is its input shifted. Copies
// such an input to the output, and returns where the input then is.
template <class On, class In, class Out>
KOKKOS_FUNCTION In unshifted([[maybe_unused]] const On& on, [[maybe_unused]] Index n,
                             const In& first, [[maybe_unused]] const Out& to) {
  if constexpr (MayOverlap<In, Out> && std::is_convertible_v<Out, In>) {
    if (is_shifted(standard::overlap(first, to, n)))
      return standard::assign_from(on, n, to, first, first) - n;
  } else {
    on.require(n <= 1 || !(standard::begins_within(first + 1, to, n - 1) ||
                           standard::begins_within(to + 1, first, n - 1)),
               "an algorithm's output overlaps its input, and is another kind of iterator.");
  }
  return first;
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
  on.scan(n, Functor{{operation}, from, standard::with_room(on, to, n), start});
  return to + n;
}

// Copies the elements that `keep` accepts, and returns the end of what it wrote. The output may run
// into the input from before, or begin where it does.
template <class On, class In, class Out, class Keep>
KOKKOS_FUNCTION Out select_into(const On& on, Index n, const In& first, const Out& to,
                                const Keep& keep) {
  on.require(n <= 1 || !standard::begins_within(first + 1, to, n - 1),
             "an algorithm's output begins within its input.");
  if constexpr (MayOverlap<In, Out> && std::is_default_constructible_v<SequenceElement<In>> &&
                std::is_copy_constructible_v<SequenceElement<In>>) {
    const Overlap found = standard::overlap(first, to, n);
    if (found == Overlap::earlier || found == Overlap::in_place) {
      const Index count = on.pack_in_place(n, to, first, keep);
      return standard::with_room(on, to, count) + count;
    }
  }
  const Index count = on.scan(n, Selection<In, Keep, Pack<Out>>{first, keep, {to}});
  return standard::with_room(on, to, count) + count;
}

}  // namespace Kokkos::detail::standard

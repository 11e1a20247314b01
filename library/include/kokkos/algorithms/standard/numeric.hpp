// Counts, reductions, scans and differences.
#pragma once

#include <kokkos/algorithms/standard/blocks.hpp>

namespace Kokkos::detail::standard {

// Reductions.

template <class On, class Sequence, class T, class Operation>
KOKKOS_FUNCTION T join_onto(const On& on, Index n, const Sequence& sequence, const T& start,
                            const Operation& join) {
  if (n == 0) return start;
  return static_cast<T>(join(start, standard::join_all<T>(on, n, sequence, join)));
}

template <class On, class In, class T = SequenceElement<In>, class Operation = Plus>
KOKKOS_FUNCTION T reduce(const On& on, const In& first, const In& last, const T& start = T(),
                         const Operation& join = {}) {
  return standard::join_onto(on, standard::length_of(on, first, last), first, start, join);
}

template <class On, class In, class T, class Operation, class Transform>
KOKKOS_FUNCTION T transform_reduce(const On& on, const In& first, const In& last, const T& start,
                                   const Operation& join, const Transform& transform) {
  return standard::join_onto(on, standard::length_of(on, first, last),
                             standard::mapped(transform, first), start, join);
}

template <class On, class A, class B, class T, class Operation, class Transform>
KOKKOS_FUNCTION T transform_reduce(const On& on, const A& first1, const A& last1, const B& first2,
                                   const T& start, const Operation& join,
                                   const Transform& transform) {
  const Index n = standard::length_of(on, first1, last1);
  return standard::join_onto(
      on, n, standard::mapped(transform, first1, standard::with_room(on, first2, n)), start, join);
}

template <class On, class A, class B, class T>
KOKKOS_FUNCTION T transform_reduce(const On& on, const A& first1, const A& last1, const B& first2,
                                   const T& start) {
  return standard::transform_reduce(on, first1, last1, first2, start, Plus{}, Times{});
}

template <class Predicate>
struct OneIf {
  template <class Element>
  KOKKOS_FUNCTION Index operator()(Element&& element) const {
    return predicate(element) ? 1 : 0;
  }

  Predicate predicate;
};

template <class On, class In, class Predicate>
KOKKOS_FUNCTION Index count_if(const On& on, const In& first, const In& last,
                               const Predicate& predicate) {
  return standard::transform_reduce(on, first, last, Index{0}, Plus{}, OneIf<Predicate>{predicate});
}

template <class On, class In, class T>
KOKKOS_FUNCTION Index count(const On& on, const In& first, const In& last, const T& value) {
  return standard::count_if(on, first, last, EqualTo<T>{value});
}

// Scans.

template <class On, class In, class Out, class T, class Operation = Plus>
KOKKOS_FUNCTION Out exclusive_scan(const On& on, const In& first, const In& last, const Out& to,
                                   const T& start, const Operation& join = {}) {
  const Index n = standard::length_of(on, first, last);
  return standard::scan_all<Includes::earlier, T>(on, n, to, standard::unshifted(on, n, first, to),
                                                  join, start);
}

template <class On, class In, class Out, class T, class Operation, class Transform>
KOKKOS_FUNCTION Out transform_exclusive_scan(const On& on, const In& first, const In& last,
                                             const Out& to, const T& start, const Operation& join,
                                             const Transform& transform) {
  const Index n = standard::length_of(on, first, last);
  return standard::scan_all<Includes::earlier, T>(
      on, n, to, standard::mapped(transform, standard::unshifted(on, n, first, to)), join, start);
}

// The type in which a scan joins: that of its initial value, if it has one.
template <class Start, class Otherwise>
using ScanType = std::conditional_t<std::is_same_v<Start, NoStart>, Otherwise, Start>;

template <class On, class In, class Out, class Operation = Plus, class Start = NoStart>
KOKKOS_FUNCTION Out inclusive_scan(const On& on, const In& first, const In& last, const Out& to,
                                   const Operation& join = {}, const Start& start = {}) {
  using T = ScanType<Start, SequenceElement<In>>;
  const Index n = standard::length_of(on, first, last);
  return standard::scan_all<Includes::own, T>(on, n, to, standard::unshifted(on, n, first, to),
                                              join, start);
}

// The destination gives the type, as a kernel's name may not depend on what a lambda returns.
template <class On, class In, class Out, class Operation, class Transform, class Start = NoStart>
KOKKOS_FUNCTION Out transform_inclusive_scan(const On& on, const In& first, const In& last,
                                             const Out& to, const Operation& join,
                                             const Transform& transform, const Start& start = {}) {
  using T = ScanType<Start, SequenceElement<Out>>;
  const Index n = standard::length_of(on, first, last);
  return standard::scan_all<Includes::own, T>(
      on, n, to, standard::mapped(transform, standard::unshifted(on, n, first, to)), join, start);
}

template <class On, class In, class Out, class Operation = Minus>
KOKKOS_FUNCTION Out adjacent_difference(const On& on, const In& first, const In& last,
                                        const Out& to, const Operation& subtract = {}) {
  const Index n = standard::length_of(on, first, last);
  if (n == 0) return to;
  // The first element goes last if the output begins later, as the others still read its place.
  const bool first_last = standard::overlap(first, to, n) == Overlap::later;
  if (!first_last) standard::assign_all(on, 1, to, first);
  const Out end = standard::assign_from(
      on, n - 1, to + 1, standard::mapped(subtract, first + 1, first), first + 1, first);
  if (first_last) standard::assign_all(on, 1, to, first);
  return end;
}

}  // namespace Kokkos::detail::standard

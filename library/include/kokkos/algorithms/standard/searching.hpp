// The algorithms that look for the first place where something holds.
#pragma once

#include <kokkos/algorithms/standard/blocks.hpp>

namespace Kokkos::detail::standard {

// Single elements.

template <class On, class In, class Predicate>
KOKKOS_FUNCTION In find_if(const On& on, const In& first, const In& last,
                           const Predicate& predicate) {
  return first + standard::first_true(on, standard::length_of(on, first, last),
                                      standard::mapped(predicate, first));
}

template <class On, class In, class Predicate>
KOKKOS_FUNCTION In find_if_not(const On& on, const In& first, const In& last,
                               const Predicate& predicate) {
  return standard::find_if(on, first, last, Not<Predicate>{predicate});
}

template <class On, class In, class T>
KOKKOS_FUNCTION In find(const On& on, const In& first, const In& last, const T& value) {
  return standard::find_if(on, first, last, EqualTo<T>{value});
}

template <class On, class In, class Predicate>
KOKKOS_FUNCTION bool any_of(const On& on, const In& first, const In& last,
                            const Predicate& predicate) {
  return standard::find_if(on, first, last, predicate) != last;
}

template <class On, class In, class Predicate>
KOKKOS_FUNCTION bool none_of(const On& on, const In& first, const In& last,
                             const Predicate& predicate) {
  return standard::find_if(on, first, last, predicate) == last;
}

template <class On, class In, class Predicate>
KOKKOS_FUNCTION bool all_of(const On& on, const In& first, const In& last,
                            const Predicate& predicate) {
  return standard::find_if_not(on, first, last, predicate) == last;
}

template <class On, class In, class Predicate>
KOKKOS_FUNCTION In partition_point(const On& on, const In& first, const In& last,
                                   const Predicate& predicate) {
  return standard::find_if_not(on, first, last, predicate);
}

template <class On, class In, class Predicate>
KOKKOS_FUNCTION bool is_partitioned(const On& on, const In& first, const In& last,
                                    const Predicate& predicate) {
  return standard::none_of(on, standard::find_if_not(on, first, last, predicate), last, predicate);
}

// Neighbours.

template <class On, class In, class Predicate = Equal>
KOKKOS_FUNCTION In adjacent_find(const On& on, const In& first, const In& last,
                                 const Predicate& predicate = {}) {
  const Index pairs = standard::length_of(on, first, last) - 1;
  if (pairs <= 0) return last;
  const Index found =
      standard::first_true(on, pairs, standard::mapped(predicate, first, first + 1));
  return found == pairs ? last : first + found;
}

template <class On, class In, class Compare = Less>
KOKKOS_FUNCTION In is_sorted_until(const On& on, const In& first, const In& last,
                                   const Compare& less = {}) {
  const In descent = standard::adjacent_find(on, first, last, Flipped<Compare>{less});
  return descent == last ? last : descent + 1;
}

template <class On, class In, class Compare = Less>
KOKKOS_FUNCTION bool is_sorted(const On& on, const In& first, const In& last,
                               const Compare& less = {}) {
  return standard::is_sorted_until(on, first, last, less) == last;
}

// Two ranges side by side.

template <class On, class A, class B>
KOKKOS_FUNCTION Index common_length(const On& on, const A& first1, const A& last1, const B& first2,
                                    const B& last2) {
  const Index n1 = standard::length_of(on, first1, last1);
  const Index n2 = standard::length_of(on, first2, last2);
  return n1 < n2 ? n1 : n2;
}

template <class On, class A, class B, class Predicate = Equal>
KOKKOS_FUNCTION pair<A, B> mismatch(const On& on, const A& first1, const A& last1, const B& first2,
                                    const B& last2, const Predicate& same = {}) {
  const Index n = standard::common_length(on, first1, last1, first2, last2);
  const Index found =
      standard::first_true(on, n, standard::mapped(Not<Predicate>{same}, first1, first2));
  return {first1 + found, first2 + found};
}

template <class On, class A, class B, class Predicate = Equal>
KOKKOS_FUNCTION bool equal(const On& on, const A& first1, const A& last1, const B& first2,
                           const B& last2, const Predicate& same = {}) {
  return standard::length_of(on, first1, last1) == standard::length_of(on, first2, last2) &&
         standard::mismatch(on, first1, last1, first2, last2, same).first == last1;
}

template <class On, class A, class B, class Predicate = Equal>
  requires(!std::is_same_v<B, Predicate>)
KOKKOS_FUNCTION bool equal(const On& on, const A& first1, const A& last1, const B& first2,
                           const Predicate& same = {}) {
  return standard::equal(on, first1, last1, first2, first2 + (last1 - first1), same);
}

// Whether neither of two elements is less than the other.
template <class Compare>
struct Equivalent {
  template <class A, class B>
  KOKKOS_FUNCTION bool operator()(A&& a, B&& b) const {
    return !less(a, b) && !less(b, a);
  }

  Compare less;
};

template <class On, class A, class B, class Compare = Less>
KOKKOS_FUNCTION bool lexicographical_compare(const On& on, const A& first1, const A& last1,
                                             const B& first2, const B& last2,
                                             const Compare& less = {}) {
  const pair<A, B> at =
      standard::mismatch(on, first1, last1, first2, last2, Equivalent<Compare>{less});
  if (at.first == last1 || at.second == last2) return at.second != last2;
  // The caller may not reach the elements, so the one comparison that decides is a search too.
  return standard::first_true(on, 1, standard::mapped(less, at.first, at.second)) == 0;
}

// One range within another.

// Element i says whether the pattern stands at place i of the text.
template <class Text, class Pattern, class Predicate>
struct Occurrences {
  KOKKOS_FUNCTION bool operator[](Index i) const {
    for (Index k = 0; k < length; ++k)
      if (!same(text[i + k], pattern[k])) return false;
    return true;
  }

  Text text;
  Pattern pattern;
  Index length;
  Predicate same;
};

template <class On, class In, class Pattern, class Predicate = Equal>
KOKKOS_FUNCTION In search(const On& on, const In& first, const In& last, const Pattern& pattern,
                          const Pattern& pattern_end, const Predicate& same = {}) {
  const Index length = standard::length_of(on, pattern, pattern_end);
  const Index places = standard::length_of(on, first, last) - length + 1;
  if (length == 0) return first;
  const Index found = standard::first_true(
      on, places, Occurrences<In, Pattern, Predicate>{first, pattern, length, same});
  return found == places ? last : first + found;
}

template <class On, class In, class Pattern, class Predicate = Equal>
KOKKOS_FUNCTION In find_end(const On& on, const In& first, const In& last, const Pattern& pattern,
                            const Pattern& pattern_end, const Predicate& same = {}) {
  using Backwards = Occurrences<Reversed<In>, Reversed<Pattern>, Predicate>;
  const Index length = standard::length_of(on, pattern, pattern_end);
  const Index places = standard::length_of(on, first, last) - length + 1;
  if (length == 0) return last;
  const Index found =
      standard::first_true(on, places, Backwards{{last}, {pattern_end}, length, same});
  return found == places ? last : last - (found + length);
}

// Element i says whether a run of `length` matches begins at i. Places within a run are passed
// over, which keeps the work linear.
template <class Matches>
struct LongRuns {
  KOKKOS_FUNCTION bool operator[](Index i) const {
    if (i > 0 && matches[i - 1]) return false;
    for (Index k = 0; k < length; ++k)
      if (!matches[i + k]) return false;
    return true;
  }

  Matches matches;
  Index length;
};

template <class On, class In, class Size, class T, class Predicate = Equal>
KOKKOS_FUNCTION In search_n(const On& on, const In& first, const In& last, Size count,
                            const T& value, const Predicate& same = {}) {
  const Index length = standard::counted(count);
  const Index places = standard::length_of(on, first, last) - length + 1;
  if (length == 0) return first;
  auto matches = standard::mapped(same, first, Repeated<T>{value});
  const Index found =
      standard::first_true(on, places, LongRuns<decltype(matches)>{matches, length});
  return found == places ? last : first + found;
}

template <class Set, class Predicate>
struct AnyOfSet {
  template <class Element>
  KOKKOS_FUNCTION bool operator()(Element&& element) const {
    for (Index k = 0; k < length; ++k)
      if (same(element, set[k])) return true;
    return false;
  }

  Set set;
  Index length;
  Predicate same;
};

template <class On, class In, class Set, class Predicate = Equal>
KOKKOS_FUNCTION In find_first_of(const On& on, const In& first, const In& last, const Set& set,
                                 const Set& set_end, const Predicate& same = {}) {
  return standard::find_if(
      on, first, last, AnyOfSet<Set, Predicate>{set, standard::length_of(on, set, set_end), same});
}

}  // namespace Kokkos::detail::standard

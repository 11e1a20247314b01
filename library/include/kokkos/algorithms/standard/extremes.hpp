// min_element, max_element and minmax_element.
#pragma once

#include <kokkos/algorithms/standard/blocks.hpp>

namespace Kokkos::detail::standard {

template <class T>
struct Located {
  T value;
  Index at;
};

template <class T>
struct Extremes {
  Located<T> least, greatest;
};

// Makes a Located, or Extremes, of one element.
template <class T>
struct Locate {
  KOKKOS_FUNCTION Located<T> operator()(const T& value, Index at) const { return {value, at}; }
};
template <class T>
struct LocateTwice {
  KOKKOS_FUNCTION Extremes<T> operator()(const T& value, Index at) const {
    return {{value, at}, {value, at}};
  }
};

// Picks the lesser. Places break ties, so the order of the joins does not matter.
template <class Compare>
struct Lesser {
  template <class T>
  KOKKOS_FUNCTION bool precedes(const Located<T>& a, const Located<T>& b) const {
    return a.at < b.at ? !less(b.value, a.value) : static_cast<bool>(less(a.value, b.value));
  }

  template <class T>
  KOKKOS_FUNCTION Located<T> operator()(const Located<T>& a, const Located<T>& b) const {
    return precedes(a, b) ? a : b;
  }
  template <class T>
  KOKKOS_FUNCTION Extremes<T> operator()(const Extremes<T>& a, const Extremes<T>& b) const {
    return {(*this)(a.least, b.least), precedes(a.greatest, b.greatest) ? b.greatest : a.greatest};
  }

  Compare less;
};

template <class On, class In, class Compare = Less>
KOKKOS_FUNCTION In min_element(const On& on, const In& first, const In& last,
                               const Compare& less = {}) {
  using T = SequenceElement<In>;
  const Index n = standard::length_of(on, first, last);
  if (n == 0) return last;
  return first + standard::join_all<Located<T>>(
                     on, n, standard::mapped(Locate<T>{}, first, Indices{}), Lesser<Compare>{less})
                     .at;
}

template <class On, class In, class Compare = Less>
KOKKOS_FUNCTION In max_element(const On& on, const In& first, const In& last,
                               const Compare& less = {}) {
  return standard::min_element(on, first, last, Flipped<Compare>{less});
}

// The first of the least elements, and the last of the greatest.
template <class On, class In, class Compare = Less>
KOKKOS_FUNCTION pair<In, In> minmax_element(const On& on, const In& first, const In& last,
                                            const Compare& less = {}) {
  using T = SequenceElement<In>;
  const Index n = standard::length_of(on, first, last);
  if (n == 0) return {first, first};
  const auto found = standard::join_all<Extremes<T>>(
      on, n, standard::mapped(LocateTwice<T>{}, first, Indices{}), Lesser<Compare>{less});
  return {first + found.least.at, first + found.greatest.at};
}

}  // namespace Kokkos::detail::standard

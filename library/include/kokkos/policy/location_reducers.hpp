// The built-in reducers that find where something is. Among equal values they choose by location,
// so that the answer does not depend on how the work was divided.
#pragma once

#include <kokkos/policy/reducers.hpp>

#include <type_traits>

namespace Kokkos {

template <class Scalar, class Index>
struct ValLocScalar {
  Scalar val;
  Index loc;
};

template <class Scalar, class Index>
struct MinMaxLocScalar {
  Scalar min_val, max_val;
  Index min_loc, max_loc;
};

template <class Index>
struct FirstLocScalar {
  Index min_loc_true;
};

template <class Index>
struct LastLocScalar {
  Index max_loc_true;
};

namespace detail {

enum class Seek { least, most };

template <Seek Wanted, class T>
KOKKOS_FUNCTION constexpr T worst() {
  if constexpr (Wanted == Seek::least)
    return reduction_identity<T>::min();
  else
    return reduction_identity<T>::max();
}

template <Seek Wanted, class T>
KOKKOS_FUNCTION constexpr bool beats(const T& challenger, const T& holder) {
  if constexpr (Wanted == Seek::least)
    return challenger < holder;
  else
    return challenger > holder;
}

// The search for one extreme value and, among equals, for one extreme location.
template <Seek Value, Seek Location>
struct Extreme {
  template <class Scalar, class Index>
  KOKKOS_FUNCTION static void init(Scalar& value, Index& location) {
    value = worst<Value, Scalar>();
    location = worst<Location, Index>();
  }

  template <class Scalar, class Index>
  KOKKOS_FUNCTION static void join(Scalar& value, Index& location, const Scalar& other_value,
                                   const Index& other_location) {
    if (detail::beats<Value>(other_value, value)) {
      value = other_value;
      location = other_location;
    } else if constexpr (requires {
                           other_location < location;
                           other_value == value;
                         }) {
      // A location may be any type, such as three indices. One with no order keeps the earlier
      // part's.
      if (other_value == value && detail::beats<Location>(other_location, location))
        location = other_location;
    }
  }
};

template <class Scalar, class Index>
KOKKOS_FUNCTION void keep_nan_at(Scalar& value, Index& location, const Scalar& other_value,
                                 const Index& other_location) {
  if (!detail::brings_nan(value, other_value)) return;
  value = other_value;
  location = other_location;
}

template <class Derived, class Scalar, class Index, class Space, Seek Value>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): reducers inherit the constructors
struct OneExtreme
    : ReducerBase<Derived, ValLocScalar<std::remove_cv_t<Scalar>, std::remove_cv_t<Index>>, Space> {
  using OneExtreme::ReducerBase::ReducerBase;
  using typename OneExtreme::ReducerBase::value_type;

  KOKKOS_FUNCTION void init(value_type& value) const {
    Extreme<Value, Seek::least>::init(value.val, value.loc);
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    Extreme<Value, Seek::least>::join(into.val, into.loc, from.val, from.loc);
  }
  KOKKOS_FUNCTION static void keep_nan(value_type& into, const value_type& from) {
    detail::keep_nan_at(into.val, into.loc, from.val, from.loc);
  }
};

template <class Derived, class Scalar, class Index, class Space, Seek LocationOfMost>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): reducers inherit the constructors
struct BothExtremes
    : ReducerBase<Derived, MinMaxLocScalar<std::remove_cv_t<Scalar>, std::remove_cv_t<Index>>,
                  Space> {
  using BothExtremes::ReducerBase::ReducerBase;
  using typename BothExtremes::ReducerBase::value_type;

  KOKKOS_FUNCTION void init(value_type& value) const {
    Extreme<Seek::least, Seek::least>::init(value.min_val, value.min_loc);
    Extreme<Seek::most, LocationOfMost>::init(value.max_val, value.max_loc);
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    Extreme<Seek::least, Seek::least>::join(into.min_val, into.min_loc, from.min_val, from.min_loc);
    Extreme<Seek::most, LocationOfMost>::join(into.max_val, into.max_loc, from.max_val,
                                              from.max_loc);
  }
  KOKKOS_FUNCTION static void keep_nan(value_type& into, const value_type& from) {
    detail::keep_nan_at(into.min_val, into.min_loc, from.min_val, from.min_loc);
    detail::keep_nan_at(into.max_val, into.max_loc, from.max_val, from.max_loc);
  }
};

}  // namespace detail

#define KOKKOSCTL_LOCATION_REDUCER(NAME, BASE, SEEK, VALUE)                                  \
  template <class Scalar, class Index, class Space = HostSpace>                              \
  struct NAME                                                                                \
      : detail::BASE<NAME<Scalar, Index, Space>, Scalar, Index, Space, detail::Seek::SEEK> { \
    using NAME::BASE::BASE;                                                                  \
  };                                                                                         \
  KOKKOSCTL_REDUCER_GUIDES(NAME, (class Scalar, class Index), (Scalar, Index), VALUE<Scalar, Index>)

// Reducers of an extreme value and its location. Among equal values the least location wins, except
// for the maximum of MinMaxFirstLastLoc, where the greatest does.
KOKKOSCTL_LOCATION_REDUCER(MinLoc, OneExtreme, least, ValLocScalar)
KOKKOSCTL_LOCATION_REDUCER(MaxLoc, OneExtreme, most, ValLocScalar)
KOKKOSCTL_LOCATION_REDUCER(MinFirstLoc, OneExtreme, least, ValLocScalar)
KOKKOSCTL_LOCATION_REDUCER(MaxFirstLoc, OneExtreme, most, ValLocScalar)
KOKKOSCTL_LOCATION_REDUCER(MinMaxLoc, BothExtremes, least, MinMaxLocScalar)
KOKKOSCTL_LOCATION_REDUCER(MinMaxFirstLastLoc, BothExtremes, most, MinMaxLocScalar)

#undef KOKKOSCTL_LOCATION_REDUCER

// The least location that the functor recorded.
template <class Index, class Space = HostSpace>
struct FirstLoc
    : detail::ReducerBase<FirstLoc<Index, Space>, FirstLocScalar<std::remove_cv_t<Index>>, Space> {
  using FirstLoc::ReducerBase::ReducerBase;
  using typename FirstLoc::ReducerBase::value_type;

  KOKKOS_FUNCTION void init(value_type& value) const {
    value.min_loc_true = reduction_identity<std::remove_cv_t<Index>>::min();
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    if (from.min_loc_true < into.min_loc_true) into = from;
  }
};
KOKKOSCTL_REDUCER_GUIDES(FirstLoc, (class Index), (Index), FirstLocScalar<Index>)

// The greatest location that the functor recorded.
template <class Index, class Space = HostSpace>
struct LastLoc
    : detail::ReducerBase<LastLoc<Index, Space>, LastLocScalar<std::remove_cv_t<Index>>, Space> {
  using LastLoc::ReducerBase::ReducerBase;
  using typename LastLoc::ReducerBase::value_type;

  KOKKOS_FUNCTION void init(value_type& value) const {
    value.max_loc_true = reduction_identity<std::remove_cv_t<Index>>::max();
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    if (from.max_loc_true > into.max_loc_true) into = from;
  }
};
KOKKOSCTL_REDUCER_GUIDES(LastLoc, (class Index), (Index), LastLocScalar<Index>)

}  // namespace Kokkos

// The reducers that find an extreme by a comparator of the program's, and those that find where a
// sequence is partitioned.
#pragma once

#include <kokkos/policy/location_reducers.hpp>

#include <type_traits>

namespace Kokkos {

template <class Index>
struct StdIsPartScalar {
  Index max_loc_true, min_loc_false;
};

template <class Index>
struct StdPartPointScalar {
  Index min_loc_false;
};

namespace detail {

template <class Derived, class Value, class Less, class Space>
class ComparingReducer : public ReducerBase<Derived, Value, Space> {
 public:
  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility): reducers inherit these
  KOKKOS_FUNCTION ComparingReducer(Value& variable, const Less& less)
      : ComparingReducer::ReducerBase(variable), less_(less) {}
  template <class... Arguments>
  KOKKOS_FUNCTION ComparingReducer(const View<Arguments...>& view, const Less& less)
      : ComparingReducer::ReducerBase(view), less_(less) {}
  // NOLINTEND(bugprone-crtp-constructor-accessibility)

 protected:
  // No value is the worst under every comparator, so the location tells that none was seen yet.
  template <Seek Wanted, Seek Location, class Scalar, class Index>
  KOKKOS_FUNCTION void take(Scalar& value, Index& location, const Scalar& other_value,
                            const Index& other_location) const {
    const Index none = worst<Location, Index>();
    if (other_location == none) return;
    const auto beats = [&](const Scalar& challenger, const Scalar& holder) {
      return Wanted == Seek::least ? less_(challenger, holder) : less_(holder, challenger);
    };
    if (location == none || beats(other_value, value) ||
        (!beats(value, other_value) && detail::beats<Location>(other_location, location))) {
      value = other_value;
      location = other_location;
    }
  }

 private:
  Less less_;
};

template <class Derived, class Scalar, class Index, class Less, class Space, Seek Wanted>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): reducers inherit the constructors
struct OneComparedExtreme : ComparingReducer<Derived, ValLocScalar<Scalar, Index>, Less, Space> {
  using OneComparedExtreme::ComparingReducer::ComparingReducer;
  using value_type = ValLocScalar<Scalar, Index>;

  KOKKOS_FUNCTION void init(value_type& value) const {
    Extreme<Wanted, Seek::least>::init(value.val, value.loc);
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    this->template take<Wanted, Seek::least>(into.val, into.loc, from.val, from.loc);
  }
};

template <class Derived, class Scalar, class Index, class Less, class Space, Seek LocationOfMost>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): reducers inherit the constructors
struct BothComparedExtremes
    : ComparingReducer<Derived, MinMaxLocScalar<Scalar, Index>, Less, Space> {
  using BothComparedExtremes::ComparingReducer::ComparingReducer;
  using value_type = MinMaxLocScalar<Scalar, Index>;

  KOKKOS_FUNCTION void init(value_type& value) const {
    Extreme<Seek::least, Seek::least>::init(value.min_val, value.min_loc);
    Extreme<Seek::most, LocationOfMost>::init(value.max_val, value.max_loc);
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    this->template take<Seek::least, Seek::least>(into.min_val, into.min_loc, from.min_val,
                                                  from.min_loc);
    this->template take<Seek::most, LocationOfMost>(into.max_val, into.max_loc, from.max_val,
                                                    from.max_loc);
  }
};

}  // namespace detail

#define KOKKOSCTL_COMPARING_REDUCER(NAME, BASE, SEEK, VALUE)                             \
  template <class Scalar, class Index, class Less, class Space = HostSpace>              \
  struct NAME : detail::BASE<NAME<Scalar, Index, Less, Space>, std::remove_cv_t<Scalar>, \
                             std::remove_cv_t<Index>, Less, Space, detail::Seek::SEEK> { \
    using NAME::BASE::BASE;                                                              \
  };                                                                                     \
  template <class Scalar, class Index, class Less>                                       \
  KOKKOS_DEDUCTION_GUIDE NAME(VALUE<Scalar, Index>&, Less) -> NAME<Scalar, Index, Less>; \
  template <class Scalar, class Index, class Less, class... Properties>                  \
  KOKKOS_DEDUCTION_GUIDE NAME(const View<VALUE<Scalar, Index>, Properties...>&, Less)    \
      -> NAME<Scalar, Index, Less,                                                       \
              typename ViewTraits<VALUE<Scalar, Index>, Properties...>::memory_space>;

// As MinFirstLoc, MaxFirstLoc and MinMaxFirstLastLoc, in the order of a second argument that stands
// for `<`. The functor passes each candidate to the reducer's join.
KOKKOSCTL_COMPARING_REDUCER(MinFirstLocCustomComparator, OneComparedExtreme, least, ValLocScalar)
KOKKOSCTL_COMPARING_REDUCER(MaxFirstLocCustomComparator, OneComparedExtreme, most, ValLocScalar)
KOKKOSCTL_COMPARING_REDUCER(MinMaxFirstLastLocCustomComparator, BothComparedExtremes, most,
                            MinMaxLocScalar)

#undef KOKKOSCTL_COMPARING_REDUCER

// The last location that the functor recorded as true, and the first that it recorded as false.
template <class Index, class Space = HostSpace>
struct StdIsPartitioned : detail::ReducerBase<StdIsPartitioned<Index, Space>,
                                              StdIsPartScalar<std::remove_cv_t<Index>>, Space> {
  using StdIsPartitioned::ReducerBase::ReducerBase;
  using typename StdIsPartitioned::ReducerBase::value_type;

  KOKKOS_FUNCTION void init(value_type& value) const {
    using Identity = reduction_identity<std::remove_cv_t<Index>>;
    value = {Identity::max(), Identity::min()};
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    if (from.max_loc_true > into.max_loc_true) into.max_loc_true = from.max_loc_true;
    if (from.min_loc_false < into.min_loc_false) into.min_loc_false = from.min_loc_false;
  }
};
KOKKOSCTL_REDUCER_GUIDES(StdIsPartitioned, (class Index), (Index), StdIsPartScalar<Index>)

// The first location that the functor recorded as false.
template <class Index, class Space = HostSpace>
struct StdPartitionPoint : detail::ReducerBase<StdPartitionPoint<Index, Space>,
                                               StdPartPointScalar<std::remove_cv_t<Index>>, Space> {
  using StdPartitionPoint::ReducerBase::ReducerBase;
  using typename StdPartitionPoint::ReducerBase::value_type;

  KOKKOS_FUNCTION void init(value_type& value) const {
    value = {reduction_identity<std::remove_cv_t<Index>>::min()};
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    if (from.min_loc_false < into.min_loc_false) into = from;
  }
};
KOKKOSCTL_REDUCER_GUIDES(StdPartitionPoint, (class Index), (Index), StdPartPointScalar<Index>)

}  // namespace Kokkos

// The forms in which an algorithm takes Views, and how each becomes a call on iterators.
#pragma once

#include <kokkos/algorithms/standard/executors.hpp>

#include <type_traits>

namespace Kokkos::detail::standard {

// An argument as the algorithms take it: an array or a function becomes a pointer.
template <class Argument>
using Decayed = const std::decay_t<const Argument>&;

// A View after the first stands for its beginning, unless it is a value for a View of Views.
template <class First, class Argument>
KOKKOS_FUNCTION decltype(auto) start_or_value(const Argument& argument) {
  if constexpr (is_view_v<Argument> &&
                !std::is_same_v<Argument, typename First::non_const_value_type>)
    return Experimental::begin(argument);
  else
    return (argument);
}

// (view, ...) is (begin, end, ...).
struct OneRange {
  template <class Algorithm, class On, class First, class... Rest>
  KOKKOS_FUNCTION static auto call(const On& on, const First& view, const Rest&... rest) {
    return Algorithm::call(on, Experimental::begin(view), Experimental::end(view),
                           standard::start_or_value<First>(rest)...);
  }
};

// (view, other, ...) is (begin, end, other's begin, other's end, ...).
struct TwoRanges {
  template <class Algorithm, class On, class First, class Second, class... Rest>
  KOKKOS_FUNCTION static auto call(const On& on, const First& view, const Second& other,
                                   const Rest&... rest) {
    return OneRange::call<Algorithm>(on, view, Experimental::begin(other), Experimental::end(other),
                                     rest...);
  }
};

// (view, count, ...) is (begin, count, ...).
struct Counted {
  template <class Algorithm, class On, class First, class... Rest>
  KOKKOS_FUNCTION static auto call(const On& on, const First& view, const Rest&... rest) {
    return Algorithm::call(on, Experimental::begin(view), standard::start_or_value<First>(rest)...);
  }
};

// (view, other) is (begin, end, other's end).
struct Backward {
  template <class Algorithm, class On, class First, class Second>
  KOKKOS_FUNCTION static auto call(const On& on, const First& view, const Second& other) {
    return OneRange::call<Algorithm>(on, view, Experimental::end(other));
  }
};

// (view, n, ...) is (begin, begin + n, end, ...).
struct Pivoted {
  template <class Algorithm, class On, class First, class Size, class... Rest>
  KOKKOS_FUNCTION static auto call(const On& on, const First& view, Size n, const Rest&... rest) {
    const auto first = Experimental::begin(view);
    return Algorithm::call(on, first, first + static_cast<Index>(n), Experimental::end(view),
                           standard::start_or_value<First>(rest)...);
  }
};

template <class Algorithm, class Form, class On, class First, class... Rest>
KOKKOS_FUNCTION auto run(const On& on, const First& first, const Rest&... rest) {
  if constexpr (is_view_v<First>)
    return Form::template call<Algorithm>(on, first, rest...);
  else
    return Algorithm::call(on, first, rest...);
}

// False for a View or an iterator whose elements `Space` cannot reach.
template <class Space, class Argument>
inline constexpr bool can_reach = true;
template <class Space, class... Arguments>
inline constexpr bool can_reach<Space, View<Arguments...>> =
    SpaceAccessibility<Space, typename View<Arguments...>::memory_space>::accessible;
template <class Space, class Elements>
inline constexpr bool can_reach<Space, ViewIterator<Elements>> = can_reach<Space, Elements>;

template <class Algorithm, class Form, class Space, class... Arguments>
auto run_on_space(Label label, const Space& space, const Arguments&... arguments) {
  static_assert((can_reach<Space, Arguments> && ...),
                "This execution space cannot reach a View's memory. Pass the View's own execution "
                "space, or a mirror.");
  const hooks::LibraryCall reported(label, space.instance_ref());
  return standard::run<Algorithm, Form>(OnSpace<Space>(label, space), arguments...);
}

}  // namespace Kokkos::detail::standard

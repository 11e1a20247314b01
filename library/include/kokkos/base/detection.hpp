// The detection idiom of the Library Fundamentals TS: whether Op<Arguments...> names a type.
#pragma once

#include <type_traits>

namespace Kokkos {

// What detected_t gives if the detection fails.
struct nonesuch {
  nonesuch(nonesuch&&) = delete;
  ~nonesuch() = delete;
};

namespace detail {

template <class Default, template <class...> class Op, class... Arguments>
struct Detection {
  using value_t = std::false_type;
  using type = Default;
};

template <class Default, template <class...> class Op, class... Arguments>
  requires requires { typename Op<Arguments...>; }
struct Detection<Default, Op, Arguments...> {
  using value_t = std::true_type;
  using type = Op<Arguments...>;
};

}  // namespace detail

template <class Default, template <class...> class Op, class... Arguments>
using detected_or = detail::Detection<Default, Op, Arguments...>;

template <class Default, template <class...> class Op, class... Arguments>
using detected_or_t = typename detected_or<Default, Op, Arguments...>::type;

template <template <class...> class Op, class... Arguments>
using detected_t = detected_or_t<nonesuch, Op, Arguments...>;

template <template <class...> class Op, class... Arguments>
using is_detected = typename detected_or<nonesuch, Op, Arguments...>::value_t;

template <class Expected, template <class...> class Op, class... Arguments>
using is_detected_exact = std::is_same<Expected, detected_t<Op, Arguments...>>;

template <class To, template <class...> class Op, class... Arguments>
using is_detected_convertible = std::is_convertible<detected_t<Op, Arguments...>, To>;

template <template <class...> class Op, class... Arguments>
inline constexpr bool is_detected_v = is_detected<Op, Arguments...>::value;

template <class Expected, template <class...> class Op, class... Arguments>
inline constexpr bool is_detected_exact_v = std::is_same_v<Expected, detected_t<Op, Arguments...>>;

template <class To, template <class...> class Op, class... Arguments>
inline constexpr bool is_detected_convertible_v =
    is_detected_convertible<To, Op, Arguments...>::value;

}  // namespace Kokkos

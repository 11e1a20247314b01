// Works out what a reduction or scan accumulates, and whose operations it uses.
#pragma once

#include <kokkos/parallel/call.hpp>
#include <kokkos/policy/results.hpp>

#include <type_traits>

namespace Kokkos::detail {

// Picks the accumulator's type out of the one operator() that has the right form.
template <bool Scan, class... Tag>
struct Signature {
  template <class Return, class Functor, class At, class T>
    requires(!Scan)
  static T accumulator(Return (Functor::*)(Tag..., At, T&) const);
  template <class Return, class Functor, class At, class T, class Final>
    requires Scan
  static T accumulator(Return (Functor::*)(Tag..., At, T&, Final) const);
};

// The functor's own word on its value type, for calls with no result to take it from; else void.
template <bool Scan, class Functor, class Tag>
constexpr auto declared_value() {
  if constexpr (requires { typename Functor::value_type; }) {
    return std::type_identity<typename Functor::value_type>{};
  } else if constexpr (is_opaque<Functor>) {
    return std::type_identity<void>{};
  } else if constexpr (std::is_void_v<Tag>) {
    if constexpr (requires { Signature<Scan>::accumulator(&Functor::operator()); })
      return std::type_identity<decltype(Signature<Scan>::accumulator(&Functor::operator()))>{};
    else
      return std::type_identity<void>{};
  } else if constexpr (requires { Signature<Scan, Tag>::accumulator(&Functor::operator()); }) {
    return std::type_identity<decltype(Signature<Scan, Tag>::accumulator(&Functor::operator()))>{};
  } else if constexpr (requires {
                         Signature<Scan, const Tag&>::accumulator(&Functor::operator());
                       }) {
    return std::type_identity<decltype(Signature<Scan, const Tag&>::accumulator(
        &Functor::operator()))>{};
  } else {
    return std::type_identity<void>{};
  }
}
template <bool Scan, class Functor, class Tag>
using DeclaredValue = typename decltype(declared_value<Scan, Functor, Tag>())::type;

// Whether the functor takes an accumulator by copy or as const, and so cannot add to it. It then
// accepts a temporary in that place. The braces keep a generic functor out of the question.
template <class Leading, class... Rest>
struct ByCopy;
template <class... Leading, class... Rest>
struct ByCopy<TypeList<Leading...>, Rest...> {
  template <class Functor, class... Passed>
  static auto probe(int)
      -> decltype(static_cast<void>(std::declval<const Functor&>()(std::declval<Leading>()...,
                                                                   {std::declval<Passed>()}...)),
                  std::true_type{});
  template <class...>
  static std::false_type probe(long);

  // An overload for another policy might take an integer there as an index.
  template <class Functor, std::size_t Place, class Taken, std::size_t... N>
  static constexpr bool at(std::index_sequence<N...>) {
    using Value = std::remove_reference_t<Taken>;
    if constexpr (is_opaque<Functor> || !std::is_reference_v<Taken> ||
                  (std::is_integral_v<Value> && !requires { &Functor::operator(); }))
      return false;
    else
      return decltype(probe<Functor, std::conditional_t<N == Place, Value, Rest>...>(0))::value;
  }

  template <class Functor, std::size_t... N>
  static constexpr bool anywhere(std::index_sequence<N...> places) {
    return (at<Functor, N, Rest>(places) || ...);
  }

  template <class Functor>
  static constexpr bool in = anywhere<Functor>(std::index_sequence_for<Rest...>{});
};

template <class Bound>
inline constexpr bool binds_a_copy = false;
template <class Policy, class Functor, std::size_t Accumulators, class... Rest>
inline constexpr bool binds_a_copy<Binding<Policy, Functor, Accumulators, Rest...>> =
    ByCopy<typename Binding<Policy, Functor, Accumulators, Rest...>::Leading,
           Rest...>::template in<Functor>;

template <class Functor>
concept ReducesArray = std::is_unbounded_array_v<typename Functor::value_type>;

// The operations on `Value` where no reducer gives them. All plain sums of a type share one
// ReduceOps, and so one copy of the code that joins their values.
template <class Policy, class Functor, class Value>
struct FunctorOps {
  using Own = Tagged<Policy, ReduceOps, Value, Functor>;
  static constexpr bool plain = Own::is_plain_sum && !Own::is_array;
  using type = std::conditional_t<plain, ReduceOps<Value, PlainSum<Value>>, Own>;
  using Reducer = std::conditional_t<plain, PlainSum<Value>, FunctorItself>;
};

// Describes and checks where a kernel's value is to go.
template <class Ops>
Results results_of(const Ops& ops, const Destination* to, std::size_t count, Backend backend,
                   Label label) {
  const Results results{to, count, ops.count(), ops.count() * sizeof(typename Ops::value_type)};
  check_results(results, backend, label);
  return results;
}

}  // namespace Kokkos::detail

// The built-in reducers of plain values. Those that track a location are in location_reducers.hpp.
#pragma once

#include <kokkos/base/reduction_identity.hpp>
#include <kokkos/policy/reduce_ops.hpp>
#include <kokkos/view/view.hpp>

#include <type_traits>

namespace Kokkos {
namespace detail {

// Whether `from` is NaN and `into` is not. A comparison cannot tell, as NaN loses every one.
template <class T>
KOKKOS_FUNCTION constexpr bool brings_nan([[maybe_unused]] const T& into,
                                          [[maybe_unused]] const T& from) {
  if constexpr (!std::is_integral_v<T> && requires { static_cast<bool>(from == from); })
    return !(from == from) && into == into;  // NOLINT(misc-redundant-expression)
  else
    return false;
}

// What every built-in reducer has besides init and join: the place of its result. It holds that as
// a pointer, so a reduction into a variable instantiates no View.
template <class Derived, class Value, class Space>
class ReducerBase {
 public:
  using reducer = Derived;
  using built_in_reducer = Derived;
  using value_type = Value;
  using result_view_type = View<Value, Space>;

  static constexpr Memory memory = Space::memory_space::memory;
  static constexpr JoinKind join_kind = JoinKind::unknown;

  // Follows each join of two partial results. Whether NaN counts is the functor's decision, and a
  // NaN that it has kept must reach the result.
  KOKKOS_FUNCTION static void keep_nan(Value& /*into*/, const Value& /*from*/) {}

  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): reducers inherit it
  KOKKOS_FUNCTION ReducerBase(Value& variable) : result_(&variable), is_variable_(true) {}

  template <class... Arguments>
    requires Assignable<ViewTraits<Value, Space>, ViewTraits<Arguments...>>
  KOKKOS_FUNCTION ReducerBase(const View<Arguments...>& view)
      : result_(view.data()), owner_(ViewAccess::tracker(view)), is_variable_(false) {}

  KOKKOS_FUNCTION Value& reference() const { return *result_; }
  KOKKOS_FUNCTION bool references_scalar() const { return is_variable_; }
  KOKKOS_FUNCTION result_view_type view() const {
    return ViewAccess::assemble<result_view_type>(result_, owner_,
                                                  MappingOf<ViewTraits<Value, Space>>());
  }

 private:
  Value* result_;
  Tracker owner_;
  bool is_variable_;
};

}  // namespace detail

// Deduces a reducer from a variable or a View of its value type, which is the last argument and may
// name the template parameters in PARAMETERS.
#define KOKKOSCTL_REDUCER_GUIDES(NAME, PARAMETERS, ARGUMENTS, ...)                          \
  template <KOKKOSCTL_UNWRAP PARAMETERS>                                                    \
    requires(!is_view_v<__VA_ARGS__> && !is_reducer_v<__VA_ARGS__>)                         \
  KOKKOS_DEDUCTION_GUIDE NAME(__VA_ARGS__&) -> NAME<KOKKOSCTL_UNWRAP ARGUMENTS, HostSpace>; \
  template <KOKKOSCTL_UNWRAP PARAMETERS, class... Properties>                               \
  KOKKOS_DEDUCTION_GUIDE NAME(const View<__VA_ARGS__, Properties...>&)                      \
      -> NAME<KOKKOSCTL_UNWRAP ARGUMENTS,                                                   \
              typename ViewTraits<__VA_ARGS__, Properties...>::memory_space>;

// A reducer that starts from reduction_identity's IDENTITY() and joins by the statement given.
#define KOKKOSCTL_REDUCER(NAME, IDENTITY, KIND, ...)                                           \
  template <class Scalar, class Space = HostSpace>                                             \
  struct NAME : detail::ReducerBase<NAME<Scalar, Space>, std::remove_cv_t<Scalar>, Space> {    \
    using NAME::ReducerBase::ReducerBase;                                                      \
    using value_type = std::remove_cv_t<Scalar>;                                               \
    static constexpr detail::JoinKind join_kind = detail::JoinKind::KIND;                      \
                                                                                               \
    KOKKOS_FUNCTION void init(value_type& value) const {                                       \
      detail::start_from(value, [] { return reduction_identity<value_type>::IDENTITY(); });    \
    }                                                                                          \
    KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const { __VA_ARGS__; } \
    KOKKOS_FUNCTION static void keep_nan(value_type& into, const value_type& from) {           \
      if constexpr (join_kind == detail::JoinKind::extreme)                                    \
        if (detail::brings_nan(into, from)) into = from;                                       \
    }                                                                                          \
  };                                                                                           \
  KOKKOSCTL_REDUCER_GUIDES(NAME, (class Scalar), (Scalar), Scalar)

// The last argument of parallel_reduce, made from the variable or the View that is to get the
// result. The functor does the same operation on its accumulator.
//
//   double highest;
//   Kokkos::parallel_reduce("peak", n, KOKKOS_LAMBDA(int i, double& most) {
//     most = Kokkos::max(most, x(i));
//   }, Kokkos::Max<double>(highest));
KOKKOSCTL_REDUCER(Sum, sum, sum, into += from)
KOKKOSCTL_REDUCER(Prod, prod, product, into *= from)
KOKKOSCTL_REDUCER(Min, min, extreme, if (from < into) into = from)
KOKKOSCTL_REDUCER(Max, max, extreme, if (from > into) into = from)
KOKKOSCTL_REDUCER(LAnd, land, unknown, into = into && from)
KOKKOSCTL_REDUCER(LOr, lor, unknown, into = into || from)
KOKKOSCTL_REDUCER(BAnd, band, unknown, into = into & from)
KOKKOSCTL_REDUCER(BOr, bor, unknown, into = into | from)

#undef KOKKOSCTL_REDUCER

template <class Scalar>
struct MinMaxScalar {
  Scalar min_val, max_val;
};

// Finds the least and the greatest value in one pass.
template <class Scalar, class Space = HostSpace>
struct MinMax
    : detail::ReducerBase<MinMax<Scalar, Space>, MinMaxScalar<std::remove_cv_t<Scalar>>, Space> {
  using MinMax::ReducerBase::ReducerBase;
  using value_type = MinMaxScalar<std::remove_cv_t<Scalar>>;

  KOKKOS_FUNCTION void init(value_type& value) const {
    value.min_val = reduction_identity<std::remove_cv_t<Scalar>>::min();
    value.max_val = reduction_identity<std::remove_cv_t<Scalar>>::max();
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    if (from.min_val < into.min_val) into.min_val = from.min_val;
    if (from.max_val > into.max_val) into.max_val = from.max_val;
  }
  KOKKOS_FUNCTION static void keep_nan(value_type& into, const value_type& from) {
    if (detail::brings_nan(into.min_val, from.min_val)) into.min_val = from.min_val;
    if (detail::brings_nan(into.max_val, from.max_val)) into.max_val = from.max_val;
  }
};
KOKKOSCTL_REDUCER_GUIDES(MinMax, (class Scalar), (Scalar), MinMaxScalar<Scalar>)

}  // namespace Kokkos

// The reduction protocol: how a value starts, how two are joined, and how the last is finished.
// Every reduction and scan goes through it, whether the operations come from a reducer, from the
// functor's own members, or default to a sum.
#pragma once

#include <kokkos/runtime/space_traits.hpp>

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace Kokkos {

KOKKOSCTL_DEFINE_ROLE(reducer)

namespace detail {

template <class T>
concept ReducerArgument = is_reducer_v<T>;

// Values are passed as `T&`, and run-time arrays as `T*`. A member counts only if it takes a single
// value by reference, so that an unrelated `init(int)` is not mistaken for one.
template <class Reducer, class Value, class... Tag>
concept HasInit =
    requires(const Reducer& reducer, Value value) { reducer.init(Tag{}..., value); } &&
    (std::is_pointer_v<Value> ||
     !requires(const Reducer& reducer, Value value) { reducer.init(Tag{}..., std::move(value)); });
template <class Reducer, class Value, class... Tag>
concept HasFinal =
    requires(const Reducer& reducer, Value value) { reducer.final(Tag{}..., value); } &&
    (std::is_pointer_v<Value> ||
     !requires(const Reducer& reducer, Value value) { reducer.final(Tag{}..., std::move(value)); });
template <class Reducer, class Value, class... Tag>
concept HasJoin = requires(Reducer& reducer, Value value) { reducer.join(Tag{}..., value, value); };

// A reducer that derives from a built-in one may have replaced any of its members.
template <class T>
concept BuiltInReducer = std::is_same_v<T, typename T::built_in_reducer>;

// What is known about a join. It decides how an engine may regroup the values.
enum class JoinKind {
  unknown,  // a program's own, which a host applies in the order of the indices
  sum,
  product,  // factors that are not neighbours may overflow, where the whole product does not
  extreme   // Min or Max, which gives the same value in any grouping
};

// Sets `value` to `make()`. A large value is rebuilt in place, as a temporary may not fit the
// stack.
template <class T, class Make>
KOKKOS_FORCEINLINE_FUNCTION void start_from(T& value, const Make& make) {
  if constexpr (sizeof(T) > 1024) {
    value.~T();
    new (&value) T(make());
  } else {
    value = make();
  }
}

// The operations on `Value`, which is T or T[]. Each is the member of `Reducer` that takes the work
// tag, else the one that does not, else that of a sum. `Tag` is one type or none.
template <class Value, class Reducer, class... Tag>
class ReduceOps {
 public:
  using reducer_type = Reducer;
  using value_type = std::remove_extent_t<Value>;
  static constexpr bool is_array = std::is_array_v<Value>;
  using reference = std::conditional_t<is_array, value_type*, value_type&>;

  static constexpr bool has_join =
      HasJoin<const Reducer, reference, Tag...> || HasJoin<const Reducer, reference>;
  static constexpr bool is_plain_sum =
      !has_join && !HasInit<Reducer, reference, Tag...> && !HasInit<Reducer, reference> &&
      !HasFinal<Reducer, reference, Tag...> && !HasFinal<Reducer, reference>;
  static constexpr bool can_join = has_join || requires(value_type& value) { value += value; };

  static constexpr JoinKind kind = [] {
    if constexpr (BuiltInReducer<Reducer>)
      return Reducer::join_kind;
    else
      return has_join ? JoinKind::unknown : JoinKind::sum;
  }();

  // Whether even a GPU must give each thread an unbroken run of the indices.
  static constexpr bool needs_runs =
      (kind == JoinKind::product && !std::is_integral_v<value_type>) ||
      requires { requires Reducer::a_part_needs_runs; };

  static_assert(has_join || !(HasJoin<Reducer, reference, Tag...> || HasJoin<Reducer, reference>),
                "A reduction's join must be a const member function.");

  KOKKOS_FUNCTION explicit ReduceOps(const Reducer& reducer) : reducer_(reducer) {}

  KOKKOS_FUNCTION const Reducer& reducer() const { return reducer_; }

  KOKKOS_FUNCTION std::size_t count() const {
    if constexpr (is_array)
      return static_cast<std::size_t>(reducer_.value_count);
    else
      return 1;
  }

  KOKKOS_FUNCTION void init(reference value) const {
    if constexpr (HasInit<Reducer, reference, Tag...>)
      reducer_.init(Tag{}..., value);
    else if constexpr (HasInit<Reducer, reference>)
      reducer_.init(value);
    else if constexpr (is_array)
      for (std::size_t i = 0; i < count(); ++i) value[i] = value_type();
    else
      detail::start_from(value, [] { return value_type(); });
  }

  KOKKOS_FUNCTION void join([[maybe_unused]] reference into,
                            [[maybe_unused]] reference from) const {
    if constexpr (HasJoin<const Reducer, reference, Tag...>)
      reducer_.join(Tag{}..., into, from);
    else if constexpr (has_join)
      reducer_.join(into, from);
    else if constexpr (can_join && is_array)
      for (std::size_t i = 0; i < count(); ++i) into[i] += from[i];
    else if constexpr (can_join)
      into += from;
    if constexpr (BuiltInReducer<Reducer>) Reducer::keep_nan(into, from);
  }

  KOKKOS_FUNCTION void final([[maybe_unused]] reference value) const {
    if constexpr (HasFinal<Reducer, reference, Tag...>)
      reducer_.final(Tag{}..., value);
    else if constexpr (HasFinal<Reducer, reference>)
      reducer_.final(value);
  }

  KOKKOS_FUNCTION value_type identity() const {
    value_type value{};
    init(value);
    return value;
  }

  // Never run. In a function that both sides have, such as those above, nvcc would silently drop a
  // call to one that lacks KOKKOS_FUNCTION. Here it refuses.
  KOKKOSCTL_DEVICE void require_device_functions([[maybe_unused]] reference value) const {
    if constexpr (HasInit<Reducer, reference, Tag...>)
      reducer_.init(Tag{}..., value);
    else if constexpr (HasInit<Reducer, reference>)
      reducer_.init(value);
    if constexpr (HasJoin<const Reducer, reference, Tag...>)
      reducer_.join(Tag{}..., value, value);
    else if constexpr (has_join)
      reducer_.join(value, value);
    else if constexpr (can_join && !is_array) {
      value_type other{};
      value += other;
    }
    if constexpr (HasFinal<Reducer, reference, Tag...>)
      reducer_.final(Tag{}..., value);
    else if constexpr (HasFinal<Reducer, reference>)
      reducer_.final(value);
  }

  // The value that is stored at `address`, as the operations take it.
  KOKKOS_FUNCTION static reference at(void* address) {
    if constexpr (is_array)
      return static_cast<value_type*>(address);
    else
      return *static_cast<value_type*>(address);
  }

 private:
  const Reducer& reducer_;
};

// Stands in for the reducer when the functor has init and join, so that it is not passed twice.
struct FunctorItself {};

template <class Functor, class Reducer>
KOKKOS_FORCEINLINE_FUNCTION const auto& reducer_of([[maybe_unused]] const Functor& functor,
                                                   [[maybe_unused]] const Reducer& reducer) {
  if constexpr (std::is_same_v<Reducer, FunctorItself>)
    return functor;
  else
    return reducer;
}

// A reducer with no operations of its own.
template <class T>
struct PlainSum {
  using value_type = T;
};

// A tuple that device code can use and that is trivially copyable when its parts are.
template <std::size_t N, class T>
struct Part {
  T value;
};
template <class Numbers, class... T>
struct BundleOf;
template <std::size_t... N, class... T>
struct BundleOf<std::index_sequence<N...>, T...> : Part<N, T>... {};
template <class... T>
using Bundle = BundleOf<std::index_sequence_for<T...>, T...>;

template <std::size_t N, class T>
KOKKOS_FORCEINLINE_FUNCTION T& part(Part<N, T>& bundle) {
  return bundle.value;
}
template <std::size_t N, class T>
KOKKOS_FORCEINLINE_FUNCTION const T& part(const Part<N, T>& bundle) {
  return bundle.value;
}

// Several reducers as one, over the Bundle of their values.
template <class Numbers, class... Each>
struct CombinedOf;
template <std::size_t... N, class... Each>
struct CombinedOf<std::index_sequence<N...>, Each...> {
  using value_type = Bundle<typename Each::value_type...>;
  static constexpr bool a_part_needs_runs =
      (ReduceOps<typename Each::value_type, Each>::needs_runs || ...);

  KOKKOS_FUNCTION void init(value_type& value) const {
    (ops<N, Each>().init(detail::part<N>(value)), ...);
  }
  KOKKOS_FUNCTION void final(value_type& value) const {
    (ops<N, Each>().final(detail::part<N>(value)), ...);
  }
  KOKKOS_FUNCTION void join(value_type& into, value_type& from) const {
    (ops<N, Each>().join(detail::part<N>(into), detail::part<N>(from)), ...);
  }

  template <std::size_t Number, class Reducer>
  KOKKOS_FUNCTION ReduceOps<typename Reducer::value_type, Reducer> ops() const {
    static_assert(ReduceOps<typename Reducer::value_type, Reducer>::can_join,
                  "A result that is not a reducer is summed, so its type needs operator+=.");
    return ReduceOps<typename Reducer::value_type, Reducer>(detail::part<Number>(reducers));
  }

  Bundle<Each...> reducers;
};
template <class... Each>
using Combined = CombinedOf<std::index_sequence_for<Each...>, Each...>;

// What the functor receives as its `N`th accumulator, of `Count`.
template <std::size_t N, std::size_t Count, class Value>
KOKKOS_FORCEINLINE_FUNCTION auto& accumulator(Value& value) {
  if constexpr (Count > 1)
    return detail::part<N>(value);
  else
    return value;
}

// Assigns a finished value to its result, or each part of a Bundle to its own.
template <class T>
KOKKOS_FUNCTION void store(const T* values, std::size_t count, void* const* results) {
  for (std::size_t i = 0; i < count; ++i) static_cast<T*>(results[0])[i] = values[i];
}
template <std::size_t... N, class... T>
KOKKOS_FUNCTION void store(const BundleOf<std::index_sequence<N...>, T...>* values, std::size_t,
                           void* const* results) {
  ((*static_cast<T*>(results[N]) = detail::part<N>(*values)), ...);
}

}  // namespace detail
}  // namespace Kokkos

// deep_copy: from a View to a View, from a value to a View, and from a rank-0 View to a variable.
//
// Without an execution space, a copy waits for all earlier work and has finished on return. With
// one, it takes its place in that instance's order of work and may finish later.
#pragma once

#include <kokkos/copy/assignment.hpp>
#include <kokkos/view/view.hpp>

#include <type_traits>

namespace Kokkos {
namespace detail {

template <class AnyView>
inline constexpr Memory memory_of = AnyView::memory_space::memory;

template <class AnyView>
ArrayRef array_of(const AnyView& view) {
  return {view.data(), memory_of<AnyView>, ViewAccess::tracker(view).record(),
          ViewAccess::mapping(view).shape()};
}

// `Wanted` is the back end of `order`, which decides at compile time whose code assigns elements.

template <Backend Wanted, class To, class From>
void copy_view(Order order, const To& to, const From& from) {
  using Target = typename To::non_const_value_type;
  using Source = typename From::non_const_value_type;
  static_assert(!std::is_const_v<typename To::value_type>,
                "deep_copy cannot write to a View of const elements. The destination comes first.");
  static_assert(To::traits::rank == From::traits::rank,
                "deep_copy needs two Views of the same rank. Take a subview of the larger.");
  static_assert(std::is_same_v<Target, Source> || std::is_assignable_v<Target&, const Source&>,
                "deep_copy needs source elements that can be assigned to the destination's.");
  copy_array(order, detail::array_of(to), detail::array_of(from),
             detail::copy_assignment<Wanted, Target, memory_of<To>, Source, memory_of<From>>());
}

template <Backend Wanted, class To>
void fill_view(Order order, const To& to, const typename To::value_type& value) {
  static_assert(!std::is_const_v<typename To::value_type>,
                "deep_copy cannot fill a View of const elements.");
  fill_array(order, detail::array_of(to), __builtin_addressof(value),
             detail::fill_assignment<Wanted, typename To::non_const_value_type, memory_of<To>>());
}

template <class T, class From>
void read_view(Order order, T& value, const From& from) {
  static_assert(From::traits::rank == 0,
                "deep_copy to a variable needs a View of rank 0. Take a subview of one element.");
  read_element(order, __builtin_addressof(value), detail::array_of(from),
               detail::copy_assignment<Backend::serial, T, Memory::host, T, memory_of<From>>());
}

}  // namespace detail

template <class ToData, class... To, class FromData, class... From>
void deep_copy(const View<ToData, To...>& to, const View<FromData, From...>& from) {
  constexpr detail::Backend backend = View<ToData, To...>::execution_space::backend;
  detail::copy_view<backend>({{backend}, true}, to, from);
}

template <class ToData, class... To>
void deep_copy(const View<ToData, To...>& to,
               typename ViewTraits<ToData, To...>::const_value_type& value) {
  constexpr detail::Backend backend = View<ToData, To...>::execution_space::backend;
  detail::fill_view<backend>({{backend}, true}, to, value);
}

template <class FromData, class... From>
void deep_copy(typename ViewTraits<FromData, From...>::non_const_value_type& value,
               const View<FromData, From...>& from) {
  detail::read_view({{View<FromData, From...>::execution_space::backend}, true}, value, from);
}

template <detail::AnyExecutionSpace Space, class ToData, class... To, class FromData, class... From>
void deep_copy(const Space& space, const View<ToData, To...>& to,
               const View<FromData, From...>& from) {
  detail::copy_view<Space::backend>({space.instance_ref(), false}, to, from);
}

template <detail::AnyExecutionSpace Space, class ToData, class... To>
void deep_copy(const Space& space, const View<ToData, To...>& to,
               typename ViewTraits<ToData, To...>::const_value_type& value) {
  detail::fill_view<Space::backend>({space.instance_ref(), false}, to, value);
}

template <detail::AnyExecutionSpace Space, class FromData, class... From>
void deep_copy(const Space& space,
               typename ViewTraits<FromData, From...>::non_const_value_type& value,
               const View<FromData, From...>& from) {
  detail::read_view({space.instance_ref(), false}, value, from);
}

}  // namespace Kokkos

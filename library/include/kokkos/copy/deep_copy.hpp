// deep_copy: from a View to a View, from a value to a View, and from a rank-0 View to a variable.
//
// Without an execution space, a copy waits for all earlier work and has finished on return. With
// one, it takes its place in that instance's order of work and may finish later.
#pragma once

#include <kokkos/copy/assignment.hpp>
#include <kokkos/copy/by_index.hpp>
#include <kokkos/copy/wide.hpp>

#include <type_traits>

namespace Kokkos {
namespace detail {

// In these, `Space` is the execution space of `order`. It decides at compile time whose code
// assigns the elements.

template <class Space, class To, class From>
void copy_view(Order order, const To& to, const From& from);

// For Views of which at least one has a layout or an accessor of the program's own.
template <class Space, class To, class From>
void copy_custom(Order order, const To& to, const From& from) {
  using T = typename To::non_const_value_type;
  constexpr bool one_accessor =
      std::is_same_v<typename To::impl_custom_accessor, typename From::impl_custom_accessor>;
  constexpr bool writable =
      std::is_assignable_v<typename To::reference_type, typename From::const_value_type&>;
  const ArrayRef outline = detail::outline_of(to);

  if constexpr (one_accessor && HasCustomAccessor<To>) {
    if (detail::same_accessor<typename To::accessor_type>(to.accessor(), from.accessor()))
      return detail::copy_view<Space>(order, detail::storage_of(to), detail::storage_of(from));
  } else if constexpr (one_accessor && std::is_same_v<T, typename From::non_const_value_type> &&
                       std::is_same_v<typename To::array_layout, typename From::array_layout>) {
    // Copying the span would overwrite any gaps, which is harmless only in a copy onto itself.
    if ((to.span_is_contiguous() || to.data() == from.data()) &&
        ViewAccess::mapping(to).equivalent(ViewAccess::mapping(from)))
      return detail::copy_block<Space>(order, to, from);
  }

  static_assert(writable || (one_accessor && HasCustomAccessor<To>),
                "deep_copy cannot write through this View's accessor.");
  if constexpr (writable)
    detail::assign_by_index<Space>(order, to, from, outline.shape);
  else
    throw_error(
        "Kokkos::deep_copy: the accessor of \"%s\" is read-only, and differs from that of its "
        "source.",
        label_of(outline.record));
}

template <class Space, class To, class From>
void copy_view(Order order, const To& to, const From& from) {
  using Target = typename To::non_const_value_type;
  using Source = typename From::non_const_value_type;
  static_assert(!std::is_const_v<typename To::value_type>,
                "deep_copy cannot write to a View of const elements. The destination comes first.");
  static_assert(To::traits::rank == From::traits::rank,
                "deep_copy needs two Views of the same rank. Take a subview of the larger.");
  static_assert(
      std::is_same_v<Target, Source> || std::is_assignable_v<Target&, ReadAs<Target, Source>>,
      "deep_copy needs source elements that can be assigned to the destination's.");
  if constexpr (PlainView<To> && PlainView<From>) {
    Assignment how =
        detail::copy_assignment<Space::backend, Target, memory_of<To>, Source, memory_of<From>>();
    how.bytes_if_raw = std::is_same_v<Target, Source> && !std::is_trivially_destructible_v<Target>;
    copy_array(order, detail::outline_of(to), detail::outline_of(from), how);
  } else {
    check_copy_extents(detail::outline_of(to), detail::outline_of(from));
    if constexpr (From::impl_is_customized)
      detail::copy_wide<Space>(order, to, from);
    else
      detail::copy_custom<Space>(order, to, from);
  }
}

template <class Space, class To>
void fill_view(Order order, const To& to, const typename To::value_type& value) {
  using T = typename To::non_const_value_type;
  static_assert(!std::is_const_v<typename To::value_type>,
                "deep_copy cannot fill a View of const elements.");
  if constexpr (PlainView<To>)
    fill_array(order, detail::outline_of(to), __builtin_addressof(value),
               detail::fill_assignment<Space::backend, T, memory_of<To>>());
  else
    detail::assign_by_index<Space>(order, to, Constant<T>{value}, ViewAccess::mapping(to).shape());
}

template <class Space, class T, class From>
void read_view(Order order, T& value, const From& from) {
  static_assert(From::traits::rank == 0,
                "deep_copy to a variable needs a View of rank 0. Take a subview of one element.");
  if constexpr (PlainView<From>)
    read_element(order, __builtin_addressof(value), detail::outline_of(from),
                 detail::copy_assignment<Serial::backend, T, Memory::host, T, memory_of<From>>());
  else if constexpr (!From::impl_is_customized)
    detail::copy_view<Space>(order, View<T, HostSpace>(__builtin_addressof(value)), from);
  else
    detail::read_wide<Space>(order, value, from);
}

}  // namespace detail

// Copies each element of `from` to the same indices of `to`, whatever their memory spaces, layouts
// and accessors. It waits for all earlier work, and has finished on return. If the extents differ
// it throws std::runtime_error and changes nothing.
//
//   auto host = Kokkos::create_mirror_view(device);
//   Kokkos::deep_copy(host, device);
template <class ToData, class... To, class FromData, class... From>
void deep_copy(const View<ToData, To...>& to, const View<FromData, From...>& from) {
  using Space = typename ViewTraits<ToData, To...>::execution_space;
  detail::copy_view<Space>({{Space::backend}, true}, to, from);
}

// Gives every element that value, and waits likewise.
template <class ToData, class... To>
void deep_copy(const View<ToData, To...>& to,
               typename ViewTraits<ToData, To...>::const_value_type& value) {
  using Space = typename ViewTraits<ToData, To...>::execution_space;
  detail::fill_view<Space>({{Space::backend}, true}, to, value);
}

// Reads a View of rank 0 into a variable on the host, and waits likewise.
template <class FromData, class... From>
void deep_copy(typename ViewTraits<FromData, From...>::non_const_value_type& value,
               const View<FromData, From...>& from) {
  using Space = typename ViewTraits<FromData, From...>::execution_space;
  detail::read_view<Space>({{Space::backend}, true}, value, from);
}

// The same three, queued on an instance. Fence it before using the result elsewhere.

template <detail::AnyExecutionSpace Space, class ToData, class... To, class FromData, class... From>
void deep_copy(const Space& space, const View<ToData, To...>& to,
               const View<FromData, From...>& from) {
  detail::copy_view<Space>({space.instance_ref(), false}, to, from);
}

template <detail::AnyExecutionSpace Space, class ToData, class... To>
void deep_copy(const Space& space, const View<ToData, To...>& to,
               typename ViewTraits<ToData, To...>::const_value_type& value) {
  detail::fill_view<Space>({space.instance_ref(), false}, to, value);
}

template <detail::AnyExecutionSpace Space, class FromData, class... From>
void deep_copy(const Space& space,
               typename ViewTraits<FromData, From...>::non_const_value_type& value,
               const View<FromData, From...>& from) {
  detail::read_view<Space>({space.instance_ref(), false}, value, from);
}

}  // namespace Kokkos

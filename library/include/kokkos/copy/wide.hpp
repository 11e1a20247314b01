// deep_copy for Views whose element type chooses their accessor. Only the accessor knows where the
// values of an element lie, so memory is copied as a block only if the View is all of that block.
#pragma once

#include <kokkos/copy/assignment.hpp>
#include <kokkos/copy/by_index.hpp>

#include <concepts>
#include <type_traits>

namespace Kokkos::detail {

// Whether two accessors read what is stored in the same way.
template <class Accessor>
bool same_accessor([[maybe_unused]] const Accessor& a, [[maybe_unused]] const Accessor& b) {
  if constexpr (std::is_empty_v<Accessor>)
    return true;
  else if constexpr (std::equality_comparable<Accessor>)
    return a == b;
  else  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): padding only costs time
    return __builtin_memcmp(&a, &b, sizeof(Accessor)) == 0;
}

// Whether a View lies in memory as a new one with its mapping would. A subview may not.
template <class AnyView>
bool is_laid_out_as_new(const AnyView& view) {
  using Accessor = typename AnyView::accessor_type;
  return detail::same_accessor<Accessor>(
      view.accessor(), WideAccessor<Accessor>::refit(view.accessor(), view.mapping()));
}

template <class Space, class To, class From>
void copy_block(Order order, const To& to, const From& from) {
  using T = StoredIn<To>;
  copy_array(order, detail::spanned_by(to), detail::spanned_by(from),
             detail::copy_assignment<Space::backend, T, memory_of<To>, T, memory_of<From>>());
}

// A new View in `Where`, with the shape of `from` and elements as wide.
template <class Where, class From>
auto allocate_staging(const From& from) {
  using Staging =
      Respelled<From, View, typename From::non_const_data_type, typename From::array_layout, Where>;
  return ViewAccess::allocate<Staging>(ViewOptions<>{}, "Kokkos::deep_copy source",
                                       ViewAccess::mapping(from), from.accessor());
}

// The extents agree.
template <class Space, class To, class From>
void copy_wide(Order order, const To& to, const From& from) {
  if (!to.is_allocated() || !from.is_allocated()) return;
  if constexpr (std::is_same_v<typename To::const_value_type, typename From::const_value_type> &&
                std::is_same_v<typename To::array_layout, typename From::array_layout>) {
    if (ViewAccess::mapping(to).equivalent(ViewAccess::mapping(from))) {
      const bool alike = detail::same_accessor<typename To::accessor_type>(
          to.accessor(), typename To::accessor_type(from.accessor()));
      if (alike && to.data() == from.data()) return;
      if (alike && to.span_is_contiguous() && detail::is_laid_out_as_new(to))
        return detail::copy_block<Space>(order, to, from);
    }
  }

  const Shape shape = ViewAccess::mapping(to).shape();
  if constexpr (AssignsThroughReferences<To, From> ||
                requires(typename To::reference_type target, typename From::reference_type source) {
                  target = static_cast<typename From::const_value_type&>(source);
                }) {
    // Through new memory, which is laid out as a block and cannot overlap the destination.
    order.blocking = true;
    const auto packed = detail::allocate_staging<typename From::memory_space>(from);
    detail::assign_by_index<Space>(order, packed, from, shape);
    if constexpr (SpaceAccessibility<WriterOf<Space, To>,
                                     typename From::memory_space>::accessible) {
      detail::assign_by_index<Space>(order, to, packed, shape);
    } else {
      const auto moved = detail::allocate_staging<typename To::memory_space>(from);
      detail::copy_block<Space>(order, moved, packed);
      detail::assign_by_index<Space>(order, to, moved, shape);
    }
  } else {
    throw_error(
        "Kokkos::deep_copy: the elements of \"%s\" cannot be assigned one by one, so it needs a "
        "source with the same layout and width, and no gaps.",
        label_of(ViewAccess::tracker(to).record()));
  }
}

template <class Space, class T, class From>
void read_wide(Order order, T& value, const From& from) {
  const auto on_host = detail::allocate_staging<HostSpace>(from);
  detail::copy_wide<Space>({order.instance, true}, on_host, from);
  value = on_host();
}

}  // namespace Kokkos::detail

// Describes a View to compiled code, which knows no element types.
#pragma once

#include <kokkos/copy/arrays.hpp>
#include <kokkos/view/view.hpp>

#include <type_traits>

namespace Kokkos::detail {

template <class AnyView>
inline constexpr Memory memory_of = AnyView::memory_space::memory;

// What any View holds in memory for each element.
template <class AnyView>
using StoredIn = std::remove_const_t<std::remove_pointer_t<typename AnyView::pointer_type>>;

// The memory, label and extents of any View. The strides are 0 if its layout has none.
template <class AnyView>
ArrayRef outline_of(const AnyView& view) {
  return {view.data(), memory_of<AnyView>, ViewAccess::tracker(view).record(),
          MappingOf<AnyView>::shape_of(ViewAccess::mapping(view))};
}

// The same, for code that goes on to read or write the elements by those strides.
template <class AnyView>
ArrayRef array_of(const AnyView& view) {
  static_assert(PlainView<AnyView>,
                "This needs a View with a built-in layout and accessor. deep_copy to one first.");
  return detail::outline_of(view);
}

// All the memory that a View spans, as an array of rank 1.
template <class AnyView>
ArrayRef spanned_by(const AnyView& view) {
  return {view.data(),
          memory_of<AnyView>,
          ViewAccess::tracker(view).record(),
          {1, {detail::stored_count(view)}, {1}}};
}

// A View of what `view` stores: the same memory and mapping, without an accessor of the program's.
template <class AnyView>
decltype(auto) storage_of(const AnyView& view) {
  if constexpr (HasCustomAccessor<AnyView>) {
    using Stored = std::remove_pointer_t<typename AnyView::pointer_type>;
    using Storage = View<typename SpellData<Stored, typename AnyView::dimension>::type,
                         typename AnyView::array_layout, typename AnyView::device_type,
                         MemoryTraits<AnyView::is_managed ? 0U : unsigned{Unmanaged}>>;
    return ViewAccess::assemble<Storage>(view.data(), ViewAccess::tracker(view),
                                         ViewAccess::mapping(view));
  } else {
    return (view);
  }
}

}  // namespace Kokkos::detail

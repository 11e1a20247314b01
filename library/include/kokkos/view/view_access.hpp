// The library's own way into a View.
#pragma once

#include <kokkos/view/assignment.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos::detail {

struct ViewAccess {
  template <class AnyView>
  KOKKOS_FUNCTION static const Tracker& tracker(const AnyView& view) {
    return view.tracker_;
  }
  template <class AnyView>
  KOKKOS_FUNCTION static const auto& mapping(const AnyView& view) {
    return view.mapping_;
  }
  template <class AnyView, class... Parts>
  KOKKOS_FUNCTION static AnyView assemble(const Parts&... parts) {
    return AnyView(ViewAccess{}, parts...);
  }

  // A new View that reads its elements as `accessor` does. `mapping` may be that of another kind
  // of View, and may give the elements another width.
  template <class AnyView, class Options, class Mapping, class Accessor>
  static AnyView allocate(const Options& options, const char* label, const Mapping& mapping,
                          [[maybe_unused]] const Accessor& accessor) {
    if constexpr (!std::is_base_of_v<MappingOf<AnyView>, Mapping>)
      return allocate<AnyView>(options, label, MappingOf<AnyView>::like(mapping), accessor);
    else if constexpr (HasCustomAccessor<AnyView>)
      return AnyView(options, label, mapping, accessor);
    else
      return AnyView(options, label, mapping);
  }

  template <class AnyView, class Options, class Mapping>
  static AnyView allocate(const Options& options, const char* label, const Mapping& mapping) {
    return AnyView(options, label, mapping);
  }

  // Where a View's accessor puts the element at `offset`.
  template <class AnyView>
  KOKKOS_FUNCTION static typename AnyView::pointer_type address(const AnyView& view,
                                                                std::size_t offset) {
    if constexpr (HasCustomAccessor<AnyView>) {
      const auto handle = view.accessor().offset(view.borrowed_handle(), offset);
      if constexpr (std::is_pointer_v<decltype(handle)>)
        return const_cast<typename AnyView::pointer_type>(handle);
      else
        return const_cast<typename AnyView::pointer_type>(handle.get());
    } else {
      return view.data() + offset;
    }
  }

  // The mapping that a constructor would make of these arguments.
  template <class AnyView, class... Given>
  KOKKOS_FUNCTION static auto mapping_for(const char* label, const Given&... given) {
    return AnyView::mapping_for(label, given...);
  }

  template <class AnyView, class Accessor>
  KOKKOS_FUNCTION static void set_accessor(AnyView& view, const Accessor& accessor) {
    view.set_accessor(accessor);
  }

  // The element at an array of indices.
  template <class AnyView>
  KOKKOS_FORCEINLINE_FUNCTION static typename AnyView::reference_type at(const AnyView& view,
                                                                         const std::size_t* index) {
    return view.at(index, std::make_index_sequence<AnyView::traits::rank>{});
  }
};

}  // namespace Kokkos::detail

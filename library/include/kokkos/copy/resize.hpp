// resize and realloc: give a View other extents, with and without its contents. Both keep the
// label, and neither changes other Views of the old allocation.
#pragma once

#include <kokkos/copy/deep_copy.hpp>

#include <cstddef>
#include <string>
#include <type_traits>

namespace Kokkos {
namespace detail {

// What may come before the View: one option, or a bundle from view_alloc.
template <class T>
concept ResizeOptions = AnyViewOptions<T> || OptionFlag<T> || is_execution_space_v<T>;

// The mapping for a layout object or a list of extents.
template <class AnyView, class... Given>
auto requested_mapping(const Given&... given) {
  using Mapping = MappingOf<typename AnyView::traits>;
  if constexpr ((SizeLike<Given> && ...)) {
    const std::size_t extents[] = {static_cast<std::size_t>(given)..., 0};
    return Mapping::compact(extents, sizeof...(Given));
  } else {
    return Mapping::from(given...);
  }
}

// Padding is no reason to allocate again; the strides of a LayoutStride are.
template <class AnyView, class Mapping>
bool has_shape(const AnyView& view, const Mapping& wanted) {
  if (!view.is_allocated() && wanted.size() > 0) return false;
  if constexpr (is_strided<typename AnyView::traits>) {
    return wanted.equivalent(ViewAccess::mapping(view));
  } else {
    for (std::size_t r = 0; below(r, AnyView::traits::rank); ++r)
      if (view.extent(r) != wanted.extent(r)) return false;
    return true;
  }
}

// Where the elements of a resized View are assigned.
template <class AnyView, class Options>
struct Resizing {
  static_assert(AnyView::traits::is_managed,
                "An unmanaged View cannot be resized. Resize the View that owns the memory.");
  static_assert(!has_option<Options, LabelOption> && !HasMemorySpace<Options>,
                "resize and realloc keep the View's label and memory space. Leave them out of "
                "view_alloc.");

  static constexpr bool sequential = has_option<Options, SequentialHostInit_t>;
  using Space =
      std::conditional_t<sequential, Serial, SpaceOf<typename AnyView::execution_space, Options>>;

  static Order order(const Options& options) {
    return sequential ? Order{{Backend::serial}, true} : order_of<Space>(options);
  }
};

template <class Options, class AnyView, class Mapping>
void resize_view(const Options& options, AnyView& view, const Mapping& wanted) {
  using Plan = Resizing<AnyView, Options>;
  using T = typename AnyView::non_const_value_type;
  constexpr Memory memory = memory_of<AnyView>;
  if (has_shape(view, wanted)) return;
  const auto resized =
      ViewAccess::allocate<AnyView>(options, label_of(ViewAccess::tracker(view).record()), wanted);
  copy_overlap(Plan::order(options), array_of(resized), array_of(view),
               copy_assignment<Plan::Space::backend, T, memory, T, memory>());
  view = resized;
}

template <class Options, class AnyView, class Mapping>
void realloc_view(const Options& options, AnyView& view, const Mapping& wanted) {
  using Plan = Resizing<AnyView, Options>;
  using T = typename AnyView::value_type;
  constexpr bool initialised = !has_option<Options, WithoutInitializing_t>;
  if constexpr (!initialised || std::is_copy_assignable_v<T>) {
    if (has_shape(view, wanted)) {
      if constexpr (initialised) fill_view<Plan::Space::backend>(Plan::order(options), view, T());
      return;
    }
  }
  const std::string label = view.label();
  view = AnyView();  // first, so that the old and the new need not fit in memory together
  view = ViewAccess::allocate<AnyView>(options, label.c_str(), wanted);
}

}  // namespace detail

// `shape` is a list of extents or one layout object.

template <class Data, class... Properties, class... Shape>
void resize(View<Data, Properties...>& view, Shape... shape) {
  detail::resize_view(view_alloc(), view,
                      detail::requested_mapping<View<Data, Properties...>>(shape...));
}

template <detail::ResizeOptions Options, class Data, class... Properties, class... Shape>
void resize(const Options& options, View<Data, Properties...>& view, Shape... shape) {
  detail::resize_view(view_alloc(options), view,
                      detail::requested_mapping<View<Data, Properties...>>(shape...));
}

template <class Data, class... Properties, class... Shape>
void realloc(View<Data, Properties...>& view, Shape... shape) {
  detail::realloc_view(view_alloc(), view,
                       detail::requested_mapping<View<Data, Properties...>>(shape...));
}

template <detail::ResizeOptions Options, class Data, class... Properties, class... Shape>
void realloc(const Options& options, View<Data, Properties...>& view, Shape... shape) {
  detail::realloc_view(view_alloc(options), view,
                       detail::requested_mapping<View<Data, Properties...>>(shape...));
}

}  // namespace Kokkos

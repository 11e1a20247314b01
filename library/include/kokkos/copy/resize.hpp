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

// The mapping that a layout object or a list of extents asks of the View called `label`.
template <class AnyView, class... Given>
auto requested_mapping(const char* label, const Given&... given) {
  using Mapping = MappingOf<typename AnyView::traits>;
  if constexpr ((SizeLike<Given> && ...)) {
    const std::size_t extents[] = {static_cast<std::size_t>(given)..., 0};
    return Mapping::compact(extents, sizeof...(Given), label);
  } else {
    return Mapping::from(given..., label);
  }
}

// The same for a View that exists.
template <class AnyView, class... Given>
auto new_mapping_of(const AnyView& view, const Given&... given) {
  return detail::requested_mapping<AnyView>(label_of(ViewAccess::tracker(view).record()), given...);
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
    return sequential ? Order{{Backend::serial}, true} : detail::order_of<Space>(options);
  }
};

template <class Options, class AnyView, class Mapping>
void resize_view(const Options& options, AnyView& view, const Mapping& wanted) {
  using Plan = Resizing<AnyView, Options>;
  using T = typename AnyView::non_const_value_type;
  constexpr Memory memory = memory_of<AnyView>;
  if (detail::has_shape(view, wanted)) return;
  const auto resized =
      ViewAccess::allocate<AnyView>(options, label_of(ViewAccess::tracker(view).record()), wanted);
  copy_overlap(Plan::order(options), detail::array_of(resized), detail::array_of(view),
               detail::copy_assignment<Plan::Space::backend, T, memory, T, memory>());
  view = resized;
}

// Whether realloc keeps the View's memory. Elements with a destructor get new memory instead, as
// only their allocation knows whether they were ever constructed.
template <class Options, class AnyView, class Mapping>
bool realloc_keeps_memory(const AnyView& view, const Mapping& wanted) {
  using T = typename AnyView::value_type;
  if (!detail::has_shape(view, wanted)) return false;
  if constexpr (has_option<Options, WithoutInitializing_t>)
    return true;
  else
    return needs_no_lifetime<T> ||
           (std::is_trivially_destructible_v<T> && view.span_is_contiguous());
}

// Gives each element of a View that keeps its memory the value that a new one has.
template <class Options, class AnyView>
void initialise_again(const Options& options, const AnyView& view) {
  using Plan = Resizing<AnyView, Options>;
  using T = typename AnyView::value_type;
  if constexpr (needs_no_lifetime<T>) {
    detail::fill_view<Plan::Space::backend>(Plan::order(options), view, T());
  } else if constexpr (std::is_trivially_destructible_v<T>) {
    if (Plan::order(options).blocking) Kokkos::fence("Kokkos::realloc");
    detail::construct_elements<T, typename AnyView::device_type>(options, ViewAccess::tracker(view),
                                                                 view.data(), view.span());
  }
}

template <class Options, class AnyView, class Mapping>
void realloc_view(const Options& options, AnyView& view, const Mapping& wanted) {
  static_assert(sizeof(Resizing<AnyView, Options>) > 0);  // for its checks
  if (detail::realloc_keeps_memory<Options>(view, wanted)) {
    if constexpr (!has_option<Options, WithoutInitializing_t>)
      detail::initialise_again(options, view);
    return;
  }
  const std::string label = view.label();
  view = AnyView();  // first, so that the old and the new need not fit in memory together
  view = ViewAccess::allocate<AnyView>(options, label.c_str(), wanted);
}

}  // namespace detail

// `shape` is a list of extents or one layout object.

template <class Data, class... Properties, class... Shape>
void resize(View<Data, Properties...>& view, Shape... shape) {
  detail::resize_view(view_alloc(), view, detail::new_mapping_of(view, shape...));
}

template <detail::ResizeOptions Options, class Data, class... Properties, class... Shape>
void resize(const Options& options, View<Data, Properties...>& view, Shape... shape) {
  detail::resize_view(Kokkos::view_alloc(options), view, detail::new_mapping_of(view, shape...));
}

template <class Data, class... Properties, class... Shape>
void realloc(View<Data, Properties...>& view, Shape... shape) {
  detail::realloc_view(view_alloc(), view, detail::new_mapping_of(view, shape...));
}

template <detail::ResizeOptions Options, class Data, class... Properties, class... Shape>
void realloc(const Options& options, View<Data, Properties...>& view, Shape... shape) {
  detail::realloc_view(Kokkos::view_alloc(options), view, detail::new_mapping_of(view, shape...));
}

}  // namespace Kokkos

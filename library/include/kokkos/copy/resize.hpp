// resize and realloc: give a View other extents, with and without its contents. Both keep the
// label. Other Views of the old allocation go on referring to it.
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

// The mapping that extents, a layout object or a mapping ask of a View that exists.
template <class AnyView, class... Given>
auto new_mapping_of(const AnyView& view, const Given&... given) {
  return ViewAccess::mapping_for<AnyView>(label_of(ViewAccess::tracker(view).record()), given...);
}

// A dense View has the shape if it has the extents, padded or not. Any other needs the same
// mapping.
template <class AnyView, class Mapping>
bool has_shape(const AnyView& view, const Mapping& wanted) {
  if (!view.is_allocated() && wanted.size() > 0) return false;
  if constexpr (requires { wanted.width; }) {
    using Accessor = typename AnyView::accessor_type;
    if (wanted.width != unset &&
        !detail::same_accessor<Accessor>(
            view.accessor(), WideAccessor<Accessor>::make(view.mapping(), wanted.width)))
      return false;
  }
  if constexpr (is_strided<typename AnyView::traits> || HasCustomLayout<AnyView>) {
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
    return sequential ? Order{{Serial::backend}, true} : detail::order_of<Space>(options);
  }
};

// Copies the elements whose indices both Views have.
template <class Space, class AnyView>
void copy_common(Order order, const AnyView& to, const AnyView& from) {
  using T = typename AnyView::non_const_value_type;
  constexpr Memory memory = memory_of<AnyView>;
  const ArrayRef target = detail::outline_of(to);
  const ArrayRef source = detail::outline_of(from);
  if constexpr (PlainView<AnyView>)
    copy_overlap(order, target, source,
                 detail::copy_assignment<Space::backend, T, memory, T, memory>());
  else
    detail::assign_by_index<Space>(order, to, from, common_extents(target.shape, source.shape));
}

template <class Options, class AnyView, class Mapping>
void resize_view(const Options& options, AnyView& view, const Mapping& wanted) {
  using Plan = Resizing<AnyView, Options>;
  if (detail::has_shape(view, wanted)) return;
  auto resized = ViewAccess::allocate<AnyView>(
      options, label_of(ViewAccess::tracker(view).record()), wanted, view.accessor());
  if constexpr (AnyView::impl_is_customized)
    detail::copy_common<typename Plan::Space>(Plan::order(options), resized, view);
  else
    detail::copy_common<typename Plan::Space>(Plan::order(options), detail::storage_of(resized),
                                              detail::storage_of(view));
  view = resized;
}

// Whether realloc keeps the View's memory. Elements with a destructor get new memory instead, as
// only their allocation knows whether they were ever constructed. So do those that choose their
// accessor, as only that knows where their values lie.
template <class Options, class AnyView, class Mapping>
bool realloc_keeps_memory(const AnyView& view, const Mapping& wanted) {
  using T = StoredIn<AnyView>;
  if (!detail::has_shape(view, wanted)) return false;
  if constexpr (has_option<Options, WithoutInitializing_t>)
    return true;
  else if constexpr (AnyView::impl_is_customized)
    return false;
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
    detail::fill_view<typename Plan::Space>(Plan::order(options), view, T());
  } else if constexpr (std::is_trivially_destructible_v<T>) {
    if (Plan::order(options).blocking) Kokkos::fence("Kokkos::realloc");
    detail::construct_elements<T, typename AnyView::device_type>(options, ViewAccess::tracker(view),
                                                                 view.data(), view.span());
  }
}

template <class Options, class AnyView, class Mapping>
void realloc_view(const Options& options, AnyView& view, const Mapping& wanted) {
  [[maybe_unused]] const Resizing<AnyView, Options> checked{};  // for its static_asserts
  if (detail::realloc_keeps_memory<Options>(view, wanted)) {
    if constexpr (!has_option<Options, WithoutInitializing_t>)
      detail::initialise_again(options, detail::storage_of(view));
    return;
  }
  const std::string label = view.label();
  const auto accessor = view.accessor();
  view = AnyView();  // first, so that the old and the new need not fit in memory together
  view = ViewAccess::allocate<AnyView>(options, label.c_str(), wanted, accessor);
}

}  // namespace detail

// Gives `view` another shape, and keeps the elements whose indices it still has. New ones are
// value-initialised. `shape` is a list of extents, a layout object or a mapping. If that is the
// shape that it has, nothing happens; if memory runs out, it throws and `view` is as it was.
// Without an instance among the options it waits for all earlier work, and has finished on return.
//
//   Kokkos::resize(particles, 2 * particles.extent(0));
//   Kokkos::resize(Kokkos::WithoutInitializing, grid, n, m);
template <class Data, class... Properties, class... Shape>
void resize(View<Data, Properties...>& view, Shape... shape) {
  detail::resize_view(view_alloc(), view, detail::new_mapping_of(view, shape...));
}

template <detail::ResizeOptions Options, class Data, class... Properties, class... Shape>
void resize(const Options& options, View<Data, Properties...>& view, Shape... shape) {
  detail::resize_view(Kokkos::view_alloc(options), view, detail::new_mapping_of(view, shape...));
}

// As resize, but keeps no element: all are as in a new View. It frees before it allocates. With the
// same shape it keeps the memory, which other Views may share, unless the elements have a
// destructor.
template <class Data, class... Properties, class... Shape>
void realloc(View<Data, Properties...>& view, Shape... shape) {
  detail::realloc_view(view_alloc(), view, detail::new_mapping_of(view, shape...));
}

template <detail::ResizeOptions Options, class Data, class... Properties, class... Shape>
void realloc(const Options& options, View<Data, Properties...>& view, Shape... shape) {
  detail::realloc_view(Kokkos::view_alloc(options), view, detail::new_mapping_of(view, shape...));
}

}  // namespace Kokkos

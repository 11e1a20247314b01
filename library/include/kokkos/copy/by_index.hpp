// Copies and fills of Views with a layout or an accessor of the program's own. Compiled code cannot
// address their elements, so one kernel goes through the indices and assigns to(i...) = from(i...).
#pragma once

#include <kokkos/copy/array_ref.hpp>
#include <kokkos/parallel/parallel_for.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace Kokkos::detail {

// A source whose elements are all one value.
template <class T>
struct Constant {
  T value;
};

// An element that chooses its accessor may need memory for a value, which its reference does not.
// A reference whose assignment is trivial would only be pointed elsewhere.
template <class To, class From>
concept AssignsThroughReferences =
    From::impl_is_customized &&
    std::is_assignable_v<typename To::reference_type, typename From::reference_type> &&
    !std::is_trivially_assignable_v<typename To::reference_type, typename From::reference_type>;

// Assigns the elements whose indices are within `shape`. `FirstFastest` orders the points. Inside
// a kernel, `To` and `From` are references.
template <class To, class From, bool FirstFastest>
struct AssignByIndex {
  static constexpr std::size_t rank = std::remove_cvref_t<To>::traits::rank;
  using Source = std::remove_cvref_t<From>;

  KOKKOS_FUNCTION void operator()(std::size_t point) const {
    std::size_t index[rank + 1] = {};
    for (std::size_t n = 0; below(n, rank); ++n) {
      const std::size_t r = FirstFastest ? n : rank - 1 - n;
      const std::size_t rest = n + 1 == rank ? 0 : point / shape.extent[r];
      index[r] = point - rest * shape.extent[r];
      point = rest;
    }
    if constexpr (is_view_v<Source>) {
      if constexpr (AssignsThroughReferences<std::remove_cvref_t<To>, Source>) {
        ViewAccess::at(to, index) = ViewAccess::at(from, index);
      } else {
        // The reference may be a proxy, and it is the value that is wanted.
        const typename Source::value_type& value = ViewAccess::at(from, index);
        ViewAccess::at(to, index) = value;
      }
    } else {
      ViewAccess::at(to, index) = from.value;
    }
  }

  To to;
  From from;
  Shape shape;
};

// Neighbouring threads take neighbouring elements of a dense destination, and else go in the order
// that suits the space.
template <class Space, class To>
inline constexpr bool first_is_fastest = std::is_same_v<typename To::array_layout, LayoutLeft> ||
                                         (!std::is_same_v<typename To::array_layout, LayoutRight> &&
                                          std::is_same_v<typename Space::array_layout, LayoutLeft>);

// The space whose kernel writes `To`: the one that was asked for, if it can.
template <class Asked, class To>
using WriterOf =
    std::conditional_t<SpaceAccessibility<Asked, typename To::memory_space>::accessible,
                       typename Asked::execution_space, typename To::memory_space::execution_space>;

// The elements of `from` where `space` can read them while it writes `to`. They are a copy if they
// are out of its reach, or share memory with `to`.
template <class Space, class To, class From>
auto readable_source(const Space& space, const To& to, const From& from) {
  constexpr bool in_reach = SpaceAccessibility<Space, typename From::memory_space>::accessible;
  using Where = typename std::conditional_t<in_reach, From, To>::memory_space;
  using Layout =
      std::conditional_t<has_free_outer_stride<From>, LayoutStride, typename From::array_layout>;
  using Source = Respelled<From, View, typename From::const_data_type, Layout, Where>;
  constexpr std::size_t bytes = sizeof(StoredIn<From>);

  const ArrayRef original = detail::spanned_by(from);
  Source source;
  if (in_reach && !shares_memory(detail::spanned_by(to), sizeof(StoredIn<To>), original, bytes)) {
    source = ViewAccess::assemble<Source>(from.data(), ViewAccess::tracker(from),
                                          MappingOf<Source>::like(ViewAccess::mapping(from)));
    ViewAccess::set_accessor(source, from.accessor());
  } else {
    if (in_reach && !std::is_trivially_copyable_v<StoredIn<From>>) refuse_overlap(original);
    source = ViewAccess::allocate<Source>(Kokkos::view_alloc(space, WithoutInitializing),
                                          "Kokkos::deep_copy source", ViewAccess::mapping(from),
                                          from.accessor());
    copy_array({space.instance_ref(), false}, detail::spanned_by(source), original, {bytes, bytes});
  }
  return source;
}

// Assigns the elements of `to` whose indices are within `shape`, from a View or a Constant. `Asked`
// is the execution space of `order`. Where another has to do the work, the call blocks.
template <class Asked, class To, class From>
void assign_by_index(Order order, const To& to, const From& from, const Shape& shape) {
  using Space = WriterOf<Asked, To>;
  constexpr bool as_asked = std::is_base_of_v<Space, Asked>;
  const Space space = as_asked ? Space(share_instance(order.instance)) : Space();
  const bool blocking = order.blocking || !as_asked;
  const auto launch = [&]<class Source>(const char* label, const Source& source,
                                        const hooks::Block& origin) {
    const CopyReport report({space.instance_ref(), blocking}, block_of(detail::outline_of(to)),
                            origin, size_of(shape) * sizeof(StoredIn<To>));
    Kokkos::parallel_for(label,
                         RangePolicy<Space, IndexType<std::size_t>>(space, 0, size_of(shape)),
                         AssignByIndex<To, Source, first_is_fastest<Space, To>>{to, source, shape});
    if (blocking) Kokkos::fence("Kokkos::deep_copy: after");
  };

  if (blocking) Kokkos::fence("Kokkos::deep_copy: before");
  if (!to.is_allocated() || size_of(shape) == 0) return;
  if constexpr (!is_view_v<From>)
    launch("Kokkos::ViewFill", from, scalar_block(&from));
  else if constexpr (From::impl_is_customized)  // copy_wide has put it within reach
    launch("Kokkos::ViewCopy", from, block_of(detail::outline_of(from)));
  else if (from.is_allocated())
    launch("Kokkos::ViewCopy", detail::readable_source(space, to, from),
           block_of(detail::outline_of(from)));
}

}  // namespace Kokkos::detail

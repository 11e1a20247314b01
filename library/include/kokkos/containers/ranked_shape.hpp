// RankedShape: the rank, extents and strides of a DynRankView, spelled out as those of an array of
// rank 7 whose further extents are 1.
#pragma once

#include <kokkos/view/view.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos::detail {
namespace report {

[[noreturn]] void wrong_rank(const Record* view, std::size_t rank, const char* use,
                             std::size_t wanted);

}  // namespace report

// `use` completes "it cannot be ... N", as in "indexed as of rank".
KOKKOS_INLINE_FUNCTION void require_rank(bool holds, [[maybe_unused]] const Tracker& view,
                                         [[maybe_unused]] std::size_t rank,
                                         [[maybe_unused]] const char* use,
                                         [[maybe_unused]] std::size_t wanted) {
  if (holds) return;
  KOKKOS_IF_ON_HOST((report::wrong_rank(view.record(), rank, use, wanted);))
  KOKKOS_IF_ON_DEVICE((Kokkos::abort("A GPU kernel used a DynRankView as one of another rank.");))
}

struct RankedShape {
  static constexpr std::size_t most = 7;

  unsigned used = 0;          // the rank
  std::size_t width = unset;  // of an element that chooses its accessor
  LayoutStride all{1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0};

  KOKKOS_FUNCTION void append(std::size_t extent, std::size_t stride) {
    if (used == most) Kokkos::abort("A DynRankView has at most 7 dimensions.");
    all.dimension[used] = extent;
    all.stride[used++] = stride;
  }

  // The rank is the number of extents before the first that was left out.
  template <class Layout>
  KOKKOS_FUNCTION static RankedShape of(const Layout& layout) {
    RankedShape shape;
    for (std::size_t r = 0; r < max_rank && layout.dimension[r] != unset; ++r) {
      if constexpr (std::is_same_v<Layout, LayoutStride>)
        shape.append(layout.dimension[r], layout.stride[r]);
      else
        shape.append(layout.dimension[r], 0);
    }
    if constexpr (!std::is_same_v<Layout, LayoutStride>) shape.pack<Layout>(layout.stride);
    return shape;
  }

  template <class Layout, SizeLike... Extent>
  KOKKOS_FUNCTION static RankedShape of(Extent... extents) {
    if constexpr (std::is_same_v<Layout, LayoutStride>) {
      static_assert(sizeof...(Extent) == 0,
                    "Give a LayoutStride DynRankView a layout object, not extents.");
      return RankedShape();
    } else {
      return of(Layout(static_cast<std::size_t>(extents)...));
    }
  }

  // The last number that is set is the width.
  template <class Layout, SizeLike... Number>
  KOKKOS_FUNCTION static RankedShape with_width(Number... numbers) {
    Layout layout(static_cast<std::size_t>(numbers)...);
    std::size_t last = 0;
    while (last + 1 < max_rank && layout.dimension[last + 1] != unset) ++last;
    const std::size_t given = layout.dimension[last];
    layout.dimension[last] = unset;
    RankedShape shape = of(layout);
    shape.width = given;
    return shape;
  }

  // The first `rank` dimensions of a View, with the nearest strides that `Layout` can have.
  template <class Layout, class AnyView>
  KOKKOS_FUNCTION static RankedShape like(const AnyView& view, std::size_t rank) {
    RankedShape shape;
    for (std::size_t r = 0; r < rank; ++r) shape.append(view.extent(r), view.stride(r));
    if constexpr (!std::is_same_v<Layout, LayoutStride>)
      shape.pack<Layout>(rank > 1 ? view.stride(nth_fastest<Layout>(1, rank)) : unset);
    return shape;
  }

  template <class Layout>
  KOKKOS_FUNCTION Layout layout() const {
    Layout layout;
    for (std::size_t r = 0; r < used; ++r) {
      layout.dimension[r] = all.dimension[r];
      if constexpr (std::is_same_v<Layout, LayoutStride>) layout.stride[r] = all.stride[r];
    }
    if constexpr (!std::is_same_v<Layout, LayoutStride>) {
      const std::size_t pitch = used > 1 ? all.stride[nth_fastest<Layout>(1, used)] : 0;
      if (used > 1 && pitch != all.dimension[nth_fastest<Layout>(0, used)]) layout.stride = pitch;
    }
    return layout;
  }

 private:
  template <class Layout>
  KOKKOS_FUNCTION static std::size_t nth_fastest(std::size_t n, std::size_t rank) {
    return std::is_same_v<Layout, LayoutLeft> ? n : rank - 1 - n;
  }

  // Sets the strides of a dense layout. The fastest index has room for `pitch`, if that is more.
  template <class Layout>
  KOKKOS_FUNCTION void pack(std::size_t pitch) {
    std::size_t step = 1;
    for (std::size_t n = 0; n < most; ++n) {
      const std::size_t r = nth_fastest<Layout>(n, most);
      const bool padded = used > 1 && r == nth_fastest<Layout>(0, used) && pitch != unset &&
                          pitch > all.dimension[r];
      all.stride[r] = step;
      step *= padded ? pitch : all.dimension[r];
    }
  }
};

}  // namespace Kokkos::detail

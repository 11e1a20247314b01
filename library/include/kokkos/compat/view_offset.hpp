// Layouts in the form that Kokkos had before mdspan, as Cabana's is: a class that holds the
// extents, and a specialisation of Impl::ViewOffset that maps indices. Here that becomes a
// LayoutMapping.
#pragma once

#include <kokkos/view/custom_mapping.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos {
namespace Impl {

template <class Dimension, class Layout, class Enable = void>
struct ViewOffset {
  static_assert(!std::is_same_v<Layout, Layout>,
                "A View's layout is LayoutLeft, LayoutRight, LayoutStride, or a type with a member "
                "template `mapping` as an mdspan's layout has.");
};

// Specialisations name it in a constructor that subview would call. Ours goes by their strides.
template <unsigned SourceRank, unsigned Rank>
struct SubviewExtents;

}  // namespace Impl

namespace detail {

// The `Dimension` of a ViewOffset. Each of N0 to N7 is a constant if the View's type gives it, and
// 1 beyond the rank.
#define KOKKOSCTL_OFFSET_EXTENT(R)                                            \
  template <std::size_t Static>                                               \
  struct OffsetExtent##R {                                                    \
    static constexpr std::size_t N##R = Static;                               \
    KOKKOS_FUNCTION constexpr OffsetExtent##R(std::size_t = 0) {}             \
  };                                                                          \
  template <>                                                                 \
  struct OffsetExtent##R<dynamic_extent> {                                    \
    KOKKOS_FUNCTION constexpr OffsetExtent##R(std::size_t n = 0) : N##R(n) {} \
    std::size_t N##R;                                                         \
  };
KOKKOSCTL_OFFSET_EXTENT(0)
KOKKOSCTL_OFFSET_EXTENT(1)
KOKKOSCTL_OFFSET_EXTENT(2)
KOKKOSCTL_OFFSET_EXTENT(3)
KOKKOSCTL_OFFSET_EXTENT(4)
KOKKOSCTL_OFFSET_EXTENT(5)
KOKKOSCTL_OFFSET_EXTENT(6)
KOKKOSCTL_OFFSET_EXTENT(7)
#undef KOKKOSCTL_OFFSET_EXTENT

template <class All, std::size_t R>
inline constexpr std::size_t offset_extent = below(R, All::rank()) ? All::static_extent(R) : 1;

template <class... Extent>
struct OffsetExtents : Extent... {
  OffsetExtents() = default;
  KOKKOS_FUNCTION constexpr OffsetExtents(std::conditional_t<true, std::size_t, Extent>... n)
      : Extent(n)... {}
};

template <class All>
struct OffsetDimension
    : OffsetExtents<OffsetExtent0<offset_extent<All, 0>>, OffsetExtent1<offset_extent<All, 1>>,
                    OffsetExtent2<offset_extent<All, 2>>, OffsetExtent3<offset_extent<All, 3>>,
                    OffsetExtent4<offset_extent<All, 4>>, OffsetExtent5<offset_extent<All, 5>>,
                    OffsetExtent6<offset_extent<All, 6>>, OffsetExtent7<offset_extent<All, 7>>> {
  using OffsetDimension::OffsetExtents::OffsetExtents;

  static constexpr unsigned rank = All::rank();
  static constexpr unsigned rank_dynamic = All::rank_dynamic();

  KOKKOS_FUNCTION constexpr std::size_t extent(std::size_t r) const {
    const std::size_t all[] = {this->N0, this->N1, this->N2, this->N3,
                               this->N4, this->N5, this->N6, this->N7};
    return r < max_rank ? all[r] : 1;
  }
};

template <class Layout>
struct OffsetLayout {
  template <class All>
  class mapping {
    using Offset = Impl::ViewOffset<OffsetDimension<All>, Layout>;
    using NoPadding = std::integral_constant<unsigned, 0>;

   public:
    using extents_type = All;
    using index_type = typename All::index_type;
    using size_type = typename All::size_type;
    using rank_type = typename All::rank_type;
    using layout_type = OffsetLayout;

    mapping() = default;
    KOKKOS_FUNCTION constexpr explicit mapping(const Layout& layout)
        : offset_(NoPadding(), layout) {}
    KOKKOS_FUNCTION constexpr explicit mapping(const All& all)
      requires(bool{Layout::is_extent_constructible})
        : mapping(layout_of(all, std::make_index_sequence<All::rank()>{})) {}
    template <class Other>
    KOKKOS_FUNCTION constexpr explicit mapping(const mapping<Other>& other)
        : offset_(other.offset_) {}

    template <class... Index>
    KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t operator()(Index... index) const {
      return offset_(index...);
    }

    KOKKOS_FUNCTION constexpr All extents() const { return All(Like{}, offset_.m_dim); }
    KOKKOS_FUNCTION constexpr std::size_t required_span_size() const { return offset_.span(); }
    KOKKOS_FUNCTION constexpr Layout layout() const { return offset_.layout(); }

    KOKKOS_FUNCTION static constexpr bool is_always_strided() { return Offset::is_regular::value; }
    KOKKOS_FUNCTION constexpr std::size_t stride(std::size_t r) const {
      std::size_t all[max_rank + 1] = {};
      offset_.stride(all);
      return all[r];
    }

    // An irregular layout has state that only its bytes show.
    KOKKOS_FUNCTION bool operator==(const mapping& other) const {
      bool same = extents() == other.extents();
      if constexpr (is_always_strided()) {
        for (std::size_t r = 0; below(r, All::rank()); ++r) same &= stride(r) == other.stride(r);
      } else {
        const auto* const left = reinterpret_cast<const unsigned char*>(&offset_);
        const auto* const right = reinterpret_cast<const unsigned char*>(&other.offset_);
        for (std::size_t i = 0; same && i < sizeof(Offset); ++i) same = left[i] == right[i];
      }
      return same;
    }

   private:
    template <class>
    friend class mapping;

    template <std::size_t... R>
    KOKKOS_FUNCTION static constexpr Layout layout_of(const All& all, std::index_sequence<R...>) {
      return Layout(all.extent(R)...);
    }

    Offset offset_{};
  };
};

template <class Layout>
  requires(!BuiltInLayout<Layout> && !Experimental::LayoutPolicy<Layout>)
struct SpanLayout<Layout> {
  using type = OffsetLayout<Layout>;
};

}  // namespace detail
}  // namespace Kokkos

// The three layouts. As a type, a layout chooses a View's index order; as a value, it carries
// extents.
#pragma once

#include <kokkos/runtime/allocation.hpp>
#include <kokkos/runtime/space_traits.hpp>

#include <cstddef>

// What rank-generic code passes for the extents that a View does not have.
#define KOKKOS_IMPL_CTOR_DEFAULT_ARG KOKKOS_INVALID_INDEX

namespace Kokkos {

inline constexpr std::size_t ARRAY_LAYOUT_MAX_RANK = detail::max_rank;

KOKKOSCTL_DEFINE_ROLE(array_layout)

// Which index varies fastest in a loop nest.
enum class Iterate { Default, Left, Right };

namespace detail {

inline constexpr std::size_t unset = KOKKOS_INVALID_INDEX;

template <class Layout>
struct DenseLayout {
  using array_layout = Layout;
  static constexpr bool is_extent_constructible = true;

  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): the layouts inherit it
  KOKKOS_FUNCTION explicit constexpr DenseLayout(std::size_t n0 = unset, std::size_t n1 = unset,
                                                 std::size_t n2 = unset, std::size_t n3 = unset,
                                                 std::size_t n4 = unset, std::size_t n5 = unset,
                                                 std::size_t n6 = unset, std::size_t n7 = unset)
      : dimension{n0, n1, n2, n3, n4, n5, n6, n7} {}

  KOKKOS_FUNCTION friend constexpr bool operator==(const Layout& left, const Layout& right) {
    for (std::size_t r = 0; r < max_rank; ++r)
      if (left.dimension[r] != right.dimension[r]) return false;
    return true;
  }

  std::size_t dimension[max_rank];  // NOLINT(modernize-use-default-member-init)
  std::size_t stride = unset;       // of the second-fastest index, if the fastest one is padded
};

}  // namespace detail

// The first index is contiguous, as in Fortran.
struct LayoutLeft : detail::DenseLayout<LayoutLeft> {
  using DenseLayout::DenseLayout;
  KOKKOS_FUNCTION constexpr LayoutLeft() {}  // NOLINT(modernize-use-equals-default)
};

// The last index is contiguous, as in C.
struct LayoutRight : detail::DenseLayout<LayoutRight> {
  using DenseLayout::DenseLayout;
  KOKKOS_FUNCTION constexpr LayoutRight() {}  // NOLINT(modernize-use-equals-default)
};

// Each index has a stride of its own.
struct LayoutStride {
  using array_layout = LayoutStride;
  static constexpr bool is_extent_constructible = false;

  KOKKOS_FUNCTION explicit constexpr LayoutStride(
      std::size_t n0 = detail::unset, std::size_t s0 = 0, std::size_t n1 = detail::unset,
      std::size_t s1 = 0, std::size_t n2 = detail::unset, std::size_t s2 = 0,
      std::size_t n3 = detail::unset, std::size_t s3 = 0, std::size_t n4 = detail::unset,
      std::size_t s4 = 0, std::size_t n5 = detail::unset, std::size_t s5 = 0,
      std::size_t n6 = detail::unset, std::size_t s6 = 0, std::size_t n7 = detail::unset,
      std::size_t s7 = 0)
      : dimension{n0, n1, n2, n3, n4, n5, n6, n7}, stride{s0, s1, s2, s3, s4, s5, s6, s7} {}

  // A compact layout in which index order[0] is the fastest, order[1] the next, and so on. If
  // `order` is no permutation, the layout has no extents.
  template <class Position, class Extent>
  KOKKOS_FUNCTION static LayoutStride order_dimensions(int rank, const Position* order,
                                                       const Extent* extents) {
    if (rank > static_cast<int>(detail::max_rank)) return LayoutStride();
    LayoutStride layout;
    std::size_t step = 1;
    for (int position = 0; position < rank; ++position) {
      const auto r = static_cast<int>(order[position]);
      if (r < 0 || r >= rank || layout.dimension[r] != detail::unset) return LayoutStride();
      layout.dimension[r] = extents[r];
      layout.stride[r] = step;
      step *= extents[r];
    }
    return layout;
  }

  KOKKOS_FUNCTION friend constexpr bool operator==(const LayoutStride& left,
                                                   const LayoutStride& right) {
    for (std::size_t r = 0; r < detail::max_rank; ++r)
      if (left.dimension[r] != right.dimension[r] || left.stride[r] != right.stride[r])
        return false;
    return true;
  }

  std::size_t dimension[detail::max_rank];  // NOLINT(modernize-use-default-member-init)
  std::size_t stride[detail::max_rank];     // NOLINT(modernize-use-default-member-init)
};

}  // namespace Kokkos

// What View::impl_map() returns: a View's address, extents and strides, under the names that EKAT
// and others use to make subviews by hand.
#pragma once

#include <kokkos/view/subview.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos {
namespace detail {

// A View's extents and strides. A program may change `m_stride`, which is the stride of the first
// index of LayoutRight and of the second index of LayoutLeft.
template <class Traits>
struct OffsetParts {
  static constexpr std::size_t rank = Traits::rank;
  static constexpr std::size_t free_index =
      std::is_same_v<typename Traits::array_layout, LayoutLeft> ? 1 : 0;

  KOKKOS_FUNCTION constexpr std::size_t extent(std::size_t r) const { return mapping.extent(r); }
  KOKKOS_FUNCTION constexpr std::size_t stride(std::size_t r) const {
    if (r == free_index) return m_stride;
    if (free_index == 0 || r == 0) return mapping.stride(r);
    std::size_t product = m_stride;
    for (std::size_t inner = 1; inner < r; ++inner) product *= extent(inner);
    return product;
  }

  // Indices beyond the rank are 0.
  template <class... Index>
  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t operator()(Index... index) const {
    [[maybe_unused]] std::size_t r = 0;
    std::size_t offset = 0;
    ((offset += static_cast<std::size_t>(index) * stride(r++)), ...);
    return offset;
  }

  MappingOf<Traits> mapping;
  std::size_t m_stride = 0;
};

template <class Traits>
struct ViewParts : ShapeShorthands<ViewParts<Traits>> {
  static_assert(PlainView<Traits>, "impl_map needs a View with a built-in layout and accessor.");

  using pointer_type = typename Traits::value_type*;
  using reference_type = typename AccessorOf<Traits>::reference;

  ViewParts() = default;
  template <class... Arguments>
  KOKKOS_FUNCTION explicit ViewParts(const View<Arguments...>& view)
      : m_impl_handle(view.data()),
        m_impl_offset{ViewAccess::mapping(view), view.stride(OffsetParts<Traits>::free_index)} {}

  KOKKOS_FUNCTION constexpr pointer_type data() const { return m_impl_handle; }
  KOKKOS_FUNCTION constexpr std::size_t extent(std::size_t r) const {
    return m_impl_offset.extent(r);
  }
  KOKKOS_FUNCTION constexpr std::size_t stride(std::size_t r) const {
    return m_impl_offset.stride(r);
  }

  template <class... Index>
  KOKKOS_FORCEINLINE_FUNCTION reference_type reference(Index... index) const {
    return m_impl_handle[m_impl_offset(index...)];
  }

  // Aborts if `Result` cannot have these strides.
  template <class Result>
  KOKKOS_FUNCTION Result view(const Tracker& owner) const {
    using Strided = View<typename Traits::data_type, LayoutStride, typename Traits::device_type>;
    return Result(ViewAccess::assemble<Strided>(data(), owner, MappingOf<Strided>::like(*this)));
  }

  pointer_type m_impl_handle = nullptr;
  OffsetParts<Traits> m_impl_offset;
};

template <class To, class From>
struct Conversion {
  static constexpr bool is_assignable = Assignable<To, From>;
};

}  // namespace detail

namespace Impl {

// <Traits, void> is the type of impl_map(), and <To, From, void> tells whether Views convert. It is
// an alias so that a specialisation, which a View would never use, does not compile.
template <class Traits, class Other = void, class = void>
using ViewMapping = std::conditional_t<std::is_void_v<Other>, detail::ViewParts<Traits>,
                                       detail::Conversion<Traits, Other>>;

}  // namespace Impl
}  // namespace Kokkos

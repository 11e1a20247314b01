// CustomMapping: a program's own LayoutMapping, with the members that View uses of StridedMapping.
#pragma once

#include <kokkos/view/extents.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos::detail {

template <class Layout, class Dims, class = std::make_index_sequence<Dims::rank>>
class CustomMapping;

// Each fold runs over R, the numbers of the dimensions.
template <class Layout, class Dims, std::size_t... R>
class CustomMapping<Layout, Dims, std::index_sequence<R...>> {
  using AllExtents = typename SpanExtents<Dims>::type;
  using Own = typename SpanLayout<Layout>::type::template mapping<AllExtents>;
  static_assert(
      Experimental::LayoutMapping<Own> && requires(const Own& own) { own(R...); },
      "The mapping of a View's layout needs extents_type, extents(), "
      "required_span_size(), operator() and operator==.");

 public:
  static constexpr bool has_strides = requires { requires Own::is_always_strided(); };

  KOKKOS_FUNCTION constexpr CustomMapping() : own_(empty()) {}

  // Takes the mapping of an mdspan, or of another CustomMapping.
  template <class Source>
  KOKKOS_FUNCTION static constexpr CustomMapping like(const Source& source) {
    return CustomMapping(Own(source.mapping()));
  }

  KOKKOS_FUNCTION static constexpr CustomMapping compact(
      [[maybe_unused]] const std::size_t* extents, [[maybe_unused]] std::size_t count) {
    static_assert(std::is_constructible_v<Own, AllExtents>,
                  "This layout needs more than extents. Give the View a mapping.");
    return CustomMapping(Own(
        AllExtents((below(R, Dims::rank_dynamic) && below(R, count) ? extents[R]
                                                                    : Dims::static_extent(R))...)));
  }

  // Only a layout in the older form, of compat/view_offset.hpp, has objects that hold extents.
  KOKKOS_FUNCTION static constexpr CustomMapping from(const Layout& layout,
                                                      const char* /*label*/ = nullptr) {
    static_assert(!Experimental::LayoutPolicy<Layout>,
                  "Give a View with a layout of your own its extents, or a mapping.");
    return CustomMapping(Own(layout));
  }
  KOKKOS_FUNCTION constexpr Layout layout() const {
    static_assert(!Experimental::LayoutPolicy<Layout>,
                  "A layout of your own holds no extents. Call mapping().");
    return own_.layout();
  }

  // The layout alone decides on padding.
  constexpr void pad(std::size_t /*element_bytes*/) {}

  KOKKOS_FUNCTION constexpr const Own& mapping() const { return own_; }

  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t offset(SizeFor<R>... index) const {
    return static_cast<std::size_t>(own_(index...));
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t extent(std::size_t r) const {
    return below(r, Dims::rank) ? own_.extents().extent(r) : 1;
  }

  KOKKOS_FUNCTION constexpr std::size_t stride(std::size_t r) const {
    static_assert(has_strides,
                  "Only a layout whose mapping is_always_strided() has strides and subviews.");
    return below(r, Dims::rank) ? static_cast<std::size_t>(own_.stride(r)) : 0;
  }

  KOKKOS_FUNCTION constexpr std::size_t size() const { return (std::size_t{1} * ... * extent(R)); }
  KOKKOS_FUNCTION constexpr std::size_t span() const {
    return static_cast<std::size_t>(own_.required_span_size());
  }

  template <class Other>
  KOKKOS_FUNCTION constexpr bool equivalent(const Other& other) const {
    return ((extent(R) == other.extent(R)) && ...) && own_ == Own(other.mapping());
  }

  // The strides are 0 if it has none.
  KOKKOS_FUNCTION constexpr Shape shape() const {
    if constexpr (has_strides)
      return {Dims::rank, {extent(R)...}, {stride(R)...}};
    else
      return {Dims::rank, {extent(R)...}, {}};
  }

  static Shape shape_of(const CustomMapping& mapping) { return mapping.shape(); }

  // What to allocate: the span. Extents whose product overflows give no true span, so those go to
  // the allocator as they are, to be refused there.
  constexpr Shape storage_shape() const {
    [[maybe_unused]] std::ptrdiff_t product = 1;
    if ((__builtin_mul_overflow(product, extent(R), &product) || ...)) return shape();
    return {1, {span()}, {1}};
  }

 private:
  KOKKOS_FUNCTION constexpr explicit CustomMapping(const Own& own) : own_(own) {}

  KOKKOS_FUNCTION static constexpr Own empty() {
    if constexpr (std::is_default_constructible_v<Own>)
      return Own();
    else
      return Own(AllExtents());
  }

  Own own_;
};

}  // namespace Kokkos::detail

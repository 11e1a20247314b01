// The mappings of mdspan's five layouts, which are one class: they differ only in what they store.
#pragma once

#include <kokkos/view/extents.hpp>

#include <array>
#include <cstddef>
#include <type_traits>

namespace Kokkos {

// Selects the constructor of a strided mapping that takes a C array.
struct mdspan_non_standard_tag {};
inline constexpr mdspan_non_standard_tag mdspan_non_standard;

namespace detail {

// `Fastest` is the contiguous index, or Default if each has a stride of its own. A `Padding` of 0
// is a layout that has none.
template <class Layout, class Extents, Iterate Fastest, std::size_t Padding = 0>
class SpanMapping {
  static constexpr std::size_t rank = Extents::rank();
  static constexpr bool strided = Fastest == Iterate::Default;
  static constexpr bool pitched = Padding > 0 && rank > 1;
  static constexpr bool statically_padded = Padding > 0 && Padding != dynamic_extent;

  template <class E, Iterate F>
  static constexpr bool converts = std::is_constructible_v<Extents, E> &&
                                   (F == Fastest || rank <= 1 || strided || F == Iterate::Default);
  template <class E, Iterate F, std::size_t P>
  static constexpr bool may_not_fit =
      !std::is_convertible_v<E, Extents> || (rank > 0 && !strided && F == Iterate::Default) ||
      (pitched && statically_padded && P == dynamic_extent);

 public:
  using extents_type = Extents;
  using index_type = typename Extents::index_type;
  using size_type = typename Extents::size_type;
  using rank_type = typename Extents::rank_type;
  using layout_type = Layout;

  static constexpr std::size_t padding_value = Padding;

  KOKKOS_FUNCTION constexpr SpanMapping() noexcept : SpanMapping(Extents()) {}

  // A strided mapping starts out as layout_right.
  KOKKOS_FUNCTION constexpr SpanMapping(const Extents& shape) noexcept : extents_(shape) {
    if constexpr (pitched) pad(static_cast<index_type>(statically_padded ? Padding : 1));
    if constexpr (strided)
      for (rank_type r = 0; below(r, rank); ++r) stored_[r] = dense_stride(r);
  }

  template <class Integer>
    requires(Padding > 0 && std::is_convertible_v<Integer, index_type>)
  KOKKOS_FUNCTION constexpr SpanMapping(const Extents& shape, Integer padding) noexcept
      : extents_(shape) {
    if constexpr (pitched) pad(static_cast<index_type>(padding));
  }

  template <ListOf<index_type> Strides>
    requires(strided)
  KOKKOS_FUNCTION constexpr SpanMapping(const Extents& shape, const Strides& strides) noexcept
      : extents_(shape) {
    for (rank_type r = 0; below(r, rank); ++r) stored_[r] = static_cast<index_type>(strides[r]);
  }

  template <ListOf<index_type> Strides>
    requires(strided)
  KOKKOS_FUNCTION constexpr SpanMapping(mdspan_non_standard_tag, const Extents& shape,
                                        const Strides& strides) noexcept
      : SpanMapping(shape, strides) {}

  // Both abort if this layout cannot express the other's strides. They are two because g++ 12 drops
  // a conditional `explicit` from an inherited constructor.
  template <class L, class E, Iterate F, std::size_t P>
    requires(converts<E, F> && !may_not_fit<E, F, P>)
  KOKKOS_FUNCTION constexpr SpanMapping(const SpanMapping<L, E, F, P>& other) noexcept
      : extents_(other.extents()) {
    convert_strides(other);
  }
  template <class L, class E, Iterate F, std::size_t P>
    requires(converts<E, F> && may_not_fit<E, F, P>)
  KOKKOS_FUNCTION explicit constexpr SpanMapping(const SpanMapping<L, E, F, P>& other) noexcept
      : extents_(other.extents()) {
    convert_strides(other);
  }

  // The tag is deduced, so that `{}` in its place means default extents.
  template <class Tag, class Source>
    requires std::is_same_v<Tag, Like>
  KOKKOS_FUNCTION constexpr SpanMapping(Tag, const Source& source) noexcept
      : extents_(Like{}, source) {
    copy_strides(source);
  }

  template <class... Index>
    requires(sizeof...(Index) == rank && (std::is_convertible_v<Index, index_type> && ...))
  KOKKOS_FORCEINLINE_FUNCTION constexpr index_type operator()(Index... index) const noexcept {
    [[maybe_unused]] rank_type r = 0;
    index_type offset = 0;
    ((offset += static_cast<index_type>(index) * stride(r++)), ...);
    return offset;
  }

  KOKKOS_FUNCTION constexpr const Extents& extents() const noexcept { return extents_; }

  KOKKOS_FORCEINLINE_FUNCTION constexpr index_type stride(rank_type r) const noexcept {
    if constexpr (strided)
      return stored_[r];
    else
      return dense_stride(r);
  }

  KOKKOS_FUNCTION constexpr std::array<index_type, rank> strides() const noexcept {
    std::array<index_type, rank> all{};
    for (rank_type r = 0; below(r, rank); ++r) all[r] = stride(r);
    return all;
  }

  KOKKOS_FUNCTION constexpr index_type required_span_size() const noexcept {
    if (size() == 0) return 0;
    index_type span = 1;
    for (rank_type r = 0; below(r, rank); ++r) span += (extent(r) - 1) * stride(r);
    return span;
  }

  KOKKOS_FUNCTION static constexpr bool is_always_unique() noexcept { return true; }
  KOKKOS_FUNCTION static constexpr bool is_always_strided() noexcept { return true; }
  KOKKOS_FUNCTION static constexpr bool is_always_exhaustive() noexcept {
    return !strided && !pitched;
  }
  KOKKOS_FUNCTION static constexpr bool is_unique() noexcept { return true; }
  KOKKOS_FUNCTION static constexpr bool is_strided() noexcept { return true; }
  KOKKOS_FUNCTION constexpr bool is_exhaustive() const noexcept {
    return required_span_size() == size();
  }

  template <class L, class E, Iterate F, std::size_t P>
  KOKKOS_FUNCTION constexpr bool operator==(const SpanMapping<L, E, F, P>& other) const noexcept {
    bool same = extents_ == other.extents();
    for (rank_type r = 0; same && below(r, rank); ++r)
      same = stride(r) == static_cast<index_type>(other.stride(r));
    return same;
  }

 private:
  // The dimension that is the `n`th fastest. It is its own inverse.
  KOKKOS_FORCEINLINE_FUNCTION static constexpr rank_type by_speed(rank_type n) {
    return Fastest == Iterate::Left ? n : rank - 1 - n;
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr index_type extent(rank_type r) const {
    return extents_.extent(r);
  }

  KOKKOS_FUNCTION constexpr index_type size() const {
    index_type product = 1;
    for (rank_type r = 0; below(r, rank); ++r) product *= extent(r);
    return product;
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr index_type dense_stride(rank_type r) const {
    index_type product = 1;
    for (rank_type n = 0; below(n, rank); ++n)
      if (n < by_speed(r)) product *= pitched && n == 0 ? stored_[0] : extent(by_speed(n));
    return product;
  }

  KOKKOS_FUNCTION constexpr void pad(index_type multiple) {
    const index_type row = extent(by_speed(0));
    stored_[0] = multiple > 0 ? (row + multiple - 1) / multiple * multiple : row;
  }

  template <class Source>
  KOKKOS_FUNCTION constexpr void copy_strides([[maybe_unused]] const Source& source) {
    if constexpr (pitched) stored_[0] = static_cast<index_type>(source.stride(by_speed(1)));
    if constexpr (strided)
      for (rank_type r = 0; below(r, rank); ++r)
        stored_[r] = static_cast<index_type>(source.stride(r));
  }

  template <class Source>
  KOKKOS_FUNCTION constexpr void convert_strides(const Source& source) {
    copy_strides(source);
    for (rank_type r = 0; below(r, rank); ++r)
      if (size() > 0 && extent(r) > 1 && stride(r) != static_cast<index_type>(source.stride(r)))
        Kokkos::abort("An mdspan was given strides that its layout does not allow.");
  }

  Extents extents_;
  index_type stored_[strided && rank > 0 ? rank : 1] = {};  // every stride, or the padded row
};

}  // namespace detail

// An inherited constructor deduces nothing, so those that programs deduce from are repeated.

template <class Extents>
class layout_left::mapping : public detail::SpanMapping<layout_left, Extents, Iterate::Left> {
 public:
  using mapping::SpanMapping::SpanMapping;
  mapping() = default;
  KOKKOS_FUNCTION constexpr mapping(const Extents& shape) noexcept : mapping::SpanMapping(shape) {}
};

template <class Extents>
class layout_right::mapping : public detail::SpanMapping<layout_right, Extents, Iterate::Right> {
 public:
  using mapping::SpanMapping::SpanMapping;
  mapping() = default;
  KOKKOS_FUNCTION constexpr mapping(const Extents& shape) noexcept : mapping::SpanMapping(shape) {}
};

template <class Extents>
class layout_stride::mapping
    : public detail::SpanMapping<layout_stride, Extents, Iterate::Default> {
 public:
  using mapping::SpanMapping::SpanMapping;
  mapping() = default;
  template <detail::ListOf<std::size_t> Strides>
  KOKKOS_FUNCTION constexpr mapping(const Extents& shape, const Strides& strides) noexcept
      : mapping::SpanMapping(shape, strides) {}
};

template <std::size_t Padding>
template <class Extents>
class Experimental::layout_left_padded<Padding>::mapping
    : public detail::SpanMapping<layout_left_padded, Extents, Iterate::Left, Padding> {
 public:
  using mapping::SpanMapping::SpanMapping;
};

template <std::size_t Padding>
template <class Extents>
class Experimental::layout_right_padded<Padding>::mapping
    : public detail::SpanMapping<layout_right_padded, Extents, Iterate::Right, Padding> {
 public:
  using mapping::SpanMapping::SpanMapping;
};

}  // namespace Kokkos

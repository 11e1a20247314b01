// Kokkos::mdspan: that of C++23, for host and device, and indexed with () under C++20.
#pragma once

#include <kokkos/extras/mdspan_layouts.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos {

// A multidimensional reference to memory that it does not own.
//
//   Kokkos::mdspan matrix(data, rows, columns);
//   matrix(i, j) = 0;
template <class Element, class Extents, class Layout, class Accessor>
class mdspan {
 public:
  using extents_type = Extents;
  using layout_type = Layout;
  using accessor_type = Accessor;
  using mapping_type = typename Layout::template mapping<Extents>;
  using element_type = Element;
  using value_type = std::remove_cv_t<Element>;
  using index_type = typename Extents::index_type;
  using size_type = typename Extents::size_type;
  using rank_type = typename Extents::rank_type;
  using data_handle_type = typename Accessor::data_handle_type;
  using reference = typename Accessor::reference;

  mdspan() = default;

  template <class... Given>
    requires((std::is_convertible_v<Given, index_type> && ...) &&
             std::is_constructible_v<Extents, Given...>)
  KOKKOS_FUNCTION explicit constexpr mdspan(data_handle_type data, Given... given)
      : mdspan(data, Extents(static_cast<index_type>(given)...)) {}

  template <template <class, std::size_t, class...> class List, class T, std::size_t N,
            class... Rest>
    requires detail::ListOf<List<T, N, Rest...>, index_type>
  KOKKOS_FUNCTION explicit(N != Extents::rank_dynamic()) constexpr mdspan(
      data_handle_type data, const List<T, N, Rest...>& given)
      : mdspan(data, Extents(given)) {}

  KOKKOS_FUNCTION constexpr mdspan(data_handle_type data, const Extents& shape)
      : data_(data), mapping_(shape) {}

  KOKKOS_FUNCTION constexpr mdspan(data_handle_type data, const mapping_type& mapping,
                                   const Accessor& accessor = Accessor())
      : data_(data), mapping_(mapping), accessor_(accessor) {}

  template <class T, class E, class L, class A, class Theirs = typename L::template mapping<E>>
    requires(std::is_constructible_v<mapping_type, const Theirs&> &&
             std::is_constructible_v<Accessor, const A&>)
  KOKKOS_FUNCTION explicit(
      !std::is_convertible_v<const Theirs&, mapping_type> ||
      !std::is_convertible_v<const A&, Accessor>) constexpr mdspan(const mdspan<T, E, L, A>& other)
      : data_(other.data_handle()), mapping_(other.mapping()), accessor_(other.accessor()) {}

  // Elements.

  template <class... Index>
    requires(std::is_convertible_v<Index, index_type> && ...)
  KOKKOS_FORCEINLINE_FUNCTION constexpr reference operator()(Index... index) const {
    static_assert(sizeof...(Index) == Extents::rank(),
                  "An mdspan takes as many indices as it has dimensions.");
    return accessor_.access(data_,
                            static_cast<std::size_t>(mapping_(static_cast<index_type>(index)...)));
  }

  template <detail::ListOf<index_type> List>
  KOKKOS_FORCEINLINE_FUNCTION constexpr reference operator()(const List& indices) const {
    return at(indices, std::make_index_sequence<Extents::rank()>{});
  }

#ifdef __cpp_multidimensional_subscript
  template <class... Index>
  KOKKOS_FORCEINLINE_FUNCTION constexpr reference operator[](const Index&... index) const {
    return (*this)(index...);
  }
#else
  template <class Index>
  KOKKOS_FORCEINLINE_FUNCTION constexpr reference operator[](const Index& index) const {
    return (*this)(index);
  }
#endif

  // Parts.

  KOKKOS_FUNCTION constexpr const data_handle_type& data_handle() const noexcept { return data_; }
  KOKKOS_FUNCTION constexpr const mapping_type& mapping() const noexcept { return mapping_; }
  KOKKOS_FUNCTION constexpr const Accessor& accessor() const noexcept { return accessor_; }
  KOKKOS_FUNCTION constexpr const Extents& extents() const noexcept { return mapping_.extents(); }

  // Shape.

  KOKKOS_FUNCTION static constexpr rank_type rank() noexcept { return Extents::rank(); }
  KOKKOS_FUNCTION static constexpr rank_type rank_dynamic() noexcept {
    return Extents::rank_dynamic();
  }
  KOKKOS_FUNCTION static constexpr std::size_t static_extent(rank_type r) noexcept {
    return Extents::static_extent(r);
  }
  KOKKOS_FUNCTION constexpr index_type extent(rank_type r) const noexcept {
    return extents().extent(r);
  }
  KOKKOS_FUNCTION constexpr index_type stride(rank_type r) const { return mapping_.stride(r); }

  KOKKOS_FUNCTION constexpr size_type size() const noexcept {
    size_type product = 1;
    for (rank_type r = 0; detail::below(r, rank()); ++r)
      product *= static_cast<size_type>(extent(r));
    return product;
  }
  KOKKOS_FUNCTION constexpr bool empty() const noexcept { return size() == 0; }

  KOKKOS_FUNCTION static constexpr bool is_always_unique() {
    return mapping_type::is_always_unique();
  }
  KOKKOS_FUNCTION static constexpr bool is_always_exhaustive() {
    return mapping_type::is_always_exhaustive();
  }
  KOKKOS_FUNCTION static constexpr bool is_always_strided() {
    return mapping_type::is_always_strided();
  }
  KOKKOS_FUNCTION constexpr bool is_unique() const { return mapping_.is_unique(); }
  KOKKOS_FUNCTION constexpr bool is_exhaustive() const { return mapping_.is_exhaustive(); }
  KOKKOS_FUNCTION constexpr bool is_strided() const { return mapping_.is_strided(); }

 private:
  template <class List, std::size_t... R>
  KOKKOS_FORCEINLINE_FUNCTION constexpr reference at([[maybe_unused]] const List& indices,
                                                     std::index_sequence<R...>) const {
    return (*this)(static_cast<index_type>(indices[R])...);
  }

  data_handle_type data_{};
  mapping_type mapping_;
  Accessor accessor_{};
};

template <class T, class... Given>
  requires(std::is_convertible_v<Given, std::size_t> && ...)
KOKKOS_DEDUCTION_GUIDE explicit mdspan(T*, Given...)
    -> mdspan<T, dextents<std::size_t, sizeof...(Given)>>;

template <class T, template <class, std::size_t, class...> class List, class Index, std::size_t N,
          class... Rest>
  requires detail::ListOf<List<Index, N, Rest...>, std::size_t>
KOKKOS_DEDUCTION_GUIDE mdspan(T*, const List<Index, N, Rest...>&)
    -> mdspan<T, dextents<std::size_t, N>>;

template <class T, class Index, std::size_t... Static>
KOKKOS_DEDUCTION_GUIDE mdspan(T*, const extents<Index, Static...>&)
    -> mdspan<T, extents<Index, Static...>>;

template <class T, class Mapping>
KOKKOS_DEDUCTION_GUIDE mdspan(T*, const Mapping&)
    -> mdspan<T, typename Mapping::extents_type, typename Mapping::layout_type>;

template <class Mapping, class Accessor>
KOKKOS_DEDUCTION_GUIDE mdspan(const typename Accessor::data_handle_type&, const Mapping&,
                              const Accessor&)
    -> mdspan<typename Accessor::element_type, typename Mapping::extents_type,
              typename Mapping::layout_type, Accessor>;

}  // namespace Kokkos

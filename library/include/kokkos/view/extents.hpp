// Kokkos::extents and dextents: those of C++23, for host and device.
#pragma once

#include <kokkos/base/array.hpp>
#include <kokkos/base/error.hpp>
#include <kokkos/view/mapping.hpp>
#include <kokkos/view/mdspan_types.hpp>

#include <cstddef>
#include <limits>
#include <type_traits>
#include <utility>

namespace Kokkos {
namespace detail {

// A std::array, std::span or Kokkos::Array of indices.
template <class List, class Index>
concept ListOf = requires(const List& list) { static_cast<Index>(list[0]); };

template <class>
inline constexpr std::size_t dynamic_for = dynamic_extent;

}  // namespace detail

// The extents of an mdspan. Each `Static` is a number, or dynamic_extent for one given at run time.
template <class Index, std::size_t... Static>
class extents {
  static_assert(std::is_integral_v<Index>, "The first argument of extents is an integer type.");

  static constexpr std::size_t all = sizeof...(Static);
  static constexpr std::size_t dynamic = (std::size_t{0} + ... + (Static == dynamic_extent));

 public:
  using index_type = Index;
  using size_type = std::make_unsigned_t<Index>;
  using rank_type = std::size_t;

  KOKKOS_FUNCTION static constexpr rank_type rank() noexcept { return all; }
  KOKKOS_FUNCTION static constexpr rank_type rank_dynamic() noexcept { return dynamic; }

  KOKKOS_FORCEINLINE_FUNCTION static constexpr std::size_t static_extent(rank_type r) noexcept {
    return detail::Extents<Static...>::static_extent(r);
  }
  KOKKOS_FORCEINLINE_FUNCTION constexpr Index extent(rank_type r) const noexcept {
    return static_extent(r) == dynamic_extent ? stored_[place_of(r)]
                                              : static_cast<Index>(static_extent(r));
  }

  extents() = default;

  // Each takes the run-time extents, or all of them.
  template <class... Given>
    requires((std::is_convertible_v<Given, Index> && ...) &&
             (sizeof...(Given) == dynamic || sizeof...(Given) == all))
  KOKKOS_FUNCTION explicit constexpr extents(Given... given) noexcept
      : extents(Array<Index, sizeof...(Given)>{static_cast<Index>(given)...}) {}

  template <template <class, std::size_t, class...> class List, class T, std::size_t N,
            class... Rest>
    requires(detail::ListOf<List<T, N, Rest...>, Index> && (N == dynamic || N == all))
  KOKKOS_FUNCTION explicit(N !=
                           dynamic) constexpr extents(const List<T, N, Rest...>& given) noexcept {
    for (rank_type n = 0; detail::below(n, N); ++n) {
      if constexpr (N == all)
        set(n, static_cast<Index>(given[n]));
      else
        stored_[n] = static_cast<Index>(given[n]);
    }
  }

  // Explicit where it can fail: a run-time extent becomes static, or the index type narrows.
  template <class Other, std::size_t... Theirs>
    requires(sizeof...(Theirs) == all &&
             ((Static == dynamic_extent || Theirs == dynamic_extent || Static == Theirs) && ...))
  KOKKOS_FUNCTION explicit(
      ((Static != dynamic_extent && Theirs == dynamic_extent) || ...) ||
      std::numeric_limits<Index>::digits <
          std::numeric_limits<Other>::digits) constexpr extents(const extents<Other, Theirs...>&
                                                                    other) noexcept
      : extents(detail::Like{}, other) {}

  template <class Source>
  KOKKOS_FUNCTION constexpr extents(detail::Like, [[maybe_unused]] const Source& source) noexcept {
    for (rank_type r = 0; detail::below(r, all); ++r) set(r, static_cast<Index>(source.extent(r)));
  }

  template <class Other, std::size_t... Theirs>
  KOKKOS_FUNCTION constexpr bool operator==(const extents<Other, Theirs...>& other) const noexcept {
    bool same = sizeof...(Theirs) == all;
    for (rank_type r = 0; same && detail::below(r, all); ++r)
      same = static_cast<std::size_t>(extent(r)) == static_cast<std::size_t>(other.extent(r));
    return same;
  }

 private:
  // How many run-time extents come before dimension `r`.
  KOKKOS_FORCEINLINE_FUNCTION static constexpr std::size_t place_of([[maybe_unused]] rank_type r) {
    [[maybe_unused]] std::size_t position = 0;
    std::size_t before = 0;
    ((before += position++ < r && Static == dynamic_extent ? 1 : 0), ...);
    return before;
  }

  KOKKOS_FUNCTION constexpr void set(rank_type r, Index value) {
    if (static_extent(r) == dynamic_extent)
      stored_[place_of(r)] = value;
    else if (value != extent(r))
      Kokkos::abort("An mdspan was given an extent that differs from its static one.");
  }

  Index stored_[dynamic > 0 ? dynamic : 1] = {};
};

template <class... Given>
  requires(std::is_convertible_v<Given, std::size_t> && ...)
KOKKOS_DEDUCTION_GUIDE explicit extents(Given...)
    -> extents<std::size_t, detail::dynamic_for<Given>...>;

namespace detail {

template <class Index, std::size_t Rank, std::size_t... Static>
struct DynamicExtents : DynamicExtents<Index, Rank - 1, dynamic_extent, Static...> {};
template <class Index, std::size_t... Static>
struct DynamicExtents<Index, 0, Static...> {
  using type = extents<Index, Static...>;
};

}  // namespace detail

// Extents that are all given at run time.
template <class Index, std::size_t Rank>
using dextents = typename detail::DynamicExtents<Index, Rank>::type;

}  // namespace Kokkos

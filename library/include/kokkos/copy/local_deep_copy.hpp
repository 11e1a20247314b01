// local_deep_copy: copies and fills inside a kernel, by a whole team or by the calling thread.
#pragma once

#include <kokkos/policy/nested.hpp>
#include <kokkos/view/view.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos {
namespace detail {

// The offset in `view` of element number `n`, counting in the order that suits `Layout`.
template <class Layout, class AnyView>
KOKKOS_FORCEINLINE_FUNCTION std::size_t offset_of_nth(const AnyView& view, std::size_t n) {
  constexpr std::size_t rank = AnyView::traits::rank;
  std::size_t offset = 0;
  for (std::size_t k = 0; below(k, rank); ++k) {
    const std::size_t r = std::is_same_v<Layout, LayoutLeft> ? k : rank - 1 - k;
    const std::size_t rest = k + 1 == rank ? 0 : n / view.extent(r);
    offset += (n - rest * view.extent(r)) * view.stride(r);
    n = rest;
  }
  return offset;
}

// A loop in the form of a nested policy, for one thread alone.
struct WholeRange {
  std::size_t count;

  template <class Visit>
  KOKKOS_FORCEINLINE_FUNCTION void each(const Visit& visit) const {
    for (std::size_t n = 0; n < count; ++n) visit(n);
  }
};

template <class Range, class To, class From>
KOKKOS_FUNCTION void copy_locally(const Range& range, const To& to, const From& from) {
  static_assert(To::traits::rank == From::traits::rank,
                "local_deep_copy needs two Views of the same rank.");
  using Layout = typename To::array_layout;
  if (!to.is_allocated()) return;
  for (std::size_t r = 0; below(r, To::traits::rank); ++r)
    if (to.extent(r) != from.extent(r))
      Kokkos::abort("Kokkos::Experimental::local_deep_copy: the Views differ in their extents.");
  if (to.span_is_contiguous() && ViewAccess::mapping(to).equivalent(ViewAccess::mapping(from)))
    range.each([&](std::size_t n) { to.data()[n] = from.data()[n]; });
  else
    range.each([&](std::size_t n) {
      to.data()[detail::offset_of_nth<Layout>(to, n)] =
          from.data()[detail::offset_of_nth<Layout>(from, n)];
    });
}

template <class Range, class To>
KOKKOS_FUNCTION void fill_locally(const Range& range, const To& to,
                                  const typename To::value_type& value) {
  using Layout = typename To::array_layout;
  if (to.span_is_contiguous())
    range.each([&](std::size_t n) { to.data()[n] = value; });
  else
    range.each([&](std::size_t n) { to.data()[detail::offset_of_nth<Layout>(to, n)] = value; });
}

}  // namespace detail

namespace Experimental {

template <class ToData, class... To, class FromData, class... From>
KOKKOS_FUNCTION void local_deep_copy(const View<ToData, To...>& to,
                                     const View<FromData, From...>& from) {
  detail::copy_locally(detail::WholeRange{to.size()}, to, from);
}

template <class Data, class... Properties>
KOKKOS_FUNCTION void local_deep_copy(
    const View<Data, Properties...>& to,
    typename ViewTraits<Data, Properties...>::const_value_type& value) {
  detail::fill_locally(detail::WholeRange{to.size()}, to, value);
}

// Every thread of the team must call these. They have a team barrier before and after.

template <detail::TeamHandle Team, class ToData, class... To, class FromData, class... From>
KOKKOS_FUNCTION void local_deep_copy(const Team& team, const View<ToData, To...>& to,
                                     const View<FromData, From...>& from) {
  team.team_barrier();
  detail::copy_locally(Kokkos::TeamVectorRange(team, to.size()), to, from);
  team.team_barrier();
}

template <detail::TeamHandle Team, class Data, class... Properties>
KOKKOS_FUNCTION void local_deep_copy(
    const Team& team, const View<Data, Properties...>& to,
    typename ViewTraits<Data, Properties...>::const_value_type& value) {
  team.team_barrier();
  detail::fill_locally(Kokkos::TeamVectorRange(team, to.size()), to, value);
  team.team_barrier();
}

}  // namespace Experimental
}  // namespace Kokkos

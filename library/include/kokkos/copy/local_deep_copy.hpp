// local_deep_copy: copies and fills inside a kernel, by a whole team or by the calling thread.
#pragma once

#include <kokkos/copy/by_index.hpp>
#include <kokkos/policy/nested.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos {
namespace detail {

// Assigns element number `n`, counted in the order that suits the destination.
template <class To, class From>
using AssignNth =
    AssignByIndex<const To&, const From&, std::is_same_v<typename To::array_layout, LayoutLeft>>;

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
  if (!to.is_allocated()) return;
  for (std::size_t r = 0; below(r, To::traits::rank); ++r)
    if (to.extent(r) != from.extent(r))
      Kokkos::abort("Kokkos::Experimental::local_deep_copy: the Views differ in their extents.");
  if constexpr (PlainView<To> && PlainView<From>) {
    if (to.span_is_contiguous() && ViewAccess::mapping(to).equivalent(ViewAccess::mapping(from)))
      return range.each([&](std::size_t n) { to.data()[n] = from.data()[n]; });
  }
  range.each(AssignNth<To, From>{to, from, ViewAccess::mapping(to).shape()});
}

template <class Range, class To>
KOKKOS_FUNCTION void fill_locally(const Range& range, const To& to,
                                  const typename To::value_type& value) {
  if constexpr (PlainView<To>) {
    if (to.span_is_contiguous()) return range.each([&](std::size_t n) { to.data()[n] = value; });
  }
  using Source = Constant<const typename To::value_type&>;
  range.each(AssignNth<To, Source>{to, Source{value}, ViewAccess::mapping(to).shape()});
}

}  // namespace detail

namespace Experimental {

// The calling thread copies or fills a whole View. A copy aborts if the extents differ.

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

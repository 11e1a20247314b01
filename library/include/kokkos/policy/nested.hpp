// The policies of loops inside a team kernel, and of `single`.
#pragma once

#include <kokkos/policy/mdrange.hpp>
#include <kokkos/policy/team_member.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos {
namespace detail {

template <class T>
concept TeamHandle = is_team_handle_v<T>;

template <Level Shared, class Index, class Member>
struct NestedRange {
  static constexpr Level level = Shared;
  using index_type = Index;

  // Calls `visit(i)` for this thread's share of the indices.
  template <class Visit>
  KOKKOS_FORCEINLINE_FUNCTION void each(const Visit& visit) const {
    const auto& thread = member.thread();
    if constexpr (std::remove_cvref_t<decltype(thread)>::shares_are_contiguous) {
      const Stride<Index> mine = thread.template share<Shared>(start, end);
      for (Index i = mine.begin; i < mine.end; ++i) visit(i);
    } else {
      // Counted from zero, as a step past an `end` near the type's maximum would overflow.
      const Index length = start < end ? end - start : 0;
      const auto step = static_cast<Index>(thread.template width<Shared>());
      for (auto n = static_cast<Index>(thread.template rank<Shared>()); n < length; n += step)
        visit(start + n);
    }
  }

  // The same. With the count known up front, a compiler can issue several turns' loads together.
  // That is worth a division only where the turns are many and store nothing.
  template <class Visit>
  KOKKOS_FORCEINLINE_FUNCTION void each_counted(const Visit& visit) const {
    const Stride<Index> mine = member.thread().template share<Shared>(start, end);
    const Index turns = mine.begin < mine.end ? (mine.end - mine.begin - 1) / mine.step + 1 : 0;
    for (Index turn = 0; turn < turns; ++turn) visit(mine.begin + turn * mine.step);
  }

  const Member& member;
  Index start, end;
};

// The type in which a nested loop counts: what arithmetic on its bounds would give.
template <class... Bounds>
using NestedIndex =
    std::conditional_t<std::is_integral_v<decltype((+std::declval<Bounds>() + ...))>,
                       decltype((+std::declval<Bounds>() + ...)), std::int64_t>;

// Threads share the slowest dimension and lanes the fastest. The others are plain loops.
template <Level Shared, class Pattern, class Member>
class NestedBox {
  static constexpr int rank = Pattern::rank;
  static constexpr bool left =
      resolved<typename Member::execution_space>(Pattern::outer_direction) == Iterate::Left;

 public:
  static constexpr Level level = Shared;
  using index_type = int;

  template <Bound... Extent>
  KOKKOS_FUNCTION NestedBox(const Member& team, Extent... extents)
      : member(team), extents_{static_cast<int>(extents)...} {
    static_assert(sizeof...(Extent) == rank && rank >= 2,
                  "A nested MDRange takes one extent for each dimension, and has at least two.");
  }

  // Calls `visit(i, j, ...)` for this thread's share of the points.
  template <class Visit, class... Outer>
  KOKKOS_FORCEINLINE_FUNCTION void each(const Visit& visit, Outer... outer) const {
    constexpr int depth = sizeof...(Outer);
    if constexpr (depth == rank) {
      visit(outer...);
    } else {
      const int extent = extents_[left ? rank - 1 - depth : depth];
      Stride<int> mine{0, extent, 1};
      if constexpr (depth == 0 && Shared != Level::lanes)
        mine = member.thread().template share<Level::threads>(0, extent);
      if constexpr (depth == rank - 1 && Shared != Level::threads)
        mine = member.thread().template share<Level::lanes>(0, extent);
      for (int i = mine.begin; i < mine.end; i += mine.step) {
        if constexpr (left)
          each(visit, i, outer...);
        else
          each(visit, outer..., i);
      }
    }
  }

  const Member& member;

 private:
  int extents_[rank];
};

template <class T>
concept NestedPolicy = std::is_same_v<decltype(T::level), const Level>;

// Picks the first thread of a level: Level::all for one per team, Level::lanes for one per thread.
template <Level Among, class Member>
struct Once {
  const Member& member;
};

}  // namespace detail

#define KOKKOSCTL_NESTED_POLICIES(RANGE, MDRANGE, LEVEL)                             \
  template <detail::TeamHandle Member, class Begin, class End>                       \
  KOKKOS_FORCEINLINE_FUNCTION auto RANGE(const Member& team, Begin begin, End end) { \
    using Index = detail::NestedIndex<Begin, End>;                                   \
    return detail::NestedRange<detail::Level::LEVEL, Index, Member>{                 \
        team, static_cast<Index>(begin), static_cast<Index>(end)};                   \
  }                                                                                  \
  template <detail::TeamHandle Member, class Count>                                  \
  KOKKOS_FORCEINLINE_FUNCTION auto RANGE(const Member& team, Count count) {          \
    return RANGE(team, detail::NestedIndex<Count>{0}, count);                        \
  }                                                                                  \
  template <class Pattern, class Member>                                             \
  struct MDRANGE : detail::NestedBox<detail::Level::LEVEL, Pattern, Member> {        \
    using MDRANGE::NestedBox::NestedBox;                                             \
  };                                                                                 \
  template <detail::TeamHandle Member, class... Extent>                              \
  KOKKOS_DEDUCTION_GUIDE MDRANGE(const Member&, Extent...)                           \
      -> MDRANGE<Rank<sizeof...(Extent)>, Member>;

KOKKOSCTL_NESTED_POLICIES(TeamThreadRange, TeamThreadMDRange, threads)
KOKKOSCTL_NESTED_POLICIES(ThreadVectorRange, ThreadVectorMDRange, lanes)
KOKKOSCTL_NESTED_POLICIES(TeamVectorRange, TeamVectorMDRange, all)

#undef KOKKOSCTL_NESTED_POLICIES

template <detail::TeamHandle Member>
KOKKOS_FUNCTION detail::Once<detail::Level::all, Member> PerTeam(const Member& team) {
  return {team};
}

template <detail::TeamHandle Member>
KOKKOS_FUNCTION detail::Once<detail::Level::lanes, Member> PerThread(const Member& team) {
  return {team};
}

}  // namespace Kokkos

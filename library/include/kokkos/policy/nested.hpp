// The policies of loops inside a team kernel, and of `single`.
#pragma once

#include <kokkos/policy/mdrange.hpp>
#include <kokkos/policy/team_member.hpp>

#include <climits>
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
  using Count = std::make_unsigned_t<Index>;  // holds the distance between any two indices

  // Calls `visit(i)` for this thread's share of the indices.
  template <class Visit>
  KOKKOS_FORCEINLINE_FUNCTION void each(const Visit& visit) const {
#ifdef KOKKOS_ENABLE_CHECKED_TRACING
    if constexpr (Member::execution_space::backend.simulates_device()) return each_scattered(visit);
#endif
    if constexpr (Member::Thread::shares_are_contiguous) {
      each_in_run(visit);
    } else {
      // No step goes past the end, where it could overflow.
      const Count step = width();
      const Count last_row = length() > step ? length() - step : 0;
      if (rank() >= length()) return;
      for (Count n = rank();; n += step) {
        visit(index(n));
        if (n >= last_row) return;
      }
    }
  }

  // The same, with the number of iterations known up front, so that a GPU compiler can unroll the
  // loop and issue several loads together. That costs a division, which pays in a long reduction.
  template <class Visit>
  KOKKOS_FORCEINLINE_FUNCTION void each_counted(const Visit& visit) const {
    if constexpr (Member::Thread::shares_are_contiguous) {
      each(visit);
    } else {
      const Count turns = rank() < length() ? (length() - rank() - 1) / width() + 1 : 0;
      for (Count turn = 0; turn < turns; ++turn) visit(index(rank() + turn * width()));
    }
  }

  // The same, with one unbroken run of the indices for each thread.
  template <class Visit>
  KOKKOS_FORCEINLINE_FUNCTION void each_in_run(const Visit& visit) const {
    const Stride<Index> mine = detail::run_of(start, end, rank(), width());
    KOKKOSCTL_IF_TRACED(tracer::begin_loop(Shared != Level::lanes, Shared != Level::threads);)
    for (Index i = mine.begin; i < mine.end; ++i) {
      KOKKOSCTL_IF_TRACED(tracer::next_iteration(1);)
      visit(i);
    }
    KOKKOSCTL_IF_TRACED(tracer::end_loop();)
  }

#ifdef KOKKOS_ENABLE_CHECKED_TRACING
  // The same, for the tracer, which sees a race only between different threads. Each row of indices
  // goes to them in another rotation, so that no stride keeps to one thread.
  template <class Visit>
  KOKKOSCTL_ALWAYS_INLINE void each_scattered(const Visit& visit) const {
    tracer::begin_loop(Shared != Level::lanes, Shared != Level::threads);
    const std::uint64_t count = length();
    for (std::uint64_t row = 0, last = 0; row * width() < count; ++row) {
      const std::uint64_t n = row * width() + (rank() + (row * 0x9E3779B1 >> 16)) % width();
      if (n >= count) break;
      tracer::next_iteration(n - last);
      last = n;
      visit(index(static_cast<Count>(n)));
    }
    tracer::end_loop();
  }
#endif

  KOKKOS_FORCEINLINE_FUNCTION Count rank() const { return member.thread().template rank<Shared>(); }
  KOKKOS_FORCEINLINE_FUNCTION Count width() const {
    return member.thread().template width<Shared>();
  }
  KOKKOS_FORCEINLINE_FUNCTION Count length() const {
    return start < end ? static_cast<Count>(end) - static_cast<Count>(start) : 0;
  }
  KOKKOS_FORCEINLINE_FUNCTION Index index(Count n) const {
    return static_cast<Index>(static_cast<Count>(start) + n);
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
      : member(team), extents_{as_int(extents)...} {
    static_assert(sizeof...(Extent) == rank && rank >= 2,
                  "A nested MDRange takes one extent for each dimension, and has at least two.");
  }

  // Calls `visit(i, j, ...)` for this thread's share of the points.
  template <class Visit, class... Outer>
  KOKKOS_FORCEINLINE_FUNCTION void each(const Visit& visit, Outer... outer) const {
    constexpr int depth = sizeof...(Outer);
    if constexpr (depth == rank) {
      KOKKOSCTL_IF_TRACED(tracer::next_iteration(1);)
      visit(outer...);
    } else {
      KOKKOSCTL_IF_TRACED(if (depth == 0)
                              tracer::begin_loop(Shared != Level::lanes, Shared != Level::threads);)
      const int extent = extents_[left ? rank - 1 - depth : depth];
      Stride<int> mine{0, extent, 1};
      if constexpr (depth == 0 && Shared != Level::lanes)
        mine = member.thread().template share<Level::threads>(0, extent);
      if constexpr (depth == rank - 1 && Shared != Level::threads)
        mine = member.thread().template share<Level::lanes>(0, extent);
      // Where the step is above 1, the last may go past what an int holds.
      using Counter = std::conditional_t<Member::Thread::shares_are_contiguous, int, unsigned>;
      for (Counter n = mine.begin; n < static_cast<Counter>(mine.end); n += mine.step) {
        const auto i = static_cast<int>(n);
        if constexpr (left)
          each(visit, i, outer...);
        else
          each(visit, outer..., i);
      }
      KOKKOSCTL_IF_TRACED(if (depth == 0) tracer::end_loop();)
    }
  }

  const Member& member;

 private:
  template <class Extent>
  KOKKOS_FORCEINLINE_FUNCTION static int as_int(Extent extent) {
    const auto wide = static_cast<std::int64_t>(extent);
    if (wide > INT_MAX || (wide < 0 && std::is_unsigned_v<Extent>))
      Kokkos::abort("Kokkos: an extent of a nested MDRange is 2^31 or more. Split the range.");
    return wide > 0 ? static_cast<int>(wide) : 0;
  }

  int extents_[rank];
};

template <class T>
concept NestedPolicy = std::is_same_v<decltype(T::level), const Level>;

// Who runs a `single`: the first lane of the team (Level::all) or of each thread (Level::lanes).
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
    return Kokkos::RANGE(team, detail::NestedIndex<Count>{0}, count);                \
  }                                                                                  \
  template <class Pattern, class Member>                                             \
  struct MDRANGE : detail::NestedBox<detail::Level::LEVEL, Pattern, Member> {        \
    using MDRANGE::NestedBox::NestedBox;                                             \
  };                                                                                 \
  template <detail::TeamHandle Member, class... Extent>                              \
  KOKKOS_DEDUCTION_GUIDE MDRANGE(const Member&, Extent...)                           \
      -> MDRANGE<Rank<sizeof...(Extent)>, Member>;

// Loops inside a team kernel. A range takes the team and then a count or two bounds; an MDRange
// takes the team and then its extents. They are shared among the threads of the team, among the
// vector lanes of one thread, or among both.
KOKKOSCTL_NESTED_POLICIES(TeamThreadRange, TeamThreadMDRange, threads)
KOKKOSCTL_NESTED_POLICIES(ThreadVectorRange, ThreadVectorMDRange, lanes)
KOKKOSCTL_NESTED_POLICIES(TeamVectorRange, TeamVectorMDRange, all)

#undef KOKKOSCTL_NESTED_POLICIES

// The first argument of `single`.
template <detail::TeamHandle Member>
KOKKOS_FUNCTION detail::Once<detail::Level::all, Member> PerTeam(const Member& team) {
  return {team};
}

template <detail::TeamHandle Member>
KOKKOS_FUNCTION detail::Once<detail::Level::lanes, Member> PerThread(const Member& team) {
  return {team};
}

}  // namespace Kokkos

// The handle that a team kernel receives. Its interface is the same on every back end; a
// TeamThread, which each engine supplies, does the work.
#pragma once

#include <kokkos/base/atomics.hpp>
#include <kokkos/policy/reduce_ops.hpp>
#include <kokkos/runtime/scratch.hpp>

#include <limits>
#include <type_traits>

namespace Kokkos {
namespace detail {

// Who shares a nested loop or a collective operation.
enum class Level {
  threads,  // the threads of a team; the lanes of a thread all do the same
  lanes,    // the vector lanes of one thread
  all       // every lane of every thread
};

// A TeamThread is one thread's place in its team. For each Level it offers:
//
//   rank(), width()                its number among those who share the level, and how many do
//   share(begin, end)              its part of a loop, as a Stride
//   join(value, ops)               leaves the join of everyone's value with everyone
//   scan(value, total, ops)        returns the join of the values of lower ranks
//   broadcast(value, source)       leaves the value of rank `source` with everyone
//   barrier()                      waits for the others, and makes their writes visible

template <class Index>
struct Stride {
  Index begin, end, step;
};

// Number `rank` of `width` near-equal, unbroken parts of [begin, end).
template <class Index>
KOKKOS_FORCEINLINE_FUNCTION Stride<Index> run_of(Index begin, Index end,
                                                 std::make_unsigned_t<Index> rank,
                                                 std::make_unsigned_t<Index> width) {
  using Count = std::make_unsigned_t<Index>;
  if (width == 1 || end <= begin) return {begin, end, 1};
  const Count length = static_cast<Count>(end) - static_cast<Count>(begin);
  const Count each = length / width;
  const Count extra = length % width;
  const Count first = static_cast<Count>(begin) + rank * each + (rank < extra ? rank : extra);
  return {static_cast<Index>(first), static_cast<Index>(first + each + (rank < extra ? 1 : 0)), 1};
}

template <class Index>
inline constexpr Index least_index = std::numeric_limits<Index>::lowest();

// Whether `from + step < end`, where that sum may overflow.
template <class Index>
KOKKOS_FORCEINLINE_FUNCTION bool stays_below(Index from, Index step, Index end) {
  return from < (end < least_index<Index> + step ? least_index<Index> : end - step);
}

// TeamPolicy::member_type. All threads of the team must reach each barrier, broadcast, reduction
// and scan.
template <class Space, class TeamThread = typename Space::impl_team_thread>
class TeamMember {
 public:
  using execution_space = Space;
  using scratch_memory_space = ScratchMemorySpace<Space>;
  using team_handle = TeamMember;
  using Thread = TeamThread;

  TeamMember() = default;
  KOKKOS_FUNCTION TeamMember(Thread thread, int league_rank, int league_size, ScratchPool level0,
                             ScratchPool level1)
      : thread_(thread),
        league_rank_(league_rank),
        league_size_(league_size),
        scratch_(level0, level1) {}

  KOKKOS_FUNCTION int league_rank() const noexcept { return league_rank_; }
  KOKKOS_FUNCTION int league_size() const noexcept { return league_size_; }
  KOKKOS_FUNCTION int team_rank() const noexcept { return thread_.template rank<Level::threads>(); }
  KOKKOS_FUNCTION int team_size() const noexcept {
    return thread_.template width<Level::threads>();
  }

  // What a scratch View is made from. The memory starts with no values, and lasts for this team.
  KOKKOS_FUNCTION const scratch_memory_space& team_shmem() const { return team_scratch(0); }
  KOKKOS_FUNCTION const scratch_memory_space& team_scratch(int level) const {
    return scratch_.select(level, 0, 1);
  }
  KOKKOS_FUNCTION const scratch_memory_space& thread_scratch(int level) const {
    return scratch_.select(level, team_rank(), team_size());
  }

  // Waits for the team, and makes what its threads have written visible to each other.
  KOKKOS_FUNCTION void team_barrier() const noexcept { thread_.template barrier<Level::threads>(); }

  // Gives every thread the value of thread `source`, which first calls the closure on it.
  template <class T>
  KOKKOS_FUNCTION void team_broadcast(T& value, int source) const noexcept {
    thread_.template broadcast<Level::threads>(value, source);
  }
  template <class Closure, class T>
  KOKKOS_FUNCTION void team_broadcast(const Closure& closure, T& value, int source) const noexcept {
    if (team_rank() == source) closure(value);
    team_broadcast(value, source);
  }

  // Replaces each thread's value with the join of all.
  template <ReducerArgument R>
  KOKKOS_FUNCTION void team_reduce(const R& reducer) const noexcept {
    typename R::value_type value = reducer.reference();
    team_reduce(reducer, value);
    reducer.reference() = value;
  }
  template <ReducerArgument R>
  KOKKOS_FUNCTION void team_reduce(const R& reducer, typename R::value_type& value) const noexcept {
    thread_.template join<Level::threads>(value, ReduceOps<typename R::value_type, R>(reducer));
  }

  // Returns the sum of the values of lower ranks. With `global`, the team's total is added to that
  // variable in one atomic step, and what it held before is added to the result.
  template <class T>
  KOKKOS_FUNCTION T team_scan(const T& value, T* global = nullptr) const noexcept {
    const PlainSum<T> sum;
    T total;
    T before = thread_.template scan<Level::threads>(value, total, ReduceOps<T, PlainSum<T>>(sum));
    if (global) {
      T base{};
      if (thread_.template rank<Level::all>() == 0) base = Kokkos::atomic_fetch_add(global, total);
      thread_.template broadcast<Level::all>(base, 0);
      before += base;
    }
    return before;
  }

  KOKKOS_FUNCTION const Thread& thread() const { return thread_; }

 private:
  Thread thread_;
  int league_rank_ = 0;
  int league_size_ = 0;
  scratch_memory_space scratch_;
};

}  // namespace detail

KOKKOSCTL_DEFINE_ROLE(team_handle)

}  // namespace Kokkos

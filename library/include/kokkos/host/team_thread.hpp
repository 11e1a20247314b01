// A host thread's place in its team. A thread has one vector lane: lanes are the compiler's affair.
#pragma once

#include <kokkos/policy/team_member.hpp>

namespace Kokkos::detail::host {

// What the threads of a team share. Only compiled code sees inside it.
class Team;

void wait_for_team(Team& team) noexcept;

// Waits for the team, and returns the address that each rank gave. The caller waits once more
// before it changes its own value.
void* const* exchange(Team& team, int rank, void* address) noexcept;

class TeamThread {
 public:
  // Each thread takes one unbroken part of a loop.
  static constexpr bool shares_are_contiguous = true;

  TeamThread() = default;
  TeamThread(Team* team, int rank, int size) : team_(team), rank_(rank), size_(size) {}

  template <Level Shared>
  KOKKOS_FUNCTION int rank() const {
    return Shared == Level::lanes ? 0 : rank_;
  }
  template <Level Shared>
  KOKKOS_FUNCTION int width() const {
    return Shared == Level::lanes ? 1 : size_;
  }

  template <Level Shared, class Index>
  KOKKOS_FORCEINLINE_FUNCTION Stride<Index> share(Index begin, Index end) const {
    return detail::run_of(begin, end, rank<Shared>(), width<Shared>());
  }

  template <Level Shared>
  KOKKOS_FUNCTION void barrier() const {
    KOKKOSCTL_ON_HOST((if (width<Shared>() > 1) wait_for_team(*team_);))
  }

  template <Level Shared, class T, class Ops>
  KOKKOS_FUNCTION void join(T& value, const Ops& ops) const {
    if (width<Shared>() > 1) scan<Shared>(value, value, ops);
  }

  // Every thread folds all values in rank order, so all get the same bits.
  template <Level Shared, class T, class Ops>
  KOKKOS_FUNCTION T scan(T value, T& total, const Ops& ops) const {
    T before = ops.identity();
    if (width<Shared>() == 1) {
      total = value;
      return before;
    }
    void* const* const values = addresses(&value);
    T running = *static_cast<T*>(values[0]);
    for (int other = 1; other < size_; ++other) {
      if (other == rank_) before = running;
      ops.join(running, *static_cast<T*>(values[other]));
    }
    barrier<Shared>();
    total = running;
    return before;
  }

  template <Level Shared, class T>
  KOKKOS_FUNCTION void broadcast(T& value, int source) const {
    if (width<Shared>() == 1) return;
    void* const* const values = addresses(static_cast<void*>(&value));
    if (rank_ != source) value = *static_cast<T*>(values[source]);
    barrier<Shared>();
  }

 private:
  KOKKOS_FUNCTION void* const* addresses([[maybe_unused]] void* mine) const {
    KOKKOSCTL_ON_HOST((return exchange(*team_, rank_, mine);))
    KOKKOS_IF_ON_DEVICE((return nullptr;))
  }

  [[maybe_unused]] Team* team_ = nullptr;  // unused in a GPU compiler's device pass
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace Kokkos::detail::host

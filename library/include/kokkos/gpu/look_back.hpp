// How a scan's tile learns the join of all tiles before it, while those are still running.
//
// This is the decoupled look-back of Merrill and Garland (2016), changed so that the order of the
// joins does not depend on timing. Tiles form groups, of one tile for each lane. Within a group
// their totals are joined by a fixed tree. The groups' totals are joined strictly from left to
// right, so it makes no difference to the bits from which group's running total a tile sets out.
#pragma once

#include <kokkos/gpu/plans.hpp>
#include <kokkos/gpu/warp.hpp>

#include <cstdint>

namespace Kokkos::detail::gpu {

enum class Mark : unsigned { none, own_total, running_total };

// A value that one block posts for others. Each piece carries the mark, so a reader that finds
// equal marks has a whole value and needs no fence. Zeroed memory holds Mark::none.
template <class T>
class TileStatus {
 public:
  KOKKOSCTL_DEVICE void post(const T& value, Mark mark) {
    const Words<T> words(value);
    for (int n = 0; n < Words<T>::count; ++n)
      vendor::store(pieces_ + n, static_cast<std::uint64_t>(mark) << 32 | words.at[n]);
  }

  // `value` means nothing if this returns Mark::none.
  KOKKOSCTL_DEVICE Mark read(T& value) const {
    Words<T> words;
    Mark mark = Mark::none;
    for (int n = 0; n < Words<T>::count; ++n) {
      const std::uint64_t piece = vendor::load(pieces_ + n);
      const auto seen = static_cast<Mark>(piece >> 32);
      mark = n == 0 || seen == mark ? seen : Mark::none;
      words.at[n] = static_cast<unsigned>(piece);
    }
    words.copy_to(value);
    return mark;
  }

 private:
  static_assert(sizeof(unsigned) == posted_piece_bytes);
  std::uint64_t pieces_[Words<T>::count];
};

// The join of all groups before `group`. Lane n watches the group that is n + 1 places back.
template <class T, class Ops>
KOKKOSCTL_DEVICE T before_group(const LaneGroup& lanes, const TileStatus<T>* groups, int group,
                                const Ops& ops) {
  T value = ops.identity();
  int nearest = 0;
  for (bool found = false; !found;) {
    const Mark mark =
        group > lanes.rank ? groups[group - 1 - lanes.rank].read(value) : Mark::running_total;
    const vendor::LaneMask running = vendor::ballot(lanes.mask, mark == Mark::running_total);
    const vendor::LaneMask missing = vendor::ballot(lanes.mask, mark == Mark::none);
    const vendor::LaneMask nearer = (running - 1) & ~running;
    found = running != 0 && (missing & nearer) == 0;
    nearest = vendor::count_ones(nearer);
  }
  T before = lanes.read(value, nearest);
  while (nearest-- > 0) {
    T next = lanes.read(value, nearest);
    ops.join(before, next);
  }
  return before;
}

// Posts the total of `tile`, and returns the join of all earlier tiles. One warp calls this.
// `board` has a TileStatus for each tile of the grid, and then one for each group.
template <class T, class Ops>
KOKKOSCTL_DEVICE T look_back(const LaneGroup& lanes, TileStatus<T>* board, int tile, const T& total,
                             const Ops& ops) {
  TileStatus<T>* const groups = board + vendor::block_count();
  const int group = tile / lanes.count;
  const int place = tile % lanes.count;
  const bool closes_group = place == lanes.count - 1 && lanes.rank == place;

  if (lanes.rank == 0) board[tile].post(total, Mark::own_total);
  T value = total;
  for (bool waiting = place > lanes.rank; waiting;)
    waiting = board[tile - place + lanes.rank].read(value) == Mark::none;
  T upto = lanes.join_upto(value, ops);
  if (closes_group) groups[group].post(upto, Mark::own_total);

  T before = gpu::before_group(lanes, groups, group, ops);
  if (closes_group) {
    T running = before;
    ops.join(running, upto);
    groups[group].post(running, Mark::running_total);
  }
  T in_group = lanes.before(upto, place, ops);
  ops.join(before, in_group);
  return before;
}

}  // namespace Kokkos::detail::gpu

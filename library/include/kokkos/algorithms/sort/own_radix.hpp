// A stable radix sort for a GPU whose vendor supplies none. It takes a byte of the keys at a time,
// the lowest first.
//
// The keys are cut into chunks, one for each team. A pass counts each chunk's digits, scans the
// counts in the order of digit and then chunk, and moves each key to the place that this gives it.
#pragma once

#include <kokkos/algorithms/sort/order.hpp>
#include <kokkos/algorithms/sort/rows.hpp>
#include <kokkos/base/atomics.hpp>
#include <kokkos/parallel/nested.hpp>
#include <kokkos/parallel/parallel_scan.hpp>

#include <algorithm>
#include <cstddef>

namespace Kokkos::detail::gpu {

inline constexpr int digit_bits = 8;
inline constexpr int digit_count = 1 << digit_bits;

// A team is one warp, as one thread with vector lanes. `Key` is an unsigned word.
template <class Key>
struct RadixPass {
  const Key* keys;
  std::size_t count, chunk_length, chunks;
  KeyKind kind;
  int shift;
  std::size_t* places;  // for each digit and chunk: first its count, then where it begins

  KOKKOS_FUNCTION unsigned digit_of(std::size_t i) const {
    return static_cast<unsigned>(detail::ordinal(keys[i], kind) >> shift) % digit_count;
  }
  KOKKOS_FUNCTION std::size_t& place(int digit, std::size_t chunk) const {
    return places[digit * chunks + chunk];
  }
  KOKKOS_FUNCTION std::size_t begin(std::size_t chunk) const {
    return chunk * chunk_length < count ? chunk * chunk_length : count;
  }
};

template <class Key>
struct CountDigits : RadixPass<Key> {
  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const auto chunk = static_cast<std::size_t>(team.league_rank());
    auto* const counts =
        static_cast<unsigned*>(team.team_shmem().get_shmem(digit_count * sizeof(unsigned)));
    const auto digits = TeamVectorRange(team, digit_count);
    Kokkos::parallel_for(digits, [&](int digit) { counts[digit] = 0; });
    team.team_barrier();
    Kokkos::parallel_for(TeamVectorRange(team, this->begin(chunk), this->begin(chunk + 1)),
                         [&](std::size_t i) { Kokkos::atomic_inc(counts + this->digit_of(i)); });
    team.team_barrier();
    Kokkos::parallel_for(digits, [&](int digit) { this->place(digit, chunk) = counts[digit]; });
  }
};

struct CountsToPlaces {
  std::size_t* places;

  KOKKOS_FUNCTION void operator()(std::size_t i, std::size_t& before, bool is_final) const {
    const std::size_t own = places[i];
    if (is_final) places[i] = before;
    before += own;
  }
};

#ifdef KOKKOSCTL_GPU_COMPILER
// The lanes among `lanes` whose digit is the caller's.
KOKKOSCTL_DEVICE inline vendor::LaneMask lanes_with(unsigned digit, vendor::LaneMask lanes) {
  vendor::LaneMask same = lanes;
  for (int bit = 0; bit < digit_bits; ++bit) {
    const bool is_set = (digit >> bit & 1U) != 0;
    const vendor::LaneMask set = vendor::ballot(lanes, is_set);
    same &= is_set ? set : ~set;
  }
  return same;
}
#endif

// The warp takes a row of keys at a time. Lanes with the same digit get neighbouring places, in the
// order of the lanes, which keeps the sort stable.
template <class Key, class Value>
struct MoveByDigit : RadixPass<Key> {
  Items<Key, Value> from, to;

  template <class Team>
  KOKKOS_FUNCTION void operator()([[maybe_unused]] const Team& team) const {
#ifdef KOKKOSCTL_DEVICE_PASS
    const auto chunk = static_cast<std::size_t>(team.league_rank());
    auto* const next =
        static_cast<std::size_t*>(team.team_shmem().get_shmem(digit_count * sizeof(std::size_t)));
    Kokkos::parallel_for(TeamVectorRange(team, digit_count),
                         [&](int digit) { next[digit] = this->place(digit, chunk); });
    team.team_barrier();

    const LaneGroup lanes = block::warp();
    const vendor::LaneMask earlier_lanes = (vendor::LaneMask{1} << lanes.rank) - 1;
    const std::size_t end = this->begin(chunk + 1);
    for (std::size_t row = this->begin(chunk); row < end; row += lanes.count) {
      const std::size_t i = row + lanes.rank;
      const unsigned digit = i < end ? this->digit_of(i) : 0;
      const vendor::LaneMask same = gpu::lanes_with(digit, vendor::ballot(lanes.mask, i < end));
      const std::size_t first = next[digit];
      const int before = vendor::count_ones(same & earlier_lanes);
      vendor::lane_barrier(lanes.mask);
      if (i < end) to.copy(first + before, from, i);
      if (i < end && before == 0) next[digit] = first + vendor::count_ones(same);
      vendor::lane_barrier(lanes.mask);
    }
#endif
  }
};

// Sorts by the lowest `bits` of the keys. Returns whichever of `items` and `spare` holds the
// result.
template <class Space, class Key, class Value>
Items<Key, Value> radix_sort(const Space& space, Items<Key, Value> items, Items<Key, Value> spare,
                             std::size_t count, KeyKind kind, int bits) {
  // A chunk for each warp that can run at once, but none so short that its counts outweigh it, or
  // so long that they overflow.
  const int lanes = TeamPolicy<Space>::vector_length_max();
  const std::size_t warps = std::max(space.concurrency() / lanes, 1);
  const auto chunk_length =
      std::clamp<std::size_t>(count / warps + 1, 8 * digit_count, std::size_t{1} << 31);
  const std::size_t chunks = (count + chunk_length - 1) / chunk_length;
  const auto places = detail::temporary<std::size_t>(space, digit_count * chunks);
  TeamPolicy<Space> teams(space, static_cast<int>(chunks), 1, lanes);
  teams.set_scratch_size(0, PerTeam(digit_count * sizeof(std::size_t)));

  constexpr const char* label = "Kokkos::sort";
  for (int shift = 0; shift < bits; shift += digit_bits) {
    const RadixPass<Key> pass{items.keys, count, chunk_length, chunks, kind, shift, places.data()};
    Kokkos::parallel_for(label, teams, CountDigits<Key>{pass});
    Kokkos::parallel_scan(label, RangePolicy<Space>(space, 0, places.size()),
                          CountsToPlaces{places.data()});
    Kokkos::parallel_for(label, teams, MoveByDigit<Key, Value>{pass, items, spare});
    std::swap(items, spare);
  }
  return items;
}

}  // namespace Kokkos::detail::gpu

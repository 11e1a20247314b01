// Calls a functor for the calling thread's part of a plan. `value` is a reduction's accumulator, or
// nothing. `InRuns` says that the reduction needs unbroken runs of the indices.
#pragma once

#include <kokkos/gpu/block.hpp>
#include <kokkos/gpu/plans.hpp>
#include <kokkos/gpu/team_thread.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace Kokkos::detail::gpu {

// If the optimiser sees that an int was cut from 64 bits, it forgets that `i + 1` cannot overflow,
// and works out the addresses of neighbouring elements separately.
template <class Index>
KOKKOSCTL_DEVICE Index as_index(std::int64_t wide) {
  if constexpr (std::is_same_v<Index, int>)
    return vendor::opaque(static_cast<int>(wide));
  else
    return static_cast<Index>(wide);
}

// The number of a tile or of a thread, as one digit for each axis.
template <std::size_t Rank, Divisor TileAxis::* Base>
struct Digits {
  KOKKOSCTL_DEVICE KOKKOSCTL_ALWAYS_INLINE Digits(const TilingOf<Rank>& tiling, unsigned number) {
    if (Rank > 1 && tiling.flipped)
      split<true>(tiling, number);
    else
      split<false>(tiling, number);
  }

  template <bool Flipped>
  KOKKOSCTL_DEVICE KOKKOSCTL_ALWAYS_INLINE void split(const TilingOf<Rank>& tiling,
                                                      unsigned number) {
    constexpr int last = Rank - 1;
#pragma unroll
    for (int n = 0; n < last; ++n) {
      const int d = Flipped ? last - n : n;
      of[d] = (tiling.axis[d].*Base).take_digit(number);
    }
    of[Flipped ? 0 : last] = number;
  }

  unsigned of[Rank];
};

template <std::size_t Rank>
using ThreadDigits = Digits<Rank, &TileAxis::threads>;

template <class Call, class Functor, class... Value>
KOKKOSCTL_DEVICE KOKKOSCTL_ALWAYS_INLINE void do_tile(const Functor& functor,
                                                      const TilingOf<Call::rank>& tiling,
                                                      unsigned number,
                                                      const ThreadDigits<Call::rank>& thread,
                                                      Value&... value) {
  using Index = typename Call::template index_for<Functor>;
  constexpr int last = Call::rank - 1;
  const Digits<Call::rank, &TileAxis::tiles> tile(tiling, number);
  Index at[last + 1];
  bool inside = true;
#pragma unroll
  for (int d = 0; d < last; ++d) {
    const TileAxis& axis = tiling.axis[d];
    const std::int64_t offset = std::int64_t{tile.of[d]} * axis.threads.value + thread.of[d];
    inside = inside && offset < axis.extent;
    at[d] = as_index<Index>(axis.begin + offset);
  }

  // With the count known up front, the compiler can issue several layers' loads together.
  const TileAxis& layered = tiling.axis[last];
  const unsigned step = layered.threads.value;
  const unsigned span = step * tiling.depth;
  const std::int64_t offset = std::int64_t{tile.of[last]} * span + thread.of[last];
  const std::int64_t left = layered.extent - offset;
  if (!inside || left <= 0) return;
  const auto layers = static_cast<int>(
      left >= span ? tiling.depth : layered.threads.quotient(static_cast<unsigned>(left) - 1) + 1);
  const auto first = as_index<Index>(layered.begin + offset);
  const auto visit = [&](int layer) {
    at[last] = static_cast<Index>(first + static_cast<Index>(layer * static_cast<int>(step)));
    Call::on_device(functor, at, value...);
  };
  if constexpr (sizeof...(Value) == 0) {
    // A store may alias the next layer's loads, so unrolling would only cost registers.
#pragma unroll 1
    for (int layer = 0; layer < layers; ++layer) visit(layer);
  } else {
    for (int layer = 0; layer < layers; ++layer) visit(layer);
  }
}

template <class Call, bool InRuns = false, class Functor, class... Value>
KOKKOSCTL_DEVICE KOKKOSCTL_ALWAYS_INLINE void do_work(const Functor& functor,
                                                      const TilingOf<Call::rank>& tiling,
                                                      Value&&... value) {
  constexpr bool reduces = sizeof...(Value) > 0;
  // The compiler does not lift this out of the loop itself, which costs a sum over a cube 10%.
  const ThreadDigits<Call::rank> thread(tiling, vendor::thread_in_one_row());
#pragma unroll 1
  for (unsigned n = vendor::block_number(); n < tiling.tile_count; n += vendor::block_count()) {
    const bool backwards = !reduces && Call::rank == 1 && tiling.backwards;
    gpu::do_tile<Call>(functor, tiling, backwards ? tiling.tile_count - 1 - n : n, thread,
                       value...);
    // With a block for each tile there is no loop, and no register is spent on its invariants.
    if (!reduces && vendor::grid_holds_all_tiles) break;
  }
}

template <class Call, bool InRuns, class Functor, class Value>
KOKKOSCTL_DEVICE KOKKOSCTL_ALWAYS_INLINE void do_work(const Functor& functor, const Runs& runs,
                                                      Value&& value) {
  using Index = typename Call::template index_for<Functor>;
  const Box& box = runs.box;
  const std::int64_t thread = std::int64_t{vendor::block_number()} * block::size() + block::rank();
  std::int64_t number = thread * runs.length;
  const std::int64_t left = runs.points - number;
  if (left <= 0) return;

  Index at[Call::rank];
  for (std::size_t d = 0; d < Call::rank; ++d) {
    const std::int64_t extent = box.end[d] - box.begin[d];
    at[d] = static_cast<Index>(box.begin[d] + number % extent);
    number /= extent;
  }
  for (std::int64_t n = left < runs.length ? left : runs.length; n > 0; --n) {
    Call::on_device(functor, at, value);
    bool carry = true;
    for (std::size_t d = 0; d < Call::rank && carry; ++d) {
      carry = at[d] == static_cast<Index>(box.end[d] - 1);
      at[d] = static_cast<Index>(carry ? box.begin[d] : at[d] + 1);
    }
  }
}

template <class Call, bool InRuns = false, class Functor, class... Value>
KOKKOSCTL_DEVICE KOKKOSCTL_ALWAYS_INLINE void do_work(const Functor& functor, const Teams& teams,
                                                      Value&&... value) {
  using Member = std::remove_cvref_t<typename Call::argument_type>;
  char* const level0 = vendor::dynamic_shared_memory();
  char* const level1 = teams.level1 + vendor::block_number() * teams.level1_bytes;

  const Stride<unsigned> mine =
      InRuns ? detail::run_of(0U, teams.league_size, vendor::block_number(), vendor::block_count())
             : Stride<unsigned>{vendor::block_number(), teams.league_size, vendor::block_count()};

#pragma unroll 1
  for (unsigned team = mine.begin; team < mine.end; team += mine.step) {
    // The last team may still be using the same scratch memory.
    if (team != mine.begin && teams.level0_bytes + teams.level1_bytes > 0) vendor::block_barrier();
    const Member member(TeamThread(teams.lanes), static_cast<int>(team),
                        static_cast<int>(teams.league_size), {level0, level0 + teams.level0_bytes},
                        {level1, level1 + teams.level1_bytes});
    Call::on_device(functor, &member, value...);
  }
}

}  // namespace Kokkos::detail::gpu

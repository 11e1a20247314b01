// A GPU thread's place in its team.
#pragma once

#include <kokkos/policy/team_member.hpp>

#ifdef KOKKOSCTL_GPU_COMPILER
#include <kokkos/gpu/block.hpp>
#endif

namespace Kokkos::detail::gpu {

class TeamThread {
 public:
  // Neighbours take neighbouring indices, so that their accesses coalesce.
  static constexpr bool shares_are_contiguous = false;

  KOKKOS_FUNCTION explicit TeamThread(unsigned lanes) : lanes_(lanes) {}

  template <Level Shared>
  KOKKOS_FUNCTION int rank() const {
    KOKKOS_IF_ON_DEVICE((return pick<Shared>(rows().row(), rows().column(), block::rank());))
    KOKKOS_IF_ON_HOST((return 0;))
  }
  template <Level Shared>
  KOKKOS_FUNCTION int width() const {
    KOKKOS_IF_ON_DEVICE((return pick<Shared>(rows().height(), rows().width(), block::size());))
    KOKKOS_IF_ON_HOST((return 1;))
  }

  template <Level Shared, class Index>
  KOKKOS_FORCEINLINE_FUNCTION Stride<Index> share(Index begin, Index end) const {
    const auto me = static_cast<Index>(rank<Shared>());
    return {detail::stays_below(begin, me, end) ? begin + me : end, end,
            static_cast<Index>(width<Shared>())};
  }

  template <Level Shared>
  KOKKOS_FUNCTION void barrier() const {
#ifdef KOKKOSCTL_DEVICE_PASS
    if constexpr (Shared != Level::lanes)
      vendor::block_barrier();
    else if (rows().width() > 1)
      vendor::lane_barrier(lanes().mask);
#endif
  }

  template <Level Shared, class T, class Ops>
  KOKKOS_FUNCTION void join([[maybe_unused]] T& value, [[maybe_unused]] const Ops& ops) const {
#ifdef KOKKOSCTL_DEVICE_PASS
    if constexpr (Shared == Level::lanes) {
      lanes().join_all(value, ops);
      barrier<Shared>();  // as in broadcast
    } else {
      scan<Shared>(value, value, ops);
    }
#endif
  }

  template <Level Shared, class T, class Ops>
  KOKKOS_FUNCTION T scan(T value, T& total, const Ops& ops) const {
#ifdef KOKKOSCTL_DEVICE_PASS
    if constexpr (Shared == Level::lanes) {
      const LaneGroup group = lanes();
      const T upto = group.join_upto(value, ops);
      total = group.read(upto, group.count - 1);
      return group.before(upto, group.rank, ops);
    } else {
      return block::scan(value, total, ops, Shared == Level::all ? 1 : width<Level::lanes>());
    }
#else
    total = value;
    return ops.identity();
#endif
  }

  template <Level Shared, class T>
  KOKKOS_FUNCTION void broadcast([[maybe_unused]] T& value, [[maybe_unused]] int source) const {
#ifdef KOKKOSCTL_DEVICE_PASS
    if constexpr (Shared == Level::lanes) {
      value = lanes().read(value, source);
      barrier<Shared>();  // a shuffle does not order what the source wrote to memory
    } else {
      block::broadcast(value,
                       rank<Shared>() == source && (Shared == Level::all || rows().column() == 0));
    }
#endif
  }

 private:
#ifdef KOKKOSCTL_DEVICE_PASS
  KOKKOSCTL_DEVICE vendor::Rows rows() const { return vendor::Rows(lanes_); }

  template <Level Shared>
  KOKKOSCTL_DEVICE static int pick(unsigned threads, unsigned lanes, int all) {
    return Shared == Level::all ? all : static_cast<int>(Shared == Level::lanes ? lanes : threads);
  }

  // A thread's lanes lie within one warp, as their number is a power of two.
  KOKKOSCTL_DEVICE LaneGroup lanes() const {
    const int first = block::lane() - rank<Level::lanes>();
    const int count = width<Level::lanes>();
    return {vendor::lane_mask(first, count), first, 1, rank<Level::lanes>(), count};
  }
#endif

  [[maybe_unused]] unsigned lanes_;
};

}  // namespace Kokkos::detail::gpu

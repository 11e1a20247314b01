// Joins the values of all threads of a grid, in one kernel and in a fixed order: each block joins
// its threads' values, and the block that finishes last joins the blocks'.
#pragma once

#include <kokkos/gpu/block.hpp>
#include <kokkos/gpu/plans.hpp>
#include <kokkos/policy/team_member.hpp>

#include <cstddef>
#include <new>

namespace Kokkos::detail::gpu {

// A thread's value, which lives in registers.
template <class Ops>
class Accumulator {
 public:
  using Value = typename Ops::value_type;

  KOKKOSCTL_DEVICE Accumulator(const Ops& ops, const ReduceWorkspace& /*workspace*/)
      : value_(ops.identity()) {}

  KOKKOSCTL_DEVICE Value& value() { return value_; }
  KOKKOSCTL_DEVICE const Value* elements() const { return &value_; }

  // Leaves the block's total with thread 0, at least.
  KOKKOSCTL_DEVICE void join_block(const Ops& ops) { block::scan(value_, value_, ops); }

 private:
  Value value_;
};

// A run-time array lives in memory, and so does a value that is too large for a thread.
template <class Ops>
  requires lives_in_memory<Ops>
class Accumulator<Ops> {
 public:
  using Value = typename Ops::value_type;

  KOKKOSCTL_DEVICE Accumulator(const Ops& ops, const ReduceWorkspace& workspace)
      : pitch_(workspace.slot_pitch) {
    Value* const of_block =
        workspace.slots
            ? static_cast<Value*>(workspace.slots) + pitch_ * vendor::block_number() * block::size()
            : reinterpret_cast<Value*>(vendor::dynamic_shared_memory() + workspace.slots_offset);
    slot_ = of_block + pitch_ * block::rank();
    for (std::size_t i = 0; i < ops.count(); ++i) new (slot_ + i) Value();
    ops.init(value());
  }

  KOKKOSCTL_DEVICE typename Ops::reference value() { return Ops::at(slot_); }
  KOKKOSCTL_DEVICE const Value* elements() const { return slot_; }

  KOKKOSCTL_DEVICE void join_block(const Ops& ops) {
    for (int distance = 1; distance < block::size(); distance *= 2) {
      vendor::block_barrier();
      if ((block::rank() & (2 * distance - 1)) == 0 && block::rank() + distance < block::size())
        ops.join(value(), Ops::at(slot_ + pitch_ * distance));
    }
  }

 private:
  std::size_t pitch_;
  Value* slot_;
};

// True in the one block that calls this after all others, and then it sees what their first threads
// wrote before they did. It leaves the ticket at 0 for the next kernel.
KOKKOSCTL_DEVICE inline bool arrives_last(unsigned* ticket) {
  bool last = false;
  if (block::rank() == 0) {
    vendor::device_fence();
    last = vendor::fetch_add(ticket, 1U) == vendor::block_count() - 1;
    if (last) *ticket = 0;
  }
  if (!vendor::block_any(last)) return false;
  vendor::device_fence();
  return true;
}

template <class Ops>
KOKKOSCTL_DEVICE void join_grid(Accumulator<Ops>& mine, const Ops& ops,
                                const ReduceWorkspace& workspace) {
  using Value = typename Ops::value_type;
  auto* const partials = static_cast<Value*>(workspace.partials);
  const std::size_t count = ops.count();

  // This is a loop of at most two rounds, so that the kernel holds join_block once.
#pragma unroll 1
  for (bool is_total = vendor::block_count() == 1;; is_total = true) {
    mine.join_block(ops);
    if (is_total) break;
    for (std::size_t i = 0; block::rank() == 0 && i < count; ++i)
      new (partials + vendor::block_number() * count + i) Value(mine.elements()[i]);
    if (!arrives_last(workspace.ticket)) return;
    ops.init(mine.value());
    const Stride<unsigned> blocks =
        detail::run_of(0U, vendor::block_count(), block::rank(), block::size());
#pragma unroll 1
    for (unsigned other = blocks.begin; other < blocks.end; ++other)
      ops.join(mine.value(), Ops::at(partials + other * count));
  }

  if (block::rank() != 0) return;
  ops.final(mine.value());
  if (workspace.results[0]) detail::store(mine.elements(), count, workspace.results);
  if (!workspace.finished) return;
  vendor::system_fence();
  vendor::store(workspace.finished, 1U);
}

}  // namespace Kokkos::detail::gpu

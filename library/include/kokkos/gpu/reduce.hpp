// Joins the values of all threads of a grid, in one kernel and in a fixed order: each block joins
// its threads' values, and the block that finishes last joins the blocks'.
#pragma once

#include <kokkos/gpu/block.hpp>
#include <kokkos/gpu/plans.hpp>

#include <cstddef>
#include <new>

namespace Kokkos::detail::gpu {

// A thread's value, which lives in registers.
template <class Rule>
class Accumulator {
 public:
  using Value = typename Rule::value_type;

  KOKKOSCTL_DEVICE Accumulator(const Rule& rule, const Tally& /*tally*/)
      : value_(rule.identity()) {}

  KOKKOSCTL_DEVICE Value& value() { return value_; }
  KOKKOSCTL_DEVICE const Value* elements() const { return &value_; }

  // Leaves the block's total with thread 0, at least.
  KOKKOSCTL_DEVICE void join_block(const Rule& rule) { block::scan(value_, value_, rule); }

 private:
  Value value_;
};

// A run-time array lives in memory.
template <class Rule>
  requires Rule::is_array
class Accumulator<Rule> {
 public:
  using Value = typename Rule::value_type;

  KOKKOSCTL_DEVICE Accumulator(const Rule& rule, const Tally& tally) : pitch_(tally.slot_pitch) {
    Value* const of_block =
        tally.slots ? static_cast<Value*>(tally.slots) + pitch_ * blockIdx.x * block::size()
                    : reinterpret_cast<Value*>(block::dynamic_memory() + tally.slots_offset);
    slot_ = of_block + pitch_ * block::rank();
    for (std::size_t i = 0; i < rule.count(); ++i) new (slot_ + i) Value();
    rule.init(slot_);
  }

  KOKKOSCTL_DEVICE Value* value() { return slot_; }
  KOKKOSCTL_DEVICE const Value* elements() const { return slot_; }

  KOKKOSCTL_DEVICE void join_block(const Rule& rule) {
    for (int distance = 1; distance < block::size(); distance *= 2) {
      __syncthreads();
      if ((block::rank() & (2 * distance - 1)) == 0 && block::rank() + distance < block::size())
        rule.join(slot_, slot_ + pitch_ * distance);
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
    last = vendor::fetch_add(ticket, 1U) == gridDim.x - 1;
    if (last) *ticket = 0;
  }
  if (__syncthreads_or(last) == 0) return false;
  vendor::device_fence();
  return true;
}

template <class Rule>
KOKKOSCTL_DEVICE void join_grid(Accumulator<Rule>& mine, const Rule& rule, const Tally& tally) {
  using Value = typename Rule::value_type;
  auto* const partials = static_cast<Value*>(tally.partials);
  const std::size_t count = rule.count();

  // This is a loop of at most two rounds, so that the kernel holds join_block once.
#pragma unroll 1
  for (bool is_total = gridDim.x == 1;; is_total = true) {
    mine.join_block(rule);
    if (is_total) break;
    for (std::size_t i = 0; block::rank() == 0 && i < count; ++i)
      new (partials + blockIdx.x * count + i) Value(mine.elements()[i]);
    if (!arrives_last(tally.ticket)) return;
    rule.init(mine.value());
    for (unsigned other = block::rank(); other < gridDim.x; other += block::size())
      rule.join(mine.value(), Rule::at(partials + other * count));
  }

  if (block::rank() != 0) return;
  rule.final(mine.value());
  if (tally.results[0]) store(mine.elements(), count, tally.results);
  if (!tally.finished) return;
  vendor::system_fence();
  vendor::store(tally.finished, 1U);
}

}  // namespace Kokkos::detail::gpu

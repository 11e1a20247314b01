// Gives a reduction its workspace, and brings results to the host.
#include "gpu/results.hpp"

#include "gpu/tuning.hpp"
#include "runtime/gpu_runtime.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstring>

namespace Kokkos::detail::gpu {
namespace {

unsigned* cleared_ticket(GpuInstance& instance) {
  char* const ticket = instance.ticket.at_least(sizeof(unsigned));
  if (!instance.ticket_cleared) gpu_set({Backend::gpu, &instance}, ticket, 0, sizeof(unsigned));
  instance.ticket_cleared = true;
  return reinterpret_cast<unsigned*>(ticket);
}

// Finds room for each thread's copy of a run-time array. Returns the device memory that it takes.
std::size_t place_slots(const Submission& submission, const Results& results, Grid& grid,
                        ReduceWorkspace& workspace) {
  constexpr std::size_t most_in_shared_memory = 48 << 10;
  constexpr std::size_t most_in_device_memory = 256 << 20;

  // An odd pitch spreads the threads over the banks of shared memory.
  workspace.slot_pitch = results.elements | 1;
  const std::size_t element_bytes = results.bytes / std::max<std::size_t>(results.elements, 1);
  const std::size_t of_block = workspace.slot_pitch * element_bytes * grid.threads();
  const std::size_t offset = round_up(grid.shared_bytes, memory_alignment);
  if (offset + of_block <= std::min(most_in_shared_memory, submission.most_shared_bytes())) {
    workspace.slots_offset = static_cast<unsigned>(offset);
    grid.shared_bytes = offset + of_block;
    return 0;
  }
  grid.blocks = std::clamp<std::int64_t>(
      static_cast<std::int64_t>(most_in_device_memory / (of_block + 1)), 1, grid.blocks);
  return of_block * grid.blocks;
}

// The host sees a word in pinned memory some microseconds before the driver reports that the kernel
// has ended. A kernel that takes long, or that faults, is left to the driver.
bool sets_soon(unsigned& flag) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point end = Clock::now() + tuning::longest_poll;
  while (std::atomic_ref(flag).load(std::memory_order_acquire) == 0)
    if (Clock::now() > end) return false;
  return true;
}

}  // namespace

void submit_reduction(Submission& submission, Grid grid, const void* plan,
                      const Reduction& reduction) {
  grid.blocks = std::min(grid.blocks, submission.resident_blocks(grid));
  ReduceWorkspace workspace{};
  const std::size_t slot_bytes =
      reduction.of_array ? place_slots(submission, reduction.results, grid, workspace) : 0;
  const std::size_t partial_bytes =
      round_up(reduction.results.bytes * grid.blocks, memory_alignment);

  GpuInstance& instance = submission.instance();
  char* const memory = instance.partials.at_least(partial_bytes + slot_bytes);
  workspace.ticket = cleared_ticket(instance);
  workspace.partials = memory;
  workspace.slots = slot_bytes > 0 ? memory + partial_bytes : nullptr;
  const bool may_poll = instance.gpu.limits.fence_reaches_host && !instance.recording;
  submit_with_results(submission, grid, plan, workspace, reduction.results, may_poll);
}

// A result that the GPU cannot reach goes through pinned memory, which saves queuing a copy.
void submit_with_results(Submission& submission, const Grid& grid, const void* plan,
                         ReduceWorkspace& workspace, const Results& results, bool may_poll) {
  const auto bytes_of = [&](const Destination& to) { return to.element_bytes * results.elements; };
  std::size_t mail_offset[max_results];
  std::size_t mail_bytes = 0;
  bool wait = false;
  for (std::size_t n = 0; n < results.count; ++n) {
    const bool mailed = !reaches(Backend::gpu, results.to[n].memory);
    mail_offset[n] = mailed ? mail_bytes : unset;
    if (mailed) mail_bytes += round_up(bytes_of(results.to[n]), memory_alignment);
    wait = wait || mailed || results.to[n].blocking;
  }

  const bool polls = wait && may_poll;
  char* const mailbox =
      submission.instance().mailbox.at_least(mail_bytes + (polls ? sizeof(unsigned) : 0));
  if (polls) workspace.finished = new (mailbox + mail_bytes) unsigned(0);
  for (std::size_t n = 0; n < results.count; ++n)
    workspace.results[n] =
        mail_offset[n] == unset ? results.to[n].address : mailbox + mail_offset[n];
  submission.submit(grid, plan, &workspace);

  if (wait && !(polls && sets_soon(*workspace.finished))) submission.instance().wait();
  for (std::size_t n = 0; n < results.count && mail_bytes > 0; ++n)
    if (mail_offset[n] != unset)
      std::memcpy(results.to[n].address, workspace.results[n], bytes_of(results.to[n]));
}

}  // namespace Kokkos::detail::gpu

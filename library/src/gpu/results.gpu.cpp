// Brings the results of a reduction or scan to the host.
#include "gpu/results.hpp"

#include "gpu/tuning.hpp"

#include <atomic>
#include <chrono>
#include <cstring>

namespace Kokkos::detail::gpu {
namespace {

// A reducer may name the GPU's space and yet hold a variable of the host's.
bool gpu_can_store(const Destination& to) {
  return reaches(DefaultExecutionSpace::backend, to.memory) &&
         !(to.blocking && driver::is_pageable(to.address));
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

// A result that the GPU cannot reach goes through pinned memory, which saves queuing a copy.
void submit_with_results(Submission& submission, const Grid& grid, const void* plan,
                         ReduceWorkspace& workspace, const Results& results, bool may_poll) {
  const auto bytes_of = [&](const Destination& to) { return to.element_bytes * results.elements; };
  std::size_t mail_offset[max_results];
  std::size_t mail_bytes = 0;
  bool wait = false;
  for (std::size_t n = 0; n < results.count; ++n) {
    const bool mailed = !gpu_can_store(results.to[n]);
    mail_offset[n] = mailed ? mail_bytes : unset;
    if (mailed) mail_bytes += round_up(bytes_of(results.to[n]), memory_alignment);
    wait = wait || mailed || results.to[n].blocking;
  }

  if (wait) submission.instance().require_running_stream();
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

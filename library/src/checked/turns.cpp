// Switches among a team's threads, and checks that they all come to each meeting.
#include "checked/turns.hpp"

#include "checked/findings.hpp"

namespace Kokkos::detail::checked {
namespace {

thread_local Turns* current_turns = nullptr;

}  // namespace

void Turns::run_team(int league_rank) {
  if (size_ == 1) return thread_(0);
  current_turns = this;
  started_ = 0;
  for (std::size_t f = 0; started_ < size_; ++f) {
    if (f == fibers_.size()) fibers_.emplace_back(&serve, this);
    fibers_[f].resume();
  }
  while (waiting_ != Counts{}) {
    look_for_parting(league_rank);
    waiting_ = {};
    if constexpr (tracer::enabled) tracer::next_phase();
    for (Fiber& fiber : fibers_) fiber.resume();
  }
  // A thread that reads too early gets a wrong value only if it runs before the writer. So every
  // other team runs backwards, which tries each pair of threads both ways round.
  backwards_ = !backwards_;
}

void Turns::wait(observer::Meeting meeting) {
  const tracer::Muted muted;
  ++current_turns->waiting_[static_cast<std::size_t>(meeting)];
  Fiber::pause();
  current_turns->stop_if_parted();
  if constexpr (tracer::enabled) tracer::next_thread();
}

void Turns::serve(void* context) {
  auto& turns = *static_cast<Turns*>(context);
  for (;; Fiber::pause()) {
    while (turns.started_ < turns.size_) {
      const int turn = turns.started_++;
      turns.thread_(
          static_cast<int>(turns.order_[turns.backwards_ ? turns.size_ - 1 - turn : turn]));
    }
  }
}

void Turns::look_for_parting(int league_rank) {
  const auto [at_barrier, at_collective] = waiting_;
  if (at_barrier == size_ || at_collective == size_) return;
  parted_ = "the threads of team " + std::to_string(league_rank) +
            " have parted: " + std::to_string(at_barrier) + " at a barrier, " +
            std::to_string(at_collective) + " at a reduction, scan or broadcast, and " +
            std::to_string(size_ - at_barrier - at_collective) + " finished.";
}

// On the stack of a thread that waits, which shows where.
void Turns::stop_if_parted() const {
  if (parted_.empty()) return;
  const std::string fix = "Every thread of a team must reach each of these.";
  stop_at({"barrier", "In this kernel, " + parted_, fix},
          "Kokkos: in " + running_code() + ", " + parted_ + " " + fix);
}

void wait_for_team(observer::Meeting meeting) { Turns::wait(meeting); }

}  // namespace Kokkos::detail::checked

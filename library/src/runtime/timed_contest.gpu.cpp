// Collects the timings that a GPU has finished.
#include "runtime/timed_contest.hpp"

#include "runtime/instances.hpp"

namespace Kokkos::detail {

TimedContest::Timing::Timing(double amount)
    : start(driver::create_timed_event()), end(driver::create_timed_event()), work(amount) {}

TimedContest::Timing::~Timing() {
  if (!running()) return;
  driver::destroy_event(start);
  driver::destroy_event(end);
}

// A stream that is being captured runs nothing, so there is nothing to time.
Contest::Turn TimedContest::next(vendor::Stream stream) {
  if (contest_.is_decided() || driver::capture_of(stream)) return {contest_.leader(), false};
  for (; !under_way_.empty(); under_way_.pop_front()) {
    const Timing& oldest = under_way_.front();
    const std::optional<float> elapsed = driver::milliseconds_between(oldest.start, oldest.end);
    if (!elapsed) break;
    contest_.record(1000.0 * *elapsed, oldest.work);
  }
  return contest_.next();
}

void TimedContest::give_up() {
  contest_ = Contest({contest_.leader()});
  under_way_.clear();
}

}  // namespace Kokkos::detail

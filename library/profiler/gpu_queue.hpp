// Collects a GPU's timers as it passes them, and places its work on the host's clock.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <utility>

#include "profile.hpp"

namespace profiler {

/// A timer gives only a duration. Work is taken to start when it was launched, or when the work
/// before it on its stream ended if that is later.
class GpuQueue {
 public:
  using Done = std::function<void(double start, double end)>;

  explicit GpuQueue(const extension::Library* library) : library_(library) {}

  /// Stops the timer, and calls `done` once the GPU has passed it.
  void add(extension::GpuTimer* timer, std::uint32_t stream, double launched, Done done) {
    library_->stop_timer(timer);
    entries_.push_back({timer, stream, launched, std::move(done)});
  }

  /// Calls `done` with the first moment, from `time` on, at which all that was added is over.
  void when_idle(double time, const std::function<void(double)>& done) {
    if (entries_.empty()) return done(time);
    entries_.push_back({nullptr, 0, time, [done](double start, double) { done(start); }});
  }

  /// Never waits.
  void collect() {
    for (; !entries_.empty(); entries_.pop_front(), ++collected_) {
      const Entry& oldest = entries_.front();
      double seconds = 0;
      if (oldest.timer != nullptr && !library_->read_timer(oldest.timer, &seconds)) return;
      double& busy_until = oldest.timer != nullptr ? busy_until_[oldest.stream] : all_busy_until_;
      const double start = std::max(oldest.time, busy_until);
      busy_until = start + seconds;
      all_busy_until_ = std::max(all_busy_until_, busy_until);
      oldest.done(start, start + seconds);
    }
  }

  bool empty() const { return entries_.empty(); }
  std::uint64_t collected() const { return collected_; }
  std::uint64_t added() const { return collected_ + entries_.size(); }

 private:
  struct Entry {
    extension::GpuTimer* timer;  // null for a moment that only follows the others
    std::uint32_t stream;
    double time;
    Done done;
  };

  const extension::Library* library_;
  std::deque<Entry> entries_;
  std::uint64_t collected_ = 0;
  std::map<std::uint32_t, double> busy_until_;
  double all_busy_until_ = 0;
};

}  // namespace profiler

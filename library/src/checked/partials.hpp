// The partial values of a reduction on the Checked back end.
#pragma once

#include "host/slots.hpp"

#include <cstddef>

namespace Kokkos::detail::checked {

// As on a GPU with threads to spare, each call of the functor starts from the identity. So the
// reduction's join does all the combining, and the functor's `if (x > best)` never sees the
// shuffle.
class Partials {
 public:
  static std::size_t bytes_for(const host::Reduction* reduction, std::size_t threads) {
    return host::Slots::bytes_for(reduction, first_thread + threads);
  }

  // `threads` calls may be under way at once. With no reduction, this object does nothing.
  Partials(const host::Reduction* reduction, std::size_t threads, void* memory)
      : slots_(reduction, first_thread + threads, memory),
        threads_(threads),
        collected_(reduction && reduction->results.bytes <= largest_collected) {}

  const void* reducer() const { return slots_.reducer(); }
  void* of_thread(std::size_t thread) const { return slots_[first_thread + thread]; }

  // Takes up what the threads' latest calls have left.
  void collect() {
    ++rounds_;
    if (!collected_) return;
    for (std::size_t thread = 0; thread < threads_; ++thread) move(recent, first_thread + thread);
    if (rounds_ % rounds_in_recent == 0) move(total, recent);
  }

  void finish() const { rounds_ > 0 ? slots_.join_all_and_finish() : slots_.finish(total); }

 private:
  // A single running sum of floats would stop growing at 2^24, long before a GPU's tree does.
  enum Slot : std::size_t { total, recent, first_thread };
  static constexpr std::size_t rounds_in_recent = 1024;

  // A larger value, such as a histogram, would cost more to join than the functor does to run.
  static constexpr std::size_t largest_collected = 512;

  void move(std::size_t into, std::size_t from) const {
    slots_.join(into, from);
    slots_.reset(from);
  }

  host::Slots slots_;
  std::size_t threads_;
  bool collected_;
  std::size_t rounds_ = 0;
};

}  // namespace Kokkos::detail::checked

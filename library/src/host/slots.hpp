// The partial values of a host reduction or scan.
#pragma once

#include <kokkos/host/launch.hpp>

#include <array>
#include <cstddef>

namespace Kokkos::detail::host {

// Two lines, because processors fetch them in pairs.
inline std::size_t in_whole_lines(std::size_t bytes) {
  constexpr std::size_t unit = 128;
  return (bytes + unit - 1) / unit * unit;
}

// Where the slots are, and how to start one: what a worker needs, as a plain value.
struct SlotPlaces {
  char* memory = nullptr;
  std::size_t pitch = 0;
  const void* reducer = nullptr;
  void (*construct)(const void* reducer, void* slot) = nullptr;

  void* operator[](std::size_t n) const { return memory + n * pitch; }
};

// Values that start as the identity, each on cache lines of its own. With no reduction there are
// none, and every slot is null.
class Slots {
 public:
  static std::size_t bytes_for(const Reduction* reduction, std::size_t count) {
    if (!reduction) return 0;
    // A thread that runs along an array has the lines beyond it fetched, up to the end of the page.
    constexpr std::size_t page = 4096;
    const Results& results = reduction->results;
    return count * (in_whole_lines(results.bytes) + (results.elements > 1 ? page : 0));
  }

  Slots(const Reduction* reduction, std::size_t count, void* memory) : reduction_(reduction) {
    if (!reduction) return;
    places_ = {static_cast<char*>(memory), bytes_for(reduction, 1), reduction->reducer,
               reduction->operations.construct};
    for (; count_ < count; ++count_) places_.construct(reducer(), (*this)[count_]);
  }
  ~Slots() {
    for (std::size_t n = 0; n < count_; ++n) reduction_->operations.destroy(reducer(), (*this)[n]);
  }
  Slots(const Slots&) = delete;
  Slots& operator=(const Slots&) = delete;

  const SlotPlaces& places() const { return places_; }
  const void* reducer() const { return places_.reducer; }
  void* operator[](std::size_t n) const { return places_[n]; }

  // Takes charge of the slots below `count`, the rest of which workers have started.
  void adopt(std::size_t count) {
    if (reduction_) count_ = count;
  }

  void join(std::size_t into, std::size_t from) const {
    reduction_->operations.join(reducer(), (*this)[into], (*this)[from]);
  }

  void reset(std::size_t n) const {
    reduction_->operations.destroy(reducer(), (*this)[n]);
    places_.construct(reducer(), (*this)[n]);
  }

  void assign(std::size_t into, std::size_t from) const {
    reset(into);
    join(into, from);
  }

  // Stores the value of slot `n` in the results, as a scan does with its total.
  void store(std::size_t n) const {
    const Results& results = reduction_->results;
    if (results.count == 0) return;
    std::array<void*, max_results> addresses;
    for (std::size_t r = 0; r < results.count; ++r) addresses[r] = results.to[r].address;
    reduction_->operations.store(reducer(), (*this)[n], addresses.data());
  }

  // Ends a reduction whose whole value is in slot `n`.
  void finish(std::size_t n) const {
    if (!reduction_) return;
    reduction_->operations.final(reducer(), (*this)[n]);
    store(n);
  }

  // Joining in the order of the slots, not of their completion, makes the result repeatable.
  void join_all_and_finish() const {
    for (std::size_t n = 1; n < count_; ++n) join(0, n);
    finish(0);
  }

 private:
  const Reduction* reduction_;
  SlotPlaces places_;
  std::size_t count_ = 0;
};

}  // namespace Kokkos::detail::host

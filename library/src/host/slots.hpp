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

// Values that start as the identity, each on cache lines of its own. With no reduction there are
// none, and every slot is null.
class Slots {
 public:
  static std::size_t bytes_for(const Reduction* reduction, std::size_t count) {
    return reduction ? count * in_whole_lines(reduction->results.bytes) : 0;
  }

  Slots(const Reduction* reduction, std::size_t count, void* memory)
      : reduction_(reduction),
        memory_(static_cast<char*>(memory)),
        pitch_(bytes_for(reduction, 1)) {
    for (; reduction && count_ < count; ++count_)
      reduction->operations.construct(owner(), (*this)[count_]);
  }
  ~Slots() {
    for (std::size_t n = 0; n < count_; ++n) reduction_->operations.destroy(owner(), (*this)[n]);
  }
  Slots(const Slots&) = delete;
  Slots& operator=(const Slots&) = delete;

  const void* owner() const { return reduction_ ? reduction_->owner : nullptr; }
  void* operator[](std::size_t n) const { return reduction_ ? memory_ + n * pitch_ : nullptr; }

  void join(std::size_t into, std::size_t from) const {
    reduction_->operations.join(owner(), (*this)[into], (*this)[from]);
  }

  void reset(std::size_t n) const {
    reduction_->operations.destroy(owner(), (*this)[n]);
    reduction_->operations.construct(owner(), (*this)[n]);
  }

  void assign(std::size_t into, std::size_t from) const {
    reset(into);
    join(into, from);
  }

  // Stores the value of slot `n` in the results.
  void finish(std::size_t n) const {
    if (!reduction_) return;
    const Results& results = reduction_->results;
    std::array<void*, max_results> addresses;
    for (std::size_t r = 0; r < results.count; ++r) addresses[r] = results.to[r].address;
    reduction_->operations.finish(owner(), (*this)[n], results.count ? addresses.data() : nullptr);
  }

  // Joining in the order of the slots, not of their completion, makes the result repeatable.
  void join_all_and_finish() const {
    for (std::size_t n = 1; n < count_; ++n) join(0, n);
    finish(0);
  }

 private:
  const Reduction* reduction_;
  char* memory_;
  std::size_t pitch_;
  std::size_t count_ = 0;
};

}  // namespace Kokkos::detail::host

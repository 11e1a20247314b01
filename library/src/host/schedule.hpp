// Divides units of work (points, tiles or teams) into pieces, and hands the pieces out.
#pragma once

#include "runtime/host_instance.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>

namespace Kokkos::detail::host {

class Pieces {
 public:
  // A static schedule has one piece for each taker, and a dynamic one many. In a reduction each
  // piece has a value of its own, so that the result does not depend on who took it; that bounds
  // their number.
  Pieces(std::size_t units, std::size_t takers, bool dynamic, std::size_t chunk, bool reducing)
      : units_(units), dynamic_(dynamic && takers > 1), count_(takers) {
    if (dynamic_) count_ = chunk > 0 ? (units + chunk - 1) / chunk : takers * 64;
    if (dynamic_ && reducing) count_ = std::min(count_, takers * 16);
    count_ = std::min(count_, units);
  }

  std::size_t count() const { return count_; }
  bool dynamic() const { return dynamic_; }
  Share operator[](std::size_t piece) const { return share_of(units_, piece, count_); }

  // Each taker starts with the piece that has its number, and goes on while this is below count().
  std::size_t after(std::size_t piece, std::size_t takers) {
    return takers + (dynamic_ ? taken_.fetch_add(1, std::memory_order_relaxed) : piece);
  }

 private:
  std::size_t units_;
  bool dynamic_;
  std::size_t count_;
  alignas(128) std::atomic<std::size_t> taken_{0};
};

}  // namespace Kokkos::detail::host

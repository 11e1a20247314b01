// Divides units of work (points, tiles or teams) into pieces, and hands the pieces out.
#pragma once

#include <kokkos/host/launch.hpp>

#include "runtime/host_instance.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>

namespace Kokkos::detail::host {

// How many pieces a dynamic schedule has handed out. Only this changes while a kernel runs.
struct alignas(128) Tickets {
  std::atomic<std::size_t> taken{0};
};

class Pieces {
 public:
  // A static schedule has no tickets, and one piece for each taker. A dynamic one has many.
  // `reduction` is null for a parallel_for.
  Pieces(std::size_t units, std::size_t takers, Tickets* tickets, std::size_t chunk,
         const Reduction* reduction)
      : units_(units), count_(takers), tickets_(takers > 1 ? tickets : nullptr) {
    if (dynamic()) count_ = chunk > 0 ? (units + chunk - 1) / chunk : takers * 64;
    if (dynamic() && reduction) count_ = std::min(count_, takers * most_for_a_taker(*reduction));
    count_ = std::min(count_, units);
  }

  std::size_t count() const { return count_; }
  bool dynamic() const { return tickets_ != nullptr; }
  Share operator[](std::size_t piece) const { return share_of(units_, piece, count_); }

  // Each taker starts with the piece that has its number, and goes on while this is below count().
  std::size_t after(std::size_t piece, std::size_t takers) const {
    return takers + (dynamic() ? tickets_->taken.fetch_add(1, std::memory_order_relaxed) : piece);
  }

 private:
  // Each piece of a reduction has a value of its own, so that the result does not depend on who
  // took it. Those cost memory and a join each, so a large value gets few.
  static std::size_t most_for_a_taker(const Reduction& reduction) {
    constexpr std::size_t bytes_for_a_taker = std::size_t{1} << 20;
    return std::clamp<std::size_t>(bytes_for_a_taker / (reduction.results.bytes + 1), 1, 16);
  }

  std::size_t units_;
  std::size_t count_;
  Tickets* tickets_;
};

}  // namespace Kokkos::detail::host

// Numbers the work of a loop nest, and turns any interval of those numbers back into boxes.
#pragma once

#include <kokkos/host/launch.hpp>

#include "runtime/host_instance.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace Kokkos::detail::host {

// The units are the program's tiles if it gave any, and single points otherwise. Points divide
// evenly among workers whatever the extents are.
class Division {
 public:
  explicit Division(const Loop& loop) : loop_(loop), units_(volume_of(loop)) {
    tiled_ =
        units_ > 0 && std::any_of(loop.tile, loop.tile + loop.rank, [](auto t) { return t > 0; });
    if (!tiled_) return;
    units_ = 1;
    for (std::size_t d = 0; d < loop.rank; ++d) units_ *= tiles_along(d);
  }

  std::size_t units() const { return units_; }

  template <class Visit>
  void for_each_box(Share share, const Visit& visit) const {
    Box box;
    const auto end = static_cast<std::int64_t>(share.end);
    for (auto unit = static_cast<std::int64_t>(share.begin); unit < end;) {
      unit += tiled_ ? tile(unit, box) : largest_box(unit, end - unit, box);
      visit(box);
    }
  }

 private:
  std::int64_t extent(std::size_t d) const { return loop_.box.end[d] - loop_.box.begin[d]; }

  std::int64_t tile_extent(std::size_t d) const {
    const std::int64_t wanted = loop_.tile[d] > 0 ? loop_.tile[d] : d == 0 ? extent(d) : 1;
    return std::min<std::int64_t>(wanted, longest_row);
  }
  std::int64_t tiles_along(std::size_t d) const { return (extent(d) - 1) / tile_extent(d) + 1; }

  // Both of these fill in the box, and return how many units it holds.

  std::int64_t tile(std::int64_t number, Box& box) const {
    for (std::size_t n = 0; n < loop_.rank; ++n) {
      const std::size_t d = loop_.tiles_reversed ? loop_.rank - 1 - n : n;
      box.begin[d] = loop_.box.begin[d] + number % tiles_along(d) * tile_extent(d);
      box.end[d] = box.begin[d] + std::min(tile_extent(d), loop_.box.end[d] - box.begin[d]);
      number /= tiles_along(d);
    }
    return 1;
  }

  // The box grows from its first point into each dimension in turn, while it spans all faster ones.
  std::int64_t largest_box(std::int64_t first, std::int64_t most, Box& box) const {
    std::int64_t points = 1;
    bool growing = true;
    for (std::size_t d = 0; d < loop_.rank; ++d) {
      const std::int64_t offset = first % extent(d);
      first /= extent(d);
      std::int64_t length = growing ? std::min(extent(d) - offset, most / points) : 1;
      if (d == 0) length = std::min<std::int64_t>(length, longest_row);
      growing = growing && length == extent(d);
      points *= length;
      box.begin[d] = loop_.box.begin[d] + offset;
      box.end[d] = box.begin[d] + length;
    }
    return points;
  }

  const Loop& loop_;
  std::int64_t units_;
  bool tiled_;
};

}  // namespace Kokkos::detail::host

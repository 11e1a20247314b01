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
  explicit Division(const Loop& loop)
      : rank_(static_cast<unsigned>(loop.rank)),
        tiled_(has_tiles(loop)),
        tiles_reversed_(loop.tiles_reversed) {
    for (std::size_t d = 0; d < rank_; ++d) axes_[d] = axis_of(loop, d);
  }

  static std::size_t units_of(const Loop& loop) {
    const std::int64_t points = volume_of(loop);
    if (points == 0 || !has_tiles(loop)) return points;
    std::size_t tiles = 1;
    for (std::size_t d = 0; d < loop.rank; ++d) tiles *= axis_of(loop, d).tiles();
    return tiles;
  }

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
  struct Axis {
    std::int64_t begin, extent, tile;
    std::int64_t tiles() const { return (extent - 1) / tile + 1; }
  };

  static Axis axis_of(const Loop& loop, std::size_t d) {
    const std::int64_t extent = loop.box.end[d] - loop.box.begin[d];
    const std::int64_t tile = loop.tile[d] > 0 ? loop.tile[d] : d == 0 ? extent : 1;
    return {loop.box.begin[d], extent, std::min<std::int64_t>(tile, longest_row)};
  }

  // Both of these fill in the box, and return how many units it holds.

  std::int64_t tile(std::int64_t number, Box& box) const {
    for (std::size_t n = 0; n < rank_; ++n) {
      const std::size_t d = tiles_reversed_ ? rank_ - 1 - n : n;
      const Axis& axis = axes_[d];
      const std::int64_t offset = number % axis.tiles() * axis.tile;
      number /= axis.tiles();
      box.begin[d] = axis.begin + offset;
      box.end[d] = box.begin[d] + std::min(axis.tile, axis.extent - offset);
    }
    return 1;
  }

  // The box grows from its first point into each dimension in turn, while it spans all faster ones.
  std::int64_t largest_box(std::int64_t first, std::int64_t most, Box& box) const {
    std::int64_t points = 1;
    bool growing = true;
    for (std::size_t d = 0; d < rank_; ++d) {
      const Axis& axis = axes_[d];
      const std::int64_t offset = first % axis.extent;
      first /= axis.extent;
      std::int64_t length = growing ? std::min(axis.extent - offset, most / points) : 1;
      if (d == 0) length = std::min<std::int64_t>(length, longest_row);
      growing = growing && length == axis.extent;
      points *= length;
      box.begin[d] = axis.begin + offset;
      box.end[d] = box.begin[d] + length;
    }
    return points;
  }

  unsigned rank_;
  bool tiled_, tiles_reversed_;
  Axis axes_[max_rank];  // last, so that a worker fetches only those in use
};

}  // namespace Kokkos::detail::host

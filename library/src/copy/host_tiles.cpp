// Strided copies and fills on the host: cuts the two innermost loops into tiles and shares them
// out.
#include "copy/plan.hpp"
#include "runtime/host_instance.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <exception>
#include <optional>

namespace Kokkos::detail {
namespace {

constexpr std::size_t least_bytes_worth_sharing = std::size_t{64} << 10;
constexpr std::size_t tile_points = 4096;
constexpr std::size_t transposed_side = 64;
constexpr std::size_t shortest_good_loop = 8;

// Rows that lie a power of two apart share a set of the cache, and evict each other before a walk
// down the columns returns to them. So each is read once, whole, into a block that has no such
// pitch. `Length` is that of a row, or 0 if that is known only at run time.
template <std::size_t Bytes, std::size_t Length>
void transpose_tile(const CopyTile& tile) {
  const std::size_t length = Length > 0 ? Length : tile.outer.count;
  const std::size_t rows = tile.inner.count;
  const std::size_t pitch = (length + 1) * Bytes;
  alignas(64) char block[(tile_points + tile_points / shortest_good_loop) * Bytes];
  for (std::size_t i = 0; i < rows; ++i)
    std::memcpy(block + i * pitch, tile.from + i * tile.inner.from_step, length * Bytes);
  for (std::size_t j = 0; j < length; ++j) {
    char* const to = tile.to + j * tile.outer.to_step;
    for (std::size_t i = 0; i < rows; ++i)
      std::memcpy(to + i * Bytes, block + i * pitch + j * Bytes, Bytes);
  }
}

// `Fixed` is the size of an element, or 0 if that is known only at run time. With a constant size,
// memcpy is a load and a store that need no alignment.
template <std::size_t Fixed>
void copy_tile(CopyTile tile, std::size_t element_bytes) {
  const std::size_t bytes = Fixed > 0 ? Fixed : element_bytes;
  const Axis inner = tile.inner;
  if constexpr (Fixed > 0 && Fixed <= 16) {
    if (inner.to_step == Fixed && tile.outer.from_step == Fixed && inner.count >= transposed_side) {
      if (tile.outer.count == transposed_side) return transpose_tile<Fixed, transposed_side>(tile);
      // The rows of a thin array lie side by side, and are faster read in place.
      const bool is_strip = inner.from_step > transposed_side * Fixed;
      if (is_strip && tile.outer.count >= shortest_good_loop) return transpose_tile<Fixed, 0>(tile);
    }
  }
  for (std::size_t j = 0; j < tile.outer.count; ++j) {
    char* const to = tile.to + j * tile.outer.to_step;
    const char* const from = tile.from + j * tile.outer.from_step;
    if (inner.to_step == bytes && inner.from_step == bytes) {
      std::memmove(to, from, inner.count * bytes);
    } else if (Fixed > 0 && inner.to_step == bytes && inner.from_step == 0) {
      char value[std::max<std::size_t>(Fixed, 1)];
      std::memcpy(value, from, sizeof value);
      for (std::size_t i = 0; i < inner.count; ++i)
        std::memcpy(to + i * sizeof value, value, sizeof value);
    } else {
      for (std::size_t i = 0; i < inner.count; ++i)
        std::memcpy(to + i * inner.to_step, from + i * inner.from_step, bytes);
    }
  }
}

auto tile_copier(std::size_t element_bytes) {
  switch (element_bytes) {
    case 1: return &copy_tile<1>;
    case 2: return &copy_tile<2>;
    case 4: return &copy_tile<4>;
    case 8: return &copy_tile<8>;
    case 12: return &copy_tile<12>;
    case 16: return &copy_tile<16>;
    case 24: return &copy_tile<24>;
    case 32: return &copy_tile<32>;
    default: return &copy_tile<0>;
  }
}

// If the source runs fastest along another axis than the destination, makes that the second axis.
bool expose_transpose(Walk& walk) {
  Axis* const nearest =
      std::min_element(walk.axis, walk.axis + walk.rank,
                       [](const Axis& a, const Axis& b) { return a.from_step < b.from_step; });
  if (nearest == walk.axis) return false;
  std::rotate(walk.axis + 1, nearest, nearest + 1);
  return true;
}

class Tiling {
 public:
  explicit Tiling(Walk walk) : corners_(walk) {
    const bool transposed = expose_transpose(corners_);
    inner_ = corners_.axis[0];
    outer_ = corners_.axis[1];
    // A square tile uses all of each cache line that it touches, on both sides. Where one side of
    // the square is cut short, the other grows.
    const std::size_t widest =
        transposed ? tile_points / std::min(outer_.count, transposed_side) : tile_points;
    width_ = std::min(inner_.count, widest);
    height_ = std::min(outer_.count, tile_points / width_);
    corners_.axis[0] = coarse(inner_, width_);
    corners_.axis[1] = coarse(outer_, height_);
  }

  std::size_t size() const { return corners_.size(); }

  CopyTile operator[](std::size_t n) const {
    const Walk::Offsets at = corners_.locate(n);
    const std::size_t across = corners_.axis[0].count;
    CopyTile tile{corners_.to + at.to, corners_.from + at.from, inner_, outer_};
    tile.inner.count = std::min(width_, inner_.count - n % across * width_);
    tile.outer.count =
        std::min(height_, outer_.count - n / across % corners_.axis[1].count * height_);
    if (tile.inner.count < std::min(shortest_good_loop, tile.outer.count))
      std::swap(tile.inner, tile.outer);
    return tile;
  }

 private:
  static Axis coarse(const Axis& axis, std::size_t side) {
    return {(axis.count + side - 1) / side, axis.to_step * side, axis.from_step * side};
  }

  Walk corners_;  // the first element of each tile
  Axis inner_, outer_;
  std::size_t width_, height_;
};

}  // namespace

void walk_on_host(InstanceRef where, Walk walk, const Assignment& how) {
  const Tiling tiles(walk);
  const auto copy = tile_copier(how.to_bytes);
  const bool shared = walk.size() * how.to_bytes >= least_bytes_worth_sharing;
  WorkerLease lease(where);
  lease.run(shared ? tiles.size() : 1, [&](int worker, int workers) {
    std::optional<BorrowScope> uncounted;
    if (how.borrows) uncounted.emplace();
    const Share mine = share_of(tiles.size(), worker, workers);
    for (std::size_t n = mine.begin; n < mine.end; ++n) {
      if (how.on_host)
        how.on_host(tiles[n]);
      else
        copy(tiles[n], how.to_bytes);
    }
  });
}

void walk_on_host_beside(InstanceRef where, Walk walk, std::size_t element_bytes,
                         const std::function<void()>& errand) {
  const Tiling tiles(walk);
  const auto copy = tile_copier(element_bytes);
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  WorkerLease lease(where);
  lease.run(tiles.size(), [&](int worker, int) {
    try {
      if (worker == 0) errand();
    } catch (...) {
      failure = std::current_exception();
    }
    for (std::size_t n = next++; n < tiles.size(); n = next++) copy(tiles[n], element_bytes);
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace Kokkos::detail

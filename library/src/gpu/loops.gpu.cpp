// Cuts a loop nest into tiles, and launches a parallel_for or parallel_reduce over them.
#include <kokkos/base/error.hpp>

#include "gpu/results.hpp"
#include "gpu/submission.hpp"
#include "gpu/tuning.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>

namespace Kokkos::detail::gpu {
namespace {

// A loop's extents, and the threads that a block has along each.
class BlockShape {
 public:
  BlockShape(const Loop& loop, const Submission& submission, int threads) : loop_(loop) {
    if (!take_given_tile(submission)) fit_to_extents(threads, submission.warp_width());
  }

  int threads() const {
    std::int64_t product = 1;
    for (std::size_t d = 0; d < loop_.rank; ++d) product *= threads_[d];
    return static_cast<int>(product);
  }

  std::int64_t tiles(std::int64_t depth) const {
    std::int64_t product = 1;
    for (std::size_t d = 0; d < loop_.rank; ++d) product *= tiles_along(d, depth);
    return product;
  }

  // The depth grows beyond `wanted` if there would be too many tiles to number in 31 bits.
  Tiling tiling(std::int64_t wanted, const char* label) const {
    const std::size_t last = loop_.rank - 1;
    const std::int64_t layers = tiles_along(last, 1);
    const std::int64_t most_slabs = INT_MAX / (tiles(1) / layers);
    const std::int64_t depth = std::max(std::min(wanted, layers),
                                        divide_up(layers, std::max<std::int64_t>(most_slabs, 1)));
    if (most_slabs == 0 || depth > INT_MAX / threads_[last])
      throw_error("Kokkos: kernel \"%s\" has too many points for one launch. Split its range.",
                  label);

    Tiling tiling{static_cast<unsigned>(tiles(depth)), static_cast<unsigned>(depth), {}};
    for (std::size_t d = 0; d < loop_.rank; ++d)
      tiling.axis[d] = {loop_.box.begin[d], extent(d),
                        Divisor::of(static_cast<unsigned>(threads_[d])),
                        Divisor::of(static_cast<unsigned>(tiles_along(d, depth)))};
    return tiling;
  }

 private:
  std::int64_t extent(std::size_t d) const { return loop_.box.end[d] - loop_.box.begin[d]; }

  std::int64_t tiles_along(std::size_t d, std::int64_t depth) const {
    return divide_up(extent(d), threads_[d] * (d + 1 == loop_.rank ? depth : 1));
  }

  // A tile is a hint, and one that does not make a sensible block is passed over.
  bool take_given_tile(const Submission& submission) {
    std::int64_t product = 1;
    for (std::size_t d = 0; d < loop_.rank; ++d) {
      threads_[d] = std::min(loop_.tile[d], extent(d));
      if (threads_[d] <= 0 || threads_[d] > submission.most_threads() / product) return false;
      product *= threads_[d];
    }
    return product >= submission.warp_width();
  }

  // The fastest dimension gets threads first. One that has to be cut gets equal parts.
  void fit_to_extents(std::int64_t left, std::int64_t warp) {
    for (std::size_t d = 0; d < loop_.rank; ++d) {
      const std::int64_t most =
          d == 0 && loop_.rank > 1
              ? std::min<std::int64_t>(left, tuning::tile_shape(loop_.rank).widest_row)
              : left;
      threads_[d] = divide_up(extent(d), divide_up(extent(d), most));
      if (d == 0 && extent(d) > most) threads_[d] = std::min(round_up(threads_[d], warp), most);
      left /= threads_[d];
    }
  }

  const Loop& loop_;
  std::array<std::int64_t, max_rank> threads_{};
};

// In a reduction every further block costs time at the end, and the second most.
bool fits_one_block(const Submission& submission, std::int64_t points, const Reduction* reduction) {
  return reduction && !reduction->of_array && points <= submission.most_threads();
}

// Smaller blocks fill a processor better when registers are scarce, and reach more processors when
// points are.
int block_threads(const Submission& submission, std::int64_t points, const Reduction* reduction) {
  if (fits_one_block(submission, points, reduction))
    return submission.registers() > tuning::light_registers
               ? submission.most_threads()
               : std::min(tuning::lone_block_threads, submission.most_threads());
  int threads = tuning::loop_threads;
  if (submission.registers() > tuning::heavy_registers) threads /= 2;
  const int least = 2 * submission.warp_width();
  while (!reduction && threads > least && points < std::int64_t{threads} * submission.processors())
    threads /= 2;
  if (reduction && reduction->of_array && reduction->results.bytes > 128) threads = least;
  return std::min(threads, submission.most_threads());
}

}  // namespace

Divisor Divisor::of(unsigned value) {
  const unsigned shift = std::bit_width(value - 1);
  const std::uint64_t excess = (std::uint64_t{1} << shift) - value;
  return {value, static_cast<unsigned>((excess << 32) / value + 1), shift};
}

void launch(const Loop& loop, const Kernel& kernel, const Reduction* reduction) {
  const std::int64_t points = volume_of(loop);
  if (points == 0 && !reduction) return;
  Submission submission(loop.where, kernel);
  if (points == 0) {
    const Tiling nothing{};
    return submit_reduction(submission, {}, &nothing, *reduction);
  }

  const BlockShape shape(loop, submission, block_threads(submission, points, reduction));
  Grid grid{.width = shape.threads()};

  // Threads take several points each only once there are blocks enough to keep the GPU evenly busy.
  const std::int64_t rounds = shape.tiles(1) / submission.resident_blocks(grid);
  const bool heavy = submission.registers() > tuning::heavy_registers;
  const int deepest = reduction ? tuning::reduce_depth
                      : heavy   ? 1
                                : tuning::tile_shape(loop.rank).depth;
  const std::int64_t depth =
      fits_one_block(submission, points, reduction)
          ? points
          : std::clamp<std::int64_t>(rounds / tuning::least_rounds, 1, deepest);
  const Tiling tiling = shape.tiling(depth, kernel.label);

  grid.blocks = std::min<std::int64_t>(tiling.tile_count, submission.most_blocks(grid.threads()));
  if (reduction)
    submit_reduction(submission, grid, &tiling, *reduction);
  else
    submission.submit(grid, &tiling, nullptr);
}

}  // namespace Kokkos::detail::gpu

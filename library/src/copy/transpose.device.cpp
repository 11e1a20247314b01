// Copies on a GPU between arrays that are contiguous along different axes. A team reads a square of
// elements along one axis into scratch memory and writes it along the other, so both sides
// coalesce.
#include <kokkos/copy/assignment.hpp>
#include <kokkos/parallel/team_limits.hpp>

#include "copy/plan.hpp"

#include <algorithm>
#include <climits>
#include <cstdint>

namespace Kokkos::detail {
namespace {

constexpr int side = 64;
constexpr int threads = 256;
constexpr int rows_at_once = threads / side;
constexpr int pitch = side + 1;  // a column of the square then lies in different banks

// A thinner array fills too little of a square, and its rows share cache lines anyway.
constexpr std::size_t least_extent = 16;

template <class Word>
struct Transpose {
  using Policy = TeamPolicy<DefaultExecutionSpace, LaunchBounds<threads>>;

  Axis written, read;  // along which the destination and the source are contiguous
  unsigned squares_written, squares_read;
  Walk rest;

  KOKKOS_FUNCTION void operator()(const typename Policy::member_type& team) const {
    const auto number = static_cast<unsigned>(team.league_rank());
    const std::size_t first_written = std::size_t{number % squares_written} * side;
    const std::size_t first_read = std::size_t{number / squares_written % squares_read} * side;
    const Walk::Offsets plane = rest.locate(number / squares_written / squares_read);
    const char* const from =
        rest.from + plane.from + first_written * written.from_step + first_read * sizeof(Word);
    char* const to = rest.to + plane.to + first_read * read.to_step + first_written * sizeof(Word);
    const int height = part_of(written, first_written);
    const int width = part_of(read, first_read);
    const int x = team.team_rank() % side;
    const int y = team.team_rank() / side;

    // All loads come before any store, so that they are in flight together.
    Word mine[side / rows_at_once] = {};
    for (int n = 0; n < side / rows_at_once; ++n) {
      const int row = y + n * rows_at_once;
      if (x < width && row < height)
        mine[n] = reinterpret_cast<const Word*>(from + row * written.from_step)[x];
    }
    auto* const square = static_cast<Word*>(team.team_shmem().get_shmem(square_bytes));
    for (int n = 0; n < side / rows_at_once; ++n)
      square[(y + n * rows_at_once) * pitch + x] = mine[n];
    team.team_barrier();
    for (int n = 0; n < side / rows_at_once; ++n) {
      const int column = y + n * rows_at_once;
      if (x < height && column < width)
        reinterpret_cast<Word*>(to + column * read.to_step)[x] = square[x * pitch + column];
    }
  }

  KOKKOS_FUNCTION static int part_of(const Axis& axis, std::size_t first) {
    return axis.count - first < side ? static_cast<int>(axis.count - first) : side;
  }

  static constexpr std::size_t square_bytes = sizeof(Word) * side * pitch;
};

template <class Word>
bool transpose(InstanceRef where, const Walk& walk, std::size_t read_axis) {
  const auto squares = [](const Axis& axis) { return (axis.count + side - 1) / side; };
  Walk rest = walk;
  rest.axis[0].count = rest.axis[read_axis].count = 1;
  rest = simplified(rest);
  const Axis& written = walk.axis[0];
  const Axis& read = walk.axis[read_axis];
  const std::size_t league = squares(written) * squares(read) * rest.size();
  if (league > INT_MAX) return false;

  using Kernel = Transpose<Word>;
  typename Kernel::Policy policy(DefaultExecutionSpace(share_instance(where)), league, threads);
  Kokkos::parallel_for("Kokkos::deep_copy",
                       policy.set_scratch_size(0, PerTeam(Kernel::square_bytes)),
                       Kernel{written, read, static_cast<unsigned>(squares(written)),
                              static_cast<unsigned>(squares(read)), rest});
  return true;
}

}  // namespace

bool transpose_on_gpu(InstanceRef where, const Walk& walk, std::size_t element_bytes) {
  if (walk.rank < 2 || (element_bytes != 4 && element_bytes != 8)) return false;
  const Axis* const end = walk.axis + walk.rank;
  const Axis* const read = std::find_if(
      walk.axis + 1, end, [&](const Axis& axis) { return axis.from_step == element_bytes; });
  if (read == end || walk.axis[0].to_step != element_bytes ||
      std::min(walk.axis[0].count, read->count) < least_extent)
    return false;

  std::size_t bits =
      reinterpret_cast<std::uintptr_t>(walk.to) | reinterpret_cast<std::uintptr_t>(walk.from);
  for (const Axis* axis = walk.axis; axis != end; ++axis) bits |= axis->to_step | axis->from_step;
  if (bits % element_bytes != 0) return false;

  const auto read_axis = static_cast<std::size_t>(read - walk.axis);
  return element_bytes == 4 ? transpose<std::uint32_t>(where, walk, read_axis)
                            : transpose<std::uint64_t>(where, walk, read_axis);
}

}  // namespace Kokkos::detail

// Checks a TeamPolicy's numbers, and sizes its scratch pools.
#include <kokkos/base/error.hpp>
#include <kokkos/policy/team.hpp>

#include <algorithm>
#include <cinttypes>
#include <climits>

namespace Kokkos::detail {
namespace {

int checked_count(const char* what, std::int64_t value, std::int64_t least) {
  if (value < least || value > INT_MAX)
    abort_with("Kokkos::TeamPolicy: the %s is %" PRId64 ", but must be from %" PRId64 " to %d.",
               what, value, least, INT_MAX);
  return static_cast<int>(value);
}

std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

}  // namespace

League checked_league(Backend backend, std::int64_t size, TeamExtent team, TeamExtent vector) {
  League league{{backend}};
  league.size = checked_count("league size", size, 0);
  league.team_size = team.automatic ? 0 : checked_count("team size", team.value, 1);
  // Programs reach a length of 0 by dividing, and Kokkos gives them one lane.
  league.vector_length =
      vector.automatic ? 0 : std::max(checked_count("vector length", vector.value, 0), 1);
  return league;
}

int checked_level(int level) {
  if (level != 0 && level != 1)
    abort_with("Kokkos::TeamPolicy: there is no scratch level %d. The levels are 0 and 1.", level);
  return level;
}

// A View may leave a gap before it in its pool. The rounding and the spare bytes let Views whose
// sizes add up to exactly the request fit all the same.
std::size_t pool_bytes(const League& league, int level, int team_size) {
  ScratchRequest request = league.scratch[level];
  if (level == 0 && league.functor_scratch)
    request.per_team += league.functor_scratch(league.functor, team_size);
  if (request.per_team == 0 && request.per_thread == 0) return 0;
  constexpr std::size_t absurd = std::size_t{1} << 46;  // keeps the sum from overflowing
  if (const std::size_t largest = std::max(request.per_team, request.per_thread); largest > absurd)
    throw_error("Kokkos::TeamPolicy: no machine has %zu bytes of scratch memory.", largest);
  const std::size_t bytes = request.per_team + round_up(request.per_thread, 8) * team_size;
  constexpr std::size_t spare = 16;
  return round_up(bytes + spare, 16);
}

}  // namespace Kokkos::detail

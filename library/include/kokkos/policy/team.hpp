// TeamPolicy: a league of teams, each of some threads with some vector lanes.
#pragma once

#include <kokkos/policy/range.hpp>
#include <kokkos/policy/team_member.hpp>

#include <cstddef>
#include <cstdint>

namespace Kokkos {

struct AUTO_t {
  KOKKOS_FUNCTION constexpr AUTO_t operator()() const { return {}; }
};

// In place of a team size or a vector length: the engine chooses.
inline constexpr AUTO_t AUTO{};

namespace detail {

struct ScratchRequest {
  std::size_t per_team = 0;
  std::size_t per_thread = 0;
};

// A TeamPolicy without its types.
struct League {
  InstanceRef where;
  std::int64_t size = 0;
  int team_size = 0;      // 0 lets the engine choose
  int vector_length = 1;  // likewise
  ScratchRequest scratch[2] = {};
  bool dynamic = false;
  int chunk = 0;

  // A functor's own request for level 0, which depends on the team size.
  std::size_t (*functor_scratch)(const void* functor, int team_size) = nullptr;
  const void* functor = nullptr;
};

// The bytes that a team's pool needs at a level, with room to align what is taken from it.
std::size_t pool_bytes(const League& league, int level, int team_size);

struct PerTeamBytes {
  std::size_t value;
};
struct PerThreadBytes {
  std::size_t value;
};
template <class T>
concept ScratchBytes = std::is_same_v<T, PerTeamBytes> || std::is_same_v<T, PerThreadBytes>;

// A team size or vector length as a parameter: a number or AUTO.
struct TeamExtent {
  template <Bound Integer>
  TeamExtent(Integer count) : value(static_cast<std::int64_t>(count)) {}
  TeamExtent(AUTO_t) : automatic(true) {}

  std::int64_t value = 0;
  bool automatic = false;
};

// These abort on a value that makes no sense.
League checked_league(Backend backend, std::int64_t size, TeamExtent team, TeamExtent vector);
int checked_level(int level);

// Defined in parallel/team_limits.hpp, as the answers come from the engines.
template <class Policy>
struct TeamLimits;

}  // namespace detail

// Amounts of scratch memory, for set_scratch_size.
inline detail::PerTeamBytes PerTeam(std::size_t bytes) { return {bytes}; }
inline detail::PerThreadBytes PerThread(std::size_t bytes) { return {bytes}; }

// A league of independent teams. The threads of a team run at the same time, can wait for each
// other and share scratch memory. A launch throws if the hardware cannot hold the teams.
//
//   using Policy = Kokkos::TeamPolicy<>;
//   Kokkos::parallel_for("rows", Policy(rows, Kokkos::AUTO),
//                        KOKKOS_LAMBDA(const Policy::member_type& team) {
//     const int row = team.league_rank();
//     Kokkos::parallel_for(Kokkos::TeamThreadRange(team, columns), [&](int j) { a(row, j) = 0; });
//   });
template <class... Properties>
class TeamPolicy : public detail::PolicyTraits<Properties...> {
 public:
  using traits = detail::PolicyTraits<Properties...>;
  using execution_policy = TeamPolicy;
  using typename traits::execution_space;
  using member_type = detail::TeamMember<execution_space>;

  TeamPolicy() = default;

  template <detail::Bound Size>
  // NOLINTNEXTLINE(modernize-pass-by-value): the reference's signature
  TeamPolicy(const execution_space& space, Size league_size, detail::TeamExtent team_size,
             detail::TeamExtent vector_length = 1)
      : space_(space),
        league_(detail::checked_league(execution_space::backend,
                                       static_cast<std::int64_t>(league_size), team_size,
                                       vector_length)) {}

  template <detail::Bound Size>
  TeamPolicy(Size league_size, detail::TeamExtent team_size, detail::TeamExtent vector_length = 1)
      : TeamPolicy(execution_space(), league_size, team_size, vector_length) {}

  template <class... Others>
  TeamPolicy(const TeamPolicy<Others...>& other) : space_(other.space_), league_(other.league_) {}

  const execution_space& space() const { return space_; }
  int league_size() const { return static_cast<int>(league_.size); }

  // With AUTO, a host uses teams of 1. A device decides at the launch, and until then this is -1.
  int team_size() const {
    if (!impl_auto_team_size()) return league_.team_size;
    return detail::reaches(execution_space::backend, detail::Memory::host) ? 1 : -1;
  }
  int impl_vector_length() const { return impl_auto_vector_length() ? -1 : league_.vector_length; }
  bool impl_auto_team_size() const { return league_.team_size == 0; }
  bool impl_auto_vector_length() const { return league_.vector_length == 0; }

  int chunk_size() const { return league_.chunk > 0 ? league_.chunk : 1; }
  TeamPolicy& set_chunk_size(int size) {
    league_.chunk = size;
    return *this;
  }

  // Asks for scratch memory at level 0, which is small and fast on a GPU, or at level 1. Takes
  // PerTeam(bytes), PerThread(bytes), or both in either order.
  template <class... Bytes>
  TeamPolicy& set_scratch_size(int level, Bytes... bytes) {
    static_assert(
        (sizeof...(Bytes) == 1 || sizeof...(Bytes) == 2) && (detail::ScratchBytes<Bytes> && ...),
        "set_scratch_size takes a level, then PerTeam(bytes), PerThread(bytes) or both.");
    (request(league_.scratch[detail::checked_level(level)], bytes), ...);
    return *this;
  }
  std::size_t team_scratch_size(int level) const {
    return league_.scratch[detail::checked_level(level)].per_team;
  }
  std::size_t thread_scratch_size(int level) const {
    return league_.scratch[detail::checked_level(level)].per_thread;
  }
  std::size_t scratch_size(int level, int threads = -1) const {
    if (threads < 0) threads = impl_auto_team_size() ? 1 : league_.team_size;
    return team_scratch_size(level) + thread_scratch_size(level) * threads;
  }

  // The largest team that can run the functor with this scratch and vector length, and the size
  // that AUTO gives. The arguments are a functor, optionally a reducer, and ParallelForTag or
  // ParallelReduceTag.
  template <class Functor, class... Pattern>
  int team_size_max(const Functor& functor, const Pattern&... pattern) const {
    return Limits::team_sizes(*this, functor, pattern...).most;
  }
  template <class Functor, class... Pattern>
  int team_size_recommended(const Functor& functor, const Pattern&... pattern) const {
    return Limits::team_sizes(*this, functor, pattern...).best;
  }
  static int vector_length_max() { return Limits::most_lanes(); }
  static int scratch_size_max(int level) {
    return Limits::most_scratch(detail::checked_level(level));
  }

  detail::League league() const {
    detail::League league = league_;
    league.where = space_.instance_ref();
    league.dynamic = traits::is_dynamic;
    return league;
  }

 private:
  template <class...>
  friend class TeamPolicy;
  using Limits = detail::TeamLimits<TeamPolicy>;

  static void request(detail::ScratchRequest& scratch, detail::PerTeamBytes bytes) {
    scratch.per_team = bytes.value;
  }
  static void request(detail::ScratchRequest& scratch, detail::PerThreadBytes bytes) {
    scratch.per_thread = bytes.value;
  }

  execution_space space_;
  detail::League league_{{execution_space::backend}};
};

template <detail::OtherExecutionSpace Space, detail::Bound Size, class... Extents>
TeamPolicy(const Space&, Size, Extents...) -> TeamPolicy<Space>;
template <detail::Bound Size, class... Extents>
TeamPolicy(const DefaultExecutionSpace&, Size, Extents...) -> TeamPolicy<>;

namespace detail {

struct TeamSizes {
  int most, best;
};

}  // namespace detail
}  // namespace Kokkos

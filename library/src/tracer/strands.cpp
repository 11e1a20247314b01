// Follows a launch through its iterations, teams, barriers and nested loops.
#include "tracer/strands.hpp"

#include "checked/device.hpp"
#include "tracer/arena.hpp"
#include "tracer/launch.hpp"
#include "tracer/queues.hpp"
#include "tracer/races.hpp"
#include "tracer/unwritten.hpp"

#include <algorithm>
#include <vector>

namespace Kokkos::detail::tracer {

constinit Now now;

namespace {

// The strands from `first` up to `mine` are concurrent with the current one.
struct Fork {
  Cell first, mine;
  Relation relation;
  bool has_lanes;
  bool is_warp;  // a GPU would give its iterations to neighbouring threads
};

struct Course {
  int team_size = 0;
  int vector_length = 1;
  std::vector<Fork> forks{};  // the team's threads, and then each nested loop
  int singles = 0;

  // A strand is released once its iteration or team has gone on to an atomic write. It is then
  // ordered before any that has read something atomically, whichever variables these were.
  std::vector<bool> released{};
  bool thread_has_acquired = false;
  bool team_has_acquired = false;

  bool counts_iterations = false;
};

KOKKOSCTL_ALWAYS_INLINE Course& course() { return lasting<Course>(); }

std::size_t number_of(Cell strand) { return (strand - now.launch) / strand_step; }

// A single team with billions of strands ends as one, and shows no more races.
void advance() {
  constexpr Cell last = ~Cell{0} - (strand_step << 20);
  if (now.strand < last) now.strand += strand_step;
}

void begin_own_work() {
  if (now.has_loose_ends) strands::settle();
  advance();
  now.own = now.strand;
}

void count_lanes() {
  const Course& here = course();
  now.lanes_repeat = here.vector_length > 1 && here.singles == 0 &&
                     std::none_of(here.forks.begin(), here.forks.end(),
                                  [](const Fork& fork) { return fork.has_lanes; });
}

[[gnu::noinline]] void tie_up_iteration() {
  const Muted muted;
  strands::settle();
  course().thread_has_acquired = false;
  now.has_loose_ends = self.launch->survey.step_on(1);
}

}  // namespace

void strands::settle() {
  const Muted muted;
  races::settle();
  unwritten::settle();
  now.has_loose_ends = false;
}

void strands::begin_launch(int team_size, int vector_length) {
  course() = {
      .team_size = team_size, .vector_length = vector_length, .counts_iterations = team_size == 0};
  make_room();
  advance();
  now = {now.strand, now.strand, now.strand, now.strand, 0, 0, true};
}

void strands::end_launch() {
  strands::settle();
  advance();
  now.own = now.strand;
  now.lanes_repeat = false;
}

void strands::make_room() {
  if (now.strand < ~Cell{0} / 2) return;
  strands::settle();
  drop_all_cells();
  queues::forget_strands();
  course().released.clear();
  course().counts_iterations = false;
  now = {strand_step, strand_step, strand_step, strand_step, 0, 0, true};
}

void next_point() noexcept {
  if (now.has_loose_ends) [[unlikely]]
    tie_up_iteration();
  now.team = now.own = now.strand += strand_step;
}

void strands::next_team() {
  next_phase();
  now.team = now.strand;
  course().team_has_acquired = false;
  course().singles = 0;
}

void next_phase() {
  begin_own_work();
  now.phase = now.thread = now.strand;
  course().forks = {{now.strand, now.strand, Relation::threads, false, false}};
}

void next_thread() {
  begin_own_work();
  Course& here = course();
  here.forks.resize(1);
  here.forks[0].mine = now.thread = now.strand;
  here.thread_has_acquired = false;
  count_lanes();
  self.launch->survey.sample_here(false);
}

// A thread runs its own iterations in order, and programs count on that for their per-thread
// scratch.
void begin_loop(bool among_threads, bool among_lanes) noexcept {
  if (!self.launch) return;
  const Muted muted;
  begin_own_work();
  Course& here = course();
  const bool by_lanes = among_lanes && (!among_threads || here.vector_length > 1);
  const Relation relation = by_lanes ? Relation::lanes : Relation::ordered;
  const bool is_warp = here.vector_length > 1 ? among_lanes : among_threads;
  here.forks.push_back({now.strand, now.strand, relation, among_lanes, is_warp});
  count_lanes();
  if (is_warp) self.launch->survey.sample_here(true);
}

void next_iteration(unsigned long long indices_on) noexcept {
  if (!self.launch || course().forks.size() < 2) return;
  const Muted muted;
  begin_own_work();
  Fork& loop = course().forks.back();
  loop.mine = now.strand;
  if (loop.is_warp) self.launch->survey.step_on(indices_on);
}

void end_loop() noexcept {
  if (!self.launch || course().forks.size() < 2) return;
  const Muted muted;
  begin_own_work();
  if (course().forks.back().is_warp) self.launch->survey.sample_here(false);
  course().forks.pop_back();
  count_lanes();
}

void begin_single() noexcept {
  if (!self.launch) return;
  ++course().singles;
  now.lanes_repeat = false;
}

void end_single() noexcept {
  if (!self.launch) return;
  const Muted muted;
  --course().singles;
  count_lanes();
}

void acquire() noexcept {
  if (!self.launch) return;
  course().thread_has_acquired = course().team_has_acquired = true;
  now.has_loose_ends = true;
}

void release() noexcept {
  if (!self.launch) return;
  const Muted muted;
  std::vector<bool>& released = course().released;
  released.resize(std::max(released.size(), number_of(now.team)), false);
  released.resize(number_of(now.strand) + 1, true);
  advance();
}

Relation strands::relation_to(Cell earlier) {
  const Course& here = course();
  Relation relation = earlier < now.team ? Relation::apart : Relation::ordered;
  for (const Fork& fork : here.forks)
    if (fork.first <= earlier && earlier < fork.mine) relation = fork.relation;

  const bool by_team = relation == Relation::apart && here.team_size > 0;
  if (!(by_team ? here.team_has_acquired : here.thread_has_acquired)) return relation;
  const std::size_t number = number_of(earlier);
  return number < here.released.size() && here.released[number] ? Relation::ordered : relation;
}

// Each release has added one strand to its iteration.
std::optional<std::uint64_t> strands::iteration_of(Cell strand) {
  const Course& here = course();
  if (!here.counts_iterations) return {};
  const std::size_t number = number_of(strand);
  const auto before = static_cast<std::ptrdiff_t>(std::min(number, here.released.size()));
  return number - 1 - std::count(here.released.begin(), here.released.begin() + before, true);
}

}  // namespace Kokkos::detail::tracer

// The sentences for each kind of race, and for its fix.
#include "tracer/race_report.hpp"

#include "tracer/launch.hpp"
#include "tracer/reports.hpp"

#include <algorithm>

namespace Kokkos::detail::tracer {
namespace {

enum class Conflict : unsigned char { lost_update, two_values, read_and_write, half_atomic };

Conflict conflict_of(const Race& race) {
  const Use earlier = use_of(race.earlier);
  if (is_atomic(earlier) || is_atomic(race.use)) return Conflict::half_atomic;
  if (race.use == Use::update) return Conflict::lost_update;
  return modifies(earlier) && modifies(race.use) ? Conflict::two_values : Conflict::read_and_write;
}

std::string rivals_of(const Race& race) {
  if (race.relation == Relation::lanes) return "Two vector lanes";
  if (race.relation == Relation::threads) return "Two threads of a team";
  const auto first = self.launch->index_of(race.earlier);
  const auto second = self.launch->index_of(race.strand);
  if (first && second)
    return "Iterations " + std::to_string(*first) + " and " + std::to_string(*second);
  return self.launch->has_teams() ? "Two teams" : "Two iterations";
}

const char* deed_of(Conflict conflict) {
  switch (conflict) {
    case Conflict::lost_update: return " both update one element, so an update can be lost.";
    case Conflict::two_values: return " write different values to one element.";
    case Conflict::read_and_write: return " use one element, which one reads and the other writes.";
    case Conflict::half_atomic: break;
  }
  return " use one element, and only one of them does so atomically.";
}

const char* fix_of(Conflict conflict, Relation relation) {
  const bool threads = relation == Relation::threads;
  switch (conflict) {
    case Conflict::lost_update:
      return relation == Relation::apart
                 ? "Use an atomic operation such as Kokkos::atomic_add, a ScatterView or a "
                   "parallel_reduce."
                 : "Use an atomic operation, a nested parallel_reduce, or Kokkos::single.";
    case Conflict::two_values:
      return threads ? "Give each thread an element of its own, or let one write it in "
                       "Kokkos::single, with a team_barrier() before any other does."
                     : "Give each an element of its own, or choose the value by an atomic "
                       "operation or a reduction.";
    case Conflict::read_and_write:
      if (threads)
        return "Put a team_barrier() between the two, splitting their loop if need be, or use "
               "atomics for both.";
      return relation == Relation::lanes
                 ? "Split the vector loop in two, or write to another View than the one it reads."
                 : "Write to another View than the one that is read, split the kernel in two, or "
                   "use atomics for both.";
    case Conflict::half_atomic: break;
  }
  return threads ? "Put a team_barrier() between the two, or make both atomic."
                 : "Make both atomic, or move one of them to a kernel of its own.";
}

}  // namespace

void report(const Race& race) {
  race.region->visit.raced = true;
  const Conflict conflict = conflict_of(race);
  if (!is_news("race", race.region, race.site, site_bits_of(race.earlier) * 4 + int(conflict)))
    return;
  checked::Finding finding = finding_at("race", *race.region, race.at);
  finding.problem = rivals_of(race) + deed_of(conflict);
  finding.fix = fix_of(conflict, race.relation);
  // A write comes first, as that is what kokkosctl tells races apart by.
  finding.places = {
      {role_of(use_of(race.earlier)), self.launch->stack_of(race.earlier)},
      {role_of(race.use == Use::update ? Use::read : race.use), self.launch->stack_at(race.site)}};
  if (!modifies(use_of(race.earlier))) std::swap(finding.places[0], finding.places[1]);
  checked::submit(finding);
}

void report_repetition(Region& region, const Access& access) {
  if (!is_news("race", &region, access.site)) return;
  submit_with(finding_at("race", region, access.at), access,
              "Every vector lane of a thread runs this update, as it is outside any vector loop.",
              "Put it in Kokkos::single(Kokkos::PerThread(team), ...).");
}

}  // namespace Kokkos::detail::tracer

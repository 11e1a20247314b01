// Tells tools of a launch, with its size and whether the host waits for its results.
#include <kokkos/policy/box.hpp>
#include <kokkos/policy/results.hpp>
#include <kokkos/policy/team.hpp>
#include <kokkos/runtime/hooks.hpp>

#include "runtime/tool_link.hpp"

namespace Kokkos::detail::hooks {
namespace {

// Kokkos promises a result on return only for a variable. A View needs a fence, wherever it is.
extension::Completion completion_of(const Results* results) {
  auto completion = extension::Completion::queued;
  for (std::size_t n = 0; results && n < results->count; ++n) {
    if (results->to[n].blocking) return extension::Completion::finished;
    if (host_reaches(results->to[n].memory)) completion = extension::Completion::queued_for_host;
  }
  return completion;
}

}  // namespace

std::uint64_t begin(Event event, const char* label, const char* unlabelled, const Loop& loop,
                    const Results* results) {
  return begin(event, label, unlabelled, loop.where,
               {.points = static_cast<std::uint64_t>(volume_of(loop)),
                .completion = completion_of(results)});
}

std::uint64_t begin(Event event, const char* label, const char* unlabelled, const League& league,
                    const Results* results) {
  return begin(event, label, unlabelled, league.where,
               {.points = static_cast<std::uint64_t>(league.size),
                .of_teams = true,
                .completion = completion_of(results)});
}

}  // namespace Kokkos::detail::hooks

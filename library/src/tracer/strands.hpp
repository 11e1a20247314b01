// Which pieces of a kernel could run at the same time on a GPU.
//
// One host thread runs them all, and numbers them as they come. A strand is a stretch with no fork
// or join in it: an iteration, or a thread between two barriers or loops. So the earlier strands
// that are concurrent with the current one always form a few unbroken runs of numbers.
#pragma once

#include "tracer/cell.hpp"

#include <optional>

namespace Kokkos::detail::tracer {

// Between an earlier strand of the launch and the current one.
enum class Relation : unsigned char {
  ordered,
  apart,    // different iterations, or different teams
  threads,  // of one team, with no barrier between
  lanes     // of one thread
};

// What the hooks read.
struct Now {
  Cell strand = strand_step;
  Cell own = 0;                 // from here on, all is this iteration's or this thread's own work
  Cell team = 0;                // where this team began, or this iteration of a flat loop
  Cell launch = 0;              // where the launch began
  Cell phase = 0;               // in a team: where the last barrier was
  Cell thread = 0;              // in a team: where this thread went on from there
  bool has_loose_ends = false;  // something is to be done before the next strand
  bool lanes_repeat = false;    // several lanes would each run this code
};

KOKKOSCTL_NEARBY extern constinit Now now;

namespace strands {

// 0 threads stand for a flat loop.
void begin_launch(int team_size, int vector_length);
void end_launch();

// Between teams or blocks of iterations: starts the numbers again if they are running out.
void make_room();

void next_team();

// Decides the cases that depended on what the current strand went on to do.
void settle();

// `earlier` is of this launch. What was handed on through atomics counts as ordered.
Relation relation_to(Cell earlier);

// In a flat loop: how many iterations came before that strand's.
std::optional<std::uint64_t> iteration_of(Cell strand);

}  // namespace strands
}  // namespace Kokkos::detail::tracer

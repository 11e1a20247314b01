// Puts a race into words.
#pragma once

#include "tracer/region.hpp"
#include "tracer/strands.hpp"

namespace Kokkos::detail::tracer {

struct Race {
  Region* region;
  Address at;
  std::size_t bytes;
  Cell earlier;
  Relation relation;
  Use use;  // this and the rest are of the later access
  const void* site;
  Cell strand;
};

void report(const Race& race);

// An update in code that every lane of a thread runs.
void report_repetition(Region& region, const Access& access);

}  // namespace Kokkos::detail::tracer

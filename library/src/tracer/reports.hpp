// What all the tracer's reports share.
#pragma once

#include "tracer/region.hpp"

#include <string>
#include <vector>

namespace Kokkos::detail::tracer {

// True the first time that it is asked with these arguments in this kernel. A mistake in a loop
// comes up millions of times, and a stack is slow to take.
bool is_news(const char* kind, const Region* region, const void* site, std::uint64_t detail = 0);

// With the View, the index and the running kernel filled in.
checked::Finding finding_at(const char* kind, const Region& region, Address at);

checked::Place place_of(const Access& access);

// Adds the place of the access in front of any others.
void submit_with(checked::Finding finding, const Access& access, std::string problem,
                 std::string fix);

// "The host", "A kernel" or "A copy".
std::string subject();

inline std::string verb_of(const Access& access) {
  return modifies(access.use) ? " writes" : " reads";
}

// The address in the program's code that ends in these bits, and is nearest to `near`.
const void* site_with(Address bits, const void* near);

// The parts of the program and its libraries that never change, such as constant tables.
std::vector<Span> constant_memory();

}  // namespace Kokkos::detail::tracer

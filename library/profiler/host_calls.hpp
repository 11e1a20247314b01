// Counts the program's calls to a clock and to MPI, which are the usual reasons for a fence.
#pragma once

#include <cstdint>

namespace profiler {

/// Starts counting, in the program and the libraries that it has loaded so far. Returns false if it
/// cannot.
bool watch_host_calls();

/// Those of the calling thread.
std::uint64_t watched_calls();

}  // namespace profiler

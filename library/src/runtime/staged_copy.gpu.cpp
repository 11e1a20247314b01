// Moves a copy over the link in pieces, each of which overlaps the host's work on its neighbour.
#include "runtime/staged_copy.hpp"

#include <kokkos/runtime/spaces_host.hpp>

#include "runtime/bytes.hpp"
#include "runtime/gpu_instance.hpp"

#include <algorithm>

namespace Kokkos::detail {
namespace {

// Each piece costs a wait and a launch of about 10 microseconds, and the first overlaps with
// nothing.
constexpr std::size_t least_piece = std::size_t{1} << 20;
constexpr std::size_t largest_piece = std::size_t{8} << 20;
constexpr std::size_t wanted_pieces = 8;

}  // namespace

bool StagedCopy::copy(GpuInstance& instance, char* to, const char* from, std::size_t bytes) {
  const InstanceRef host{DefaultHostExecutionSpace::backend};
  if (bytes < 2 * least_piece || instance.recording || resolve(host).concurrency() == 1)
    return false;
  const bool upward = driver::is_pageable(from);
  if (upward == driver::is_pageable(to)) return false;

  // Another thread may hold the lock while it waits for a host kernel, which this call may be in.
  const std::unique_lock guard(lock_, std::try_to_lock);
  if (!guard) return false;

  char* const halves = halves_.at_least(2 * largest_piece);
  const std::size_t piece =
      std::clamp(bytes / wanted_pieces / least_piece * least_piece, least_piece, largest_piece);
  const auto half = [&](std::size_t at) { return halves + at / piece % 2 * largest_piece; };
  const auto length = [&](std::size_t at) { return std::min(piece, bytes - at); };

  if (upward) {
    for (std::size_t at = 0; at < bytes; at += piece) {
      copy_bytes(host, half(at), from + at, length(at));
      if (at > 0) instance.wait();
      instance.queue_copy(to + at, half(at), length(at));
    }
    instance.wait();
  } else {
    instance.queue_copy(half(0), from, length(0));
    for (std::size_t at = 0; at < bytes; at += piece) {
      instance.wait();
      if (const std::size_t next = at + piece; next < bytes)
        instance.queue_copy(half(next), from + next, length(next));
      copy_bytes(host, to + at, half(at), length(at));
    }
  }
  return true;
}

}  // namespace Kokkos::detail

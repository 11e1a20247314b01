// Moves a copy over the link in pieces, each of which overlaps the host's work on its neighbours.
#include "runtime/staged_copy.hpp"

#include <kokkos/base/suspension.hpp>
#include <kokkos/runtime/space_traits.hpp>

#include "runtime/bytes.hpp"
#include "runtime/instances.hpp"

#include <algorithm>

namespace Kokkos::detail {
namespace {

// Large pieces are much faster, though the first overlaps with nothing. 256 MiB from an H200 with
// 16 threads, in pieces of 2, 4 and 8 MiB: 11.7, 9.7 and 5.0 ms. The link alone takes 4.9.
constexpr std::size_t least_piece = std::size_t{1} << 20;
constexpr std::size_t largest_piece = std::size_t{8} << 20;
constexpr std::size_t wanted_pieces = 2;

}  // namespace

StagedCopy::~StagedCopy() {
  for (const vendor::Event event : link_is_done_)
    if (event && running()) driver::destroy_event(event);
}

bool StagedCopy::run(vendor::Stream stream, char* to, const char* from, std::size_t bytes) {
  const InstanceRef host{DefaultHostExecutionSpace::backend};
  if (bytes < 2 * least_piece || resolve(host).concurrency() == 1) return false;
  // A task that waited for the host's threads could go on in another thread, with another GPU
  // current.
  if (host_can_suspend) return false;
  const bool to_gpu = driver::is_pageable(from);
  if (to_gpu == driver::is_pageable(to)) return false;

  // Another thread may hold the lock while it waits for a host kernel, which this call may be in.
  const std::unique_lock guard(lock_, std::try_to_lock);
  if (!guard) return false;

  char* const ring = ring_.at_least(slots * largest_piece);
  for (vendor::Event& event : link_is_done_)
    if (!event) event = driver::create_event();

  const std::size_t piece =
      std::clamp(bytes / wanted_pieces / least_piece * least_piece, least_piece, largest_piece);
  const auto slot = [&](std::size_t at) { return ring + at / piece % slots * largest_piece; };
  const auto event = [&](std::size_t at) { return link_is_done_[at / piece % slots]; };
  const auto length = [&](std::size_t at) { return std::min(piece, bytes - at); };
  const auto over_link = [&](std::size_t at, char* target, const char* source) {
    driver::queue_copy(stream, target, source, length(at));
    driver::record_event(event(at), stream);
  };

  if (to_gpu) {
    for (std::size_t at = 0; at < bytes; at += piece) {
      driver::wait_for_event(event(at));
      copy_past_caches(host, slot(at), from + at, length(at));
      over_link(at, to + at, slot(at));
    }
    return true;
  }
  std::size_t asked = 0;
  for (std::size_t at = 0; at < bytes; at += piece) {
    for (; asked < std::min(bytes, at + slots * piece); asked += piece) {
      driver::wait_for_event(event(asked));  // an earlier copy to the GPU may still read the slot
      over_link(asked, slot(asked), from + asked);
    }
    driver::wait_for_event(event(at));
    copy_bytes(host, to + at, slot(at), length(at));
  }
  return true;
}

}  // namespace Kokkos::detail

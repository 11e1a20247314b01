// Contiguous copies and fills: where they run, and how the host's workers share them.
#include "runtime/bytes.hpp"

#include <kokkos/runtime/space_traits.hpp>

#include "runtime/host_instance.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <cstring>
#include <functional>

namespace Kokkos::detail {
namespace {

bool suits_device(Order order, Memory to, Memory from) {
  if (!host_reaches(to) || !host_reaches(from)) return true;
  if (!order.instance.backend.has_own_memory()) return false;
  return to != Memory::host || from != Memory::host;
}

// Equal shares in worker order are what a flat kernel uses too, so that the thread which first
// touches a page is the one that will work on it.
template <class Work>
void in_shares(InstanceRef where, std::size_t bytes, const Work& work) {
  constexpr std::size_t least_worth_sharing = std::size_t{128} << 10;
  constexpr std::size_t line = 64;
  WorkerLease lease(where);
  lease.run(bytes < least_worth_sharing ? 1 : lease.size(), [&](int worker, int workers) {
    const Share lines = share_of((bytes + line - 1) / line, worker, workers);
    const std::size_t begin = std::min(lines.begin * line, bytes);
    work(begin, std::min(lines.end * line, bytes) - begin);
  });
}

}  // namespace

Placement::Placement(Order order, Memory to, Memory from)
    : instance_(order.instance), wait_(order.blocking) {
  const bool device = suits_device(order, to, from);
  if (device != instance_.backend.has_own_memory()) {
    resolve(order.instance).wait();
    // NOLINTNEXTLINE(misc-redundant-expression): they differ in a build with a device
    instance_ = {device ? DefaultExecutionSpace::backend : DefaultHostExecutionSpace::backend};
    wait_ = true;
  }
}

void Placement::finish() const {
  if (wait_) resolve(instance_).wait();
}

void copy_bytes(InstanceRef where, void* to, const void* from, std::size_t bytes) {
  if (bytes > 0 && to != from) resolve(where).copy_bytes(to, from, bytes);
}

void set_bytes(InstanceRef where, void* to, unsigned char value, std::size_t bytes) {
  if (bytes > 0) resolve(where).set_bytes(to, value, bytes);
}

void copy_past_caches(InstanceRef host, void* to, const void* from, std::size_t bytes) {
  in_shares(host, bytes, [&](std::size_t offset, std::size_t count) {
    char* target = static_cast<char*>(to) + offset;
    const char* source = static_cast<const char*>(from) + offset;
#ifdef __SSE2__
    constexpr std::size_t step = sizeof(__m128i);
    for (; count >= step; count -= step, target += step, source += step)
      _mm_stream_si128(reinterpret_cast<__m128i*>(target),
                       _mm_loadu_si128(reinterpret_cast<const __m128i*>(source)));
    _mm_sfence();
#endif
    std::memcpy(target, source, count);
  });
}

void HostInstance::copy_bytes(void* to, const void* from, std::size_t bytes) {
  auto* const target = static_cast<char*>(to);
  const auto* const source = static_cast<const char*>(from);
  if (std::less<>()(target, source + bytes) && std::less<>()(source, target + bytes)) {
    const WorkerLease ordered({backend, this});
    std::memmove(to, from, bytes);
    return;
  }
  in_shares({backend, this}, bytes, [&](std::size_t offset, std::size_t count) {
    std::memcpy(target + offset, source + offset, count);
  });
}

void HostInstance::set_bytes(void* to, unsigned char value, std::size_t bytes) {
  in_shares({backend, this}, bytes, [&](std::size_t offset, std::size_t count) {
    std::memset(static_cast<char*>(to) + offset, value, count);
  });
}

}  // namespace Kokkos::detail

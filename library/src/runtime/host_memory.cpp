// Places arrays in host memory.
#include "runtime/host_memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

namespace Kokkos::detail {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

// Arrays that all start on a huge page put equal indices in the same cache set, and a loop over
// several of them evicts its own data. Each large array starts a page and some lines further on.
std::size_t next_stagger() {
  constexpr std::size_t step = 4096 + 5 * 64;
  constexpr std::size_t positions = 16;
  static std::atomic<std::size_t> count{0};
  return count++ % positions * step;
}

std::size_t round_up(std::size_t value, std::size_t unit) {
  return (value + unit - 1) / unit * unit;
}

}  // namespace

HostBlock allocate_host(std::size_t bytes, std::size_t alignment) {
  const bool large = bytes >= 2 * huge_page;
  const std::size_t offset = large ? round_up(next_stagger(), alignment) : 0;
  void* base = nullptr;
  if (posix_memalign(&base, large ? std::max(huge_page, alignment) : alignment, offset + bytes) !=
      0)
    return {};
#ifdef MADV_HUGEPAGE
  if (large) madvise(base, (offset + bytes) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
  return {base, static_cast<char*>(base) + offset};
}

}  // namespace Kokkos::detail

// Scratch memory: the two pools from which a team's kernel takes memory as it runs.
#pragma once

#include <kokkos/runtime/backend.hpp>
#include <kokkos/runtime/fwd.hpp>

#include <cstddef>
#include <cstdint>

namespace Kokkos {
namespace detail {

struct ScratchPool {
  char* next = nullptr;
  char* end = nullptr;
};

}  // namespace detail

// Every thread of a team holds its own cursor into the team's pools and makes the same requests, so
// they agree on addresses without talking. A per-thread request takes one share for each thread.
template <class ExecutionSpace>
class ScratchMemorySpace {
 public:
  using memory_space = ScratchMemorySpace;
  using execution_space = ExecutionSpace;
  using device_type = Device<ExecutionSpace, ScratchMemorySpace>;
  using array_layout = typename ExecutionSpace::array_layout;
  using size_type = typename ExecutionSpace::size_type;
  using index_type = typename ExecutionSpace::index_type;

  static constexpr detail::Memory memory = ExecutionSpace::memory_space::memory;
  static constexpr int ALIGN = 8;
  static constexpr const char* name() { return "ScratchMemorySpace"; }

  ScratchMemorySpace() = default;
  KOKKOS_FUNCTION ScratchMemorySpace(detail::ScratchPool level0, detail::ScratchPool level1)
      : level0_(level0), level1_(level1) {}

  // Null if the pool has too little left.
  KOKKOS_FUNCTION void* get_shmem(std::size_t bytes, int level = -1) const {
    return get_shmem_aligned(bytes, 1, level);
  }
  KOKKOS_FUNCTION void* get_shmem_aligned(std::size_t bytes, std::size_t alignment,
                                          int level = -1) const {
    if ((level < 0 ? level_ : level) != 0) return take(level1_, bytes, alignment);
    void* const found = take(level0_, bytes, alignment);
    KOKKOS_IF_ON_DEVICE((return found ? detail::vendor::known_as_shared(found) : nullptr;))
    KOKKOSCTL_ON_HOST((return found;))
  }

  // Memory for an array. It starts on a multiple of the element's size, as programs expect, unless
  // the pool was sized for the elements alone and has no room for the gap.
  template <class T>
  KOKKOS_FUNCTION void* take_array(std::size_t count) const {
    constexpr std::size_t preferred = sizeof(T) > ALIGN ? sizeof(T) : ALIGN;
    void* const found = get_shmem_aligned(count * sizeof(T), preferred);
    if constexpr (sizeof(T) > ALIGN && sizeof(T) != alignof(T))
      if (!found) return get_shmem_aligned(count * sizeof(T), alignof(T));
    return found;
  }

  // Directs the following requests to `level`, each for share number `share` of `shares`.
  KOKKOS_FUNCTION const ScratchMemorySpace& select(int level, int share, int shares) const {
    level_ = level;
    share_ = share;
    shares_ = shares;
    return *this;
  }

 private:
  KOKKOS_FUNCTION void* take(detail::ScratchPool& pool, std::size_t bytes,
                             std::size_t alignment) const {
    const auto gap = [alignment](std::size_t at) {
      return (alignment - at % alignment) % alignment;
    };
    const std::size_t skipped = gap(reinterpret_cast<std::uintptr_t>(pool.next));
    const std::size_t pitch = bytes + gap(bytes);
    const std::size_t taken = skipped + pitch * (shares_ - 1) + bytes;
    if (taken > static_cast<std::size_t>(pool.end - pool.next)) return nullptr;
    char* const mine = pool.next + skipped + pitch * share_;
    pool.next += taken;
    return mine;
  }

  // Two members, not an array, so that a GPU thread keeps them in registers.
  mutable detail::ScratchPool level0_, level1_;
  mutable int level_ = 0;
  mutable int share_ = 0;
  mutable int shares_ = 1;
};

}  // namespace Kokkos

// How a View's elements are accessed, and whether it owns them.
#pragma once

#include <kokkos/runtime/space_traits.hpp>

namespace Kokkos {

// An Unmanaged View holds no reference to its memory. Every access to an Atomic one is atomic.
// RandomAccess, Restrict and Aligned are hints that the generated code does not depend on.
enum MemoryTraitsFlags {
  Unmanaged = 0x01,
  RandomAccess = 0x02,
  Atomic = 0x04,
  Restrict = 0x08,
  Aligned = 0x10
};

// A View's property that holds the flags above, as in MemoryTraits<Unmanaged | Atomic>.
template <unsigned Flags = 0>
struct MemoryTraits {
  using memory_traits = MemoryTraits;

  static constexpr unsigned impl_value = Flags;
  static constexpr bool is_unmanaged = (Flags & Unmanaged) != 0;
  static constexpr bool is_random_access = (Flags & RandomAccess) != 0;
  static constexpr bool is_atomic = (Flags & Atomic) != 0;
  static constexpr bool is_restrict = (Flags & Restrict) != 0;
  static constexpr bool is_aligned = (Flags & Aligned) != 0;
};

using MemoryManaged = MemoryTraits<>;
using MemoryUnmanaged = MemoryTraits<Unmanaged>;
using MemoryRandomAccess = MemoryTraits<RandomAccess>;

KOKKOSCTL_DEFINE_ROLE(memory_traits)

}  // namespace Kokkos

// Sizes the table of an UnorderedMap.
#include <kokkos/containers/hash_table.hpp>

#include <algorithm>

namespace Kokkos::detail {

std::uint32_t hash_capacity_for(std::uint64_t entries) {
  constexpr std::uint64_t unit = HashPath::capacity_unit;
  const std::uint64_t units = (entries + entries / 2 + unit - 1) / unit;
  return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(units, 1, no_slot / unit) * unit);
}

}  // namespace Kokkos::detail

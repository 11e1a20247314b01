// An access, and the one word in which it is remembered.
#pragma once

#include "tracer/thread.hpp"

#include <cstdint>

namespace Kokkos::detail::tracer {

enum class Use : unsigned char {
  read,
  peek,  // an atomic load
  write,
  update,  // a read and then a write, by one strand
  swap,    // an atomic operation that does not add
  sum      // one that does
};

constexpr bool modifies(Use use) { return use >= Use::write; }
constexpr bool is_atomic(Use use) { return use == Use::peek || use >= Use::swap; }

// A plain read beside an atomic swap is how programs look before they try for a lock or a maximum.
constexpr bool clash(Use a, Use b) {
  if (!modifies(a)) return modifies(b) && (!is_atomic(b) || (a == Use::read && b == Use::sum));
  return modifies(b) ? !is_atomic(a) || !is_atomic(b) : clash(b, a);
}

// For reports.
constexpr const char* role_of(Use use) {
  return is_atomic(use) ? "atomic" : modifies(use) ? "write" : "read";
}

struct Access {
  Address at;
  std::size_t bytes;
  Use use;
  const void* site;   // the return address of the hook
  bool bulk = false;  // it moves bytes without looking at them, as memcpy does
};

// From the top: 32 bits of the strand, the low 28 of the site, a flag and the Use. So cells compare
// as their strands do, and one with nothing but a strand marks a point in time.
using Cell = std::uint64_t;
inline constexpr Cell strand_step = Cell{1} << 32;
inline constexpr Cell with_reader = 8;  // look in Region::readers too
inline constexpr Address site_mask = (Address{1} << 28) - 1;

inline Cell cell_of(Cell strand, const void* site, Use use) {
  return strand | static_cast<std::uint32_t>(address_of(site) << 4) | static_cast<Cell>(use);
}
constexpr Use use_of(Cell cell) { return static_cast<Use>(cell & 7); }
constexpr Address site_bits_of(Cell cell) { return cell >> 4 & site_mask; }

// Whether it has that use, and no flag.
constexpr bool is_just(Cell cell, Use use) { return (cell & 15) == static_cast<Cell>(use); }

}  // namespace Kokkos::detail::tracer

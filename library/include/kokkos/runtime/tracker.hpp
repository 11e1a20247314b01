// Shared ownership of allocations and instances, in one word that device code may copy.
#pragma once

#include <kokkos/base/macros.hpp>

#include <cstdint>

namespace Kokkos::detail {

// The reference-counted object. Only compiled code sees inside it.
class Record;

// A pointer to a Record that either owns a reference or borrows one. A copy of a borrower borrows
// too, and so does any copy made on a device, so that kernels never touch a reference count.
class Tracker {
 public:
  Tracker() = default;

  // Takes over the reference that a new record starts with.
  explicit Tracker(Record* record) : bits_(reinterpret_cast<std::uintptr_t>(record) | owner_bit) {}

  KOKKOS_FUNCTION Tracker(const Tracker& other) noexcept : bits_(other.bits_) {
    KOKKOSCTL_ON_HOST((if (owns()) bits_ = share(bits_);))
    KOKKOS_IF_ON_DEVICE((bits_ &= ~owner_bit;))
  }
  KOKKOS_FUNCTION Tracker(Tracker&& other) noexcept : bits_(other.bits_) { other.bits_ = 0; }

  KOKKOS_FUNCTION Tracker& operator=(Tracker other) noexcept {
    const std::uintptr_t old = bits_;
    bits_ = other.bits_;
    other.bits_ = old;
    return *this;
  }

  KOKKOS_FUNCTION ~Tracker() { KOKKOSCTL_ON_HOST((if (owns()) release(bits_);)) }

  Record* record() const {
    return reinterpret_cast<Record*>(bits_ & ~owner_bit);  // NOLINT(performance-no-int-to-ptr)
  }
  int use_count() const;

 private:
  static constexpr std::uintptr_t owner_bit = 1;

  KOKKOS_FUNCTION bool owns() const { return (bits_ & owner_bit) != 0; }

  // These take the word by value, so that a Tracker's address never escapes and a View can live in
  // registers.
  static std::uintptr_t share(std::uintptr_t bits) noexcept;
  static void release(std::uintptr_t bits) noexcept;

  std::uintptr_t bits_ = 0;
};

// While one of these lives, every Tracker that the calling thread copies is borrowed. A `watcher`
// is told of each record that is borrowed from its owner.
class BorrowScope {
 public:
  using Watcher = void (*)(BorrowScope& scope, const Record& record);

  explicit BorrowScope(Watcher watcher = nullptr) noexcept;
  ~BorrowScope();
  BorrowScope(const BorrowScope&) = delete;
  BorrowScope& operator=(const BorrowScope&) = delete;

 private:
  friend class Tracker;

  Watcher watcher_;
  BorrowScope* outer_;
};

}  // namespace Kokkos::detail

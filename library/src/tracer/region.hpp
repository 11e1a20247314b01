// An allocation, with all that the tracer knows about its elements.
#pragma once

#include <kokkos/base/error.hpp>
#include <kokkos/runtime/allocation.hpp>

#include "checked/findings.hpp"
#include "tracer/cell.hpp"
#include "tracer/thread.hpp"

#include <cstdlib>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace Kokkos::detail::tracer {

// Where the value in 4 bytes has come from.
enum class Age : unsigned char {
  copied,     // from the allocation itself or from a copy, so it may be uninitialised
  written,    // from the program
  relayed,    // from a kernel that copied an uninitialised one
  superseded  // the other side of the DualView has a newer one
};
inline constexpr std::size_t bytes_per_age = 4;

// An array that starts as zeros, and takes up memory only where it is used.
template <class T>
class Plane {
 public:
  explicit operator bool() const { return items_ != nullptr; }
  T& operator[](std::size_t n) const { return items_.get()[n]; }

  void make(std::size_t count) { items_.reset(static_cast<T*>(zeros(count * sizeof(T)))); }
  void drop() { items_.reset(); }

 private:
  static void* zeros(std::size_t bytes) {
    void* const memory = std::calloc(bytes, 1);
    if (!memory) abort_with("Kokkos: out of memory for checking. Use a smaller input.");
    return memory;
  }

  struct Free {
    void operator()(T* items) const { std::free(items); }
  };
  std::unique_ptr<T, Free> items_;
};

struct alignas(64) Region {
  // Whose accesses may take which fast path. The last two add the size of a granule to the key.
  struct Gates {
    Key reads_pass = 0, writes_pass = 0, reads_recorded = 0, writes_recorded = 0;
  } gates;

  Address begin = 0;
  Plane<Cell> cells;  // one for each granule
  Cell horizon = 0;   // older cells have no bearing on the current launch
  Plane<Age> ages;    // only where a value can be uninitialised or stale
  Region* twin = nullptr;

  enum class State : unsigned char { nowhere, live, freed } state = State::nowhere;
  Memory memory = Memory::host;
  std::size_t bytes = 0;
  std::size_t room = 0;  // the addresses that it takes up
  std::size_t alignment = 0;
  std::string label;
  Shape shape{};
  std::size_t element_bytes = 0;  // 0 if it is no array
  checked::Stack freed_at;

  // For races.
  std::size_t granule = 8;  // the largest that no access has divided
  Plane<Cell> readers;      // where a cell is marked `with_reader`
  Cell last_use = 0;
  bool is_scratch = false;
  bool given_to_mpi = false;
  std::map<const void*, bool> only_read_by;  // by a kernel's code

  // In the current launch.
  struct Visit {
    Key launch = 0;
    bool recorded = false, read = false, written = false, raced = false;
  } visit;

  // For values.
  bool may_be_uninitialised = false;
  std::optional<checked::Finding> origin;  // of the values that were relayed
  bool has_superseded = false;
  bool is_compared = false;  // with its twin, since then
  bool is_marked = false;
  const void* first_write = nullptr;  // since the two sides were last alike

  bool is_live() const { return state == State::live; }
  std::size_t age_count() const { return room / bytes_per_age + 1; }
  Span span() const { return {begin, bytes}; }

  // "(3, 4)", or "byte 24" where there are no indices.
  std::string index_at(Address address) const;
};

}  // namespace Kokkos::detail::tracer

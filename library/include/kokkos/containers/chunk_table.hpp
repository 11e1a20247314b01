// ChunkTable: the memory of a DynamicView, without its element type. Kernels find an element
// through a table of chunks. Neighbouring chunks are allocated together, as a block that a copy
// treats as one piece.
#pragma once

#include <kokkos/base/error.hpp>
#include <kokkos/runtime/allocation.hpp>

#include <cstddef>

namespace Kokkos::detail {

class ChunkTable {
 public:
  // The table holds the number of elements, and then the address of each chunk.
  union Entry {
    std::size_t size;
    void* chunk;
  };

  // Elements that follow each other in memory.
  struct Run {
    void* first;
    std::size_t count;
  };

  ChunkTable() = default;

  // If the request says `zeroed`, so is every element that the table later gains.
  ChunkTable(const ArrayRequest& request, std::size_t least_chunk, std::size_t most_elements);

  void resize(Order order, std::size_t elements) const;

  // The longest run from `index` on, which is empty at size().
  Run run_from(std::size_t index) const;

  // Whether the request said `zeroed`.
  bool initialises() const;

  const char* label() const;
  std::size_t most_elements() const;
  int use_count() const { return owner_.use_count(); }

  KOKKOS_FUNCTION std::size_t size() const { return entries() ? entries()[0].size : 0; }
  KOKKOS_FUNCTION std::size_t chunk_size() const { return std::size_t{1} << shift_; }

  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION T* address(std::size_t index) const {
    return static_cast<T*>(entries()[1 + (index >> shift_)].chunk) + (index & (chunk_size() - 1));
  }

  KOKKOS_FUNCTION void check(std::size_t index) const {
    if (index < size()) return;
    KOKKOS_IF_ON_HOST((report_out_of_bounds(index);))
    KOKKOS_IF_ON_DEVICE((Kokkos::abort("A GPU kernel accessed a DynamicView out of bounds.");))
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION const Entry* entries() const {
    KOKKOSCTL_ON_HOST((return on_host_;))
    KOKKOS_IF_ON_DEVICE((return on_gpu_;))
  }

  [[noreturn]] void report_out_of_bounds(std::size_t index) const;

  Tracker owner_;
  const Entry* on_host_ = nullptr;
  const Entry* on_gpu_ = nullptr;
  unsigned shift_ = 0;
};

}  // namespace Kokkos::detail

// The record that owns one labelled block of memory.
#pragma once

#include <kokkos/runtime/allocation.hpp>

#include "runtime/host_memory.hpp"
#include "runtime/record.hpp"

#include <cstddef>
#include <string>

namespace Kokkos::detail {

// Who will call the destructor of an array's elements.
enum class Destroyer { none, host, gpu };

class Allocation final : public Record {
 public:
  // Throws BadAlloc. GPU memory goes on the GPU of `where`.
  Allocation(std::string name, Memory kind, InstanceRef where, std::size_t size,
             std::size_t alignment = memory_alignment);
  ~Allocation() override;

  const Shape* array_shape() const override { return &shape; }

  const std::string label;
  const Memory memory;
  const std::size_t bytes;
  int device = 0;
  void* data = nullptr;
  HostBlock host_block;  // empty if the memory is the GPU driver's

  ElementDestructor destroy = nullptr;
  Destroyer destroyer = Destroyer::none;
  std::size_t elements = 0;
  Shape shape{};  // of the View that made it
};

// The record is null for an unmanaged View. Its array is then found by address, except in
// HostSpace, where no copy depends on the answer.
Destroyer destroyer_of(const Record* allocation, Memory memory, const void* address);

// Of elements that have a destructor: whether the library gave out their memory without
// constructing them, as WithoutInitializing and kokkos_malloc do. The record is null for an
// unmanaged View.
bool is_raw_storage(const Record* allocation, const void* address);

// For messages: the label in quotes, or "an unmanaged View" for a null record.
std::string view_name(const Record* allocation);

// "10 x 20 x 3", or "a single element" at rank 0.
std::string extents_text(const Shape& shape);

}  // namespace Kokkos::detail

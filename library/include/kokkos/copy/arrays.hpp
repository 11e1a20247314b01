// The compiled copies and fills of strided arrays, and the descriptors that templates pass to them.
#pragma once

#include <kokkos/copy/walk.hpp>
#include <kokkos/runtime/allocation.hpp>
#include <kokkos/runtime/hooks.hpp>

#include <cstddef>
#include <string>

namespace Kokkos::detail {

// A View without its type.
struct ArrayRef {
  const void* data;
  Memory memory;
  const Record* record;  // for the label; null if unmanaged
  Shape shape;
};

// How one element is given the value of another. With neither function, its bytes are copied.
struct Assignment {
  std::size_t to_bytes;
  std::size_t from_bytes;
  void (*on_host)(const CopyTile&) = nullptr;
  void (*on_gpu)(InstanceRef, const Walk&) = nullptr;

  // Assigning an object with a destructor to raw storage would release whatever its bytes seem to
  // own. With this set, a contiguous copy into such storage is of bytes, as in Kokkos, and the
  // source remains the owner.
  bool bytes_if_raw = false;

  // With one memory the host can assign objects in the GPU's, and so count references. Only the
  // host's destructor gives those back. With this set, other elements take bytes, as on any GPU.
  bool bytes_unless_host_destroys = false;

  // A GPU's destructor gives back no reference. With this set, the host's assignments take none,
  // and the source remains the owner.
  bool borrows = false;

  bool bitwise() const { return on_host == nullptr && on_gpu == nullptr; }
};

// The number of elements.
std::size_t size_of(const Shape& shape);

// The extents that both arrays have.
Shape common_extents(Shape a, const Shape& b);

// Whether two arrays of rank 1 and stride 1 have a byte in common.
bool shares_memory(const ArrayRef& a, std::size_t a_element_bytes, const ArrayRef& b,
                   std::size_t b_element_bytes);

// Throws std::runtime_error if the extents differ, unless neither array has memory.
void check_copy_extents(const ArrayRef& to, const ArrayRef& from);

// Throws std::runtime_error, for a copy of objects that would overwrite its own source.
[[noreturn]] void refuse_overlap(const ArrayRef& to);

// An array, or a variable on the host, as tools know it.
hooks::Block block_of(const ArrayRef& array);
hooks::Block scalar_block(const void* address);

// Tells tools of a copy that lasts as long as this object.
class CopyReport {
 public:
  CopyReport(Order order, const hooks::Block& to, const hooks::Block& from, std::size_t bytes);
  ~CopyReport();
  CopyReport(const CopyReport&) = delete;
  CopyReport& operator=(const CopyReport&) = delete;

 private:
  bool reported_ = hooks::active;
};

// In all of these, a blocking order means a global fence before and after.

// Throws std::runtime_error if the extents differ.
void copy_array(Order order, const ArrayRef& to, const ArrayRef& from, const Assignment& asked);

// Copies the elements whose indices both arrays have.
void copy_overlap(Order order, ArrayRef to, ArrayRef from, const Assignment& how);

// `value` is in host memory, and need not outlive the call.
void fill_array(Order order, const ArrayRef& to, const void* value, const Assignment& how);

// Copies the one element of `from` to a variable on the host.
void read_element(Order order, void* value, const ArrayRef& from, const Assignment& how);

// The source's label with "_mirror" after it, unless `name` gives another.
std::string mirror_label(const Record* source, const char* name);

}  // namespace Kokkos::detail

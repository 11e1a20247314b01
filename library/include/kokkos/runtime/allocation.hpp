// Labelled, reference-counted allocations in any kind of memory, and the part that all memory
// spaces' classes share.
#pragma once

#include <kokkos/runtime/backend.hpp>
#include <kokkos/runtime/fwd.hpp>
#include <kokkos/runtime/tracker.hpp>

#include <cstddef>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace Kokkos {
namespace Experimental {

// Thrown when memory runs out. The program can catch it and go on.
class BadAlloc : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};
using RawMemoryAllocationFailure = BadAlloc;  // its name until Kokkos 4.3

}  // namespace Experimental

namespace detail {

inline constexpr std::size_t max_rank = 8;

// Every allocation starts on a multiple of this.
inline constexpr std::size_t memory_alignment = 64;

// The geometry of an array of any rank. Strides count elements.
struct Shape {
  std::size_t rank;
  std::size_t extent[max_rank];
  std::size_t stride[max_rank];
};

// When an operation happens relative to other work.
struct Order {
  InstanceRef instance;
  bool blocking;  // finish before returning, as against being queued on the instance
};

struct ArrayRequest {
  const char* label;
  Memory memory;
  std::size_t element_bytes;
  std::size_t element_alignment;
  bool zeroed;
  Order order;  // of the zeroing; the instance also chooses the GPU
};

// Allocates the span of `shape` and gives its ownership to `owner`.
void* allocate_array(const ArrayRequest& request, const Shape& shape, Tracker& owner);

// Has `destroy` called on the elements just before the allocation is freed.
using ElementDestructor = void (*)(const char* label, void* elements, std::size_t count);
void destroy_elements_with(const Tracker& owner, ElementDestructor destroy, bool on_gpu = false);

// Says that `bytes` of an allocation are about to be written. If that is most of a large one on the
// host, huge pages make it faster and cost no memory. The record may be null.
void expect_writes(const Record* allocation, std::size_t bytes);

// Empty for a null record.
const char* label_of(const Record* allocation);

// Allocations that are known by their address: kokkos_malloc and the memory spaces' members.
void* allocate_bytes(Memory memory, InstanceRef where, const char* label, std::size_t bytes);
void* reallocate_bytes(Memory memory, InstanceRef where, void* address, std::size_t bytes);
void free_bytes(Memory memory, void* address);

// The base of HostSpace, CudaSpace and the rest.
template <class Space, class ExecutionSpace, class Size, Memory Kind>
class MemorySpaceBase {  // NOLINT(bugprone-crtp-constructor-accessibility)
 public:
  using memory_space = Space;
  using execution_space = ExecutionSpace;
  using device_type = Device<ExecutionSpace, Space>;
  using size_type = Size;
  using index_type = std::make_signed_t<Size>;

  static constexpr Memory memory = Kind;

  // Uninitialised memory. Throws BadAlloc if there is none.
  void* allocate(std::size_t bytes) const { return allocate("", bytes); }
  void* allocate(const char* label, std::size_t bytes, std::size_t /*logical*/ = 0) const {
    return allocate(ExecutionSpace(), label, bytes);
  }
  template <class AnySpace, class = typename AnySpace::execution_space>
  void* allocate(const AnySpace& space, std::size_t bytes) const {
    return allocate(space, "", bytes);
  }
  template <class AnySpace, class = typename AnySpace::execution_space>
  void* allocate(const AnySpace& space, const char* label, std::size_t bytes,
                 std::size_t /*logical*/ = 0) const {
    return allocate_bytes(Kind, space.instance_ref(), label, bytes);
  }

  void deallocate(void* address, std::size_t /*bytes*/) const { free_bytes(Kind, address); }
  void deallocate(const char* /*label*/, void* address, std::size_t /*bytes*/,
                  std::size_t /*logical*/ = 0) const {
    free_bytes(Kind, address);
  }
};

// The base of a device's three memory spaces. Work on pinned memory runs on the host by default.
template <class Space, Memory Kind>
using DeviceMemorySpace = MemorySpaceBase<
    Space,
    std::conditional_t<Kind == Memory::pinned, DefaultHostExecutionSpace, DefaultExecutionSpace>,
    unsigned, Kind>;

}  // namespace detail
}  // namespace Kokkos

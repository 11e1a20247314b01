// Makes and frees allocations, tells tools, and explains failures.
#include <kokkos/base/error.hpp>
#include <kokkos/runtime/hooks.hpp>
#include <kokkos/runtime/space_traits.hpp>

#include "runtime/address_book.hpp"
#include "runtime/allocation_record.hpp"
#include "runtime/bytes.hpp"
#include "runtime/gpu_runtime.hpp"
#include "runtime/host_memory.hpp"
#include "runtime/instances.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>

namespace Kokkos::detail {
namespace {

// No machine has this much, and staying below it leaves room for rounding without overflow.
constexpr std::size_t most_bytes = PTRDIFF_MAX / 2;

bool from_gpu_driver(Memory memory) { return has_gpu && memory != Memory::host; }

std::string bytes_text(std::size_t bytes) {
  char text[64];
  std::snprintf(text, sizeof text, "%zu bytes (%.1f GiB)", bytes,
                static_cast<double>(bytes) / (1 << 30));
  return text;
}

[[noreturn]] void fail(const std::string& label, Memory memory, const std::string& amount,
                       const std::string& advice) {
  throw Experimental::BadAlloc("Kokkos: cannot allocate " + amount + " of " + name_of(memory) +
                               " memory for \"" + label + "\". " + advice);
}

// Empty if the number of elements or of bytes is beyond any memory.
std::optional<std::size_t> span_of(const Shape& shape, std::size_t element_bytes) {
  const std::size_t limit = most_bytes / element_bytes;
  const std::size_t* const extents = shape.extent;
  if (std::any_of(extents, extents + shape.rank, [&](std::size_t e) { return e > limit; }))
    return {};
  if (std::count(extents, extents + shape.rank, 0) > 0) return 0;
  std::size_t size = 1;
  std::size_t span = 1;
  for (std::size_t r = 0; r < shape.rank; ++r) {
    std::size_t reach = 0;
    if (__builtin_mul_overflow(size, extents[r], &size) ||
        __builtin_mul_overflow(extents[r] - 1, shape.stride[r], &reach) ||
        __builtin_add_overflow(span, reach, &span) || span > limit)
      return {};
  }
  return span;
}

// The allocations that a program knows by address. Never destroyed, as it may free them at exit.
auto& raw_blocks() {
  static auto* const book = new AddressBook<std::unique_ptr<Allocation>>;
  return *book;
}

// The arrays outside HostSpace whose elements have a destructor. Never destroyed either.
auto& object_arrays() {
  static auto* const book = new AddressBook<const Allocation*>;
  return *book;
}

[[noreturn]] void refuse_address(Memory memory, const void* address) {
  abort_with("Kokkos: %p was not allocated by kokkos_malloc or %sSpace, or was already freed.",
             address, name_of(memory));
}

}  // namespace

Allocation::Allocation(std::string name, Memory kind, InstanceRef where, std::size_t size,
                       std::size_t alignment)
    : label(std::move(name)), memory(kind), bytes(size) {
  if (!running()) require_running(("allocate \"" + label + "\"").c_str());
  observer::before_allocation(label.c_str());
  if (hooks::active) hooks::allocating();
  if (bytes > most_bytes)
    fail(label, memory, bytes_text(bytes), "Check for a size that is negative or has overflowed.");

  // An empty array still gets an address of its own, by which is_allocated() tells it from none.
  const std::size_t wanted = std::max<std::size_t>(bytes, 1);
  std::string advice = "The system has no block of that size.";
  if constexpr (tracer::enabled) {
    data = tracer::allocate(label.c_str(), memory, bytes, alignment);
  } else if (!from_gpu_driver(memory)) {
    host_block = HostBlock(wanted, std::max(alignment, memory_alignment));
    data = host_block.data();
  } else if constexpr (has_gpu) {
    device = device_of(
        where.backend.has_own_memory() ? where : InstanceRef{DefaultExecutionSpace::backend});
    data = gpu_allocate(memory, device, wanted);
    if (!data && memory != Memory::pinned) advice = gpu_memory_summary(device);
  }
  if (!data) fail(label, memory, bytes_text(bytes), advice);
  if (hooks::active) hooks::allocated({memory, label.c_str(), data}, bytes);
}

Allocation::~Allocation() {
  if (destroy && memory != Memory::host) object_arrays().remove(data);
  if (!running()) {
    warn("\"%s\" was freed after Kokkos::finalize(). End the scope of every View before that call.",
         label.c_str());
    return;
  }
  if (destroy) destroy(label.c_str(), data, elements);
  if (hooks::active) hooks::freed({memory, label.c_str(), data}, bytes);
  if constexpr (tracer::enabled) tracer::free(data);
  if constexpr (has_gpu)
    if (from_gpu_driver(memory)) gpu_free(memory, device, data, std::max<std::size_t>(bytes, 1));
  host_block = {};
  if (hooks::active) hooks::released();
}

std::string view_name(const Record* allocation) {
  return allocation ? '"' + std::string(label_of(allocation)) + '"' : "an unmanaged View";
}

void report_access_by_host(const Record* view, Memory memory) {
  abort_with(
      "Kokkos::View: host code accessed %s, which is in %s memory. Copy it to a mirror with "
      "create_mirror_view_and_copy and use that.",
      view_name(view).c_str(), name_of(memory));
}

std::string extents_text(const Shape& shape) {
  if (shape.rank == 0) return "a single element";
  std::string text;
  // Shown as signed, since a huge extent is nearly always a negative one converted.
  for (std::size_t r = 0; r < shape.rank; ++r)
    text += (r > 0 ? " x " : "") + std::to_string(static_cast<std::ptrdiff_t>(shape.extent[r]));
  return text;
}

void* allocate_array(const ArrayRequest& request, const Shape& shape, Tracker& owner) {
  const std::optional<std::size_t> span = span_of(shape, request.element_bytes);
  if (!span)
    fail(request.label, request.memory, extents_text(shape) + " elements",
         "An extent is negative, or their product overflows.");
  auto* const allocation = new Allocation(request.label, request.memory, request.order.instance,
                                          *span * request.element_bytes, request.element_alignment);
  owner = Tracker(allocation);
  allocation->elements = *span;
  allocation->shape = shape;
  if constexpr (tracer::enabled) tracer::set_shape(allocation->data, shape, request.element_bytes);
  resolve(request.order.instance).keep_for_queued_work(owner);
  if (request.zeroed && *span > 0) {
    allocation->host_block.use_huge_pages();
    if constexpr (tracer::enabled)
      tracer::before_copy(request.order, {allocation->data, &shape, request.element_bytes}, {});
    const Placement place(request.order, request.memory, request.memory);
    const std::string name =
        hooks::active ? std::string("Kokkos::View::initialization [") + request.label + "]" : "";
    {
      const hooks::Scope timed(hooks::Event::parallel_for, name, nullptr, place.instance());
      const tracer::Muted muted;
      set_bytes(place.instance(), allocation->data, 0, allocation->bytes);
    }
    if (request.order.blocking)
      fence_instance(place.instance(), "Kokkos::View::initialization");
    else
      place.finish();
  } else {
    observer::left_uninitialised(allocation->data, allocation->bytes);
  }
  return allocation->data;
}

void destroy_elements_with(const Tracker& owner, ElementDestructor destroy, bool on_gpu) {
  auto* const allocation = static_cast<Allocation*>(owner.record());
  allocation->destroy = destroy;
  allocation->destroyer = on_gpu ? Destroyer::gpu : Destroyer::host;
  if (allocation->memory != Memory::host) object_arrays().add(allocation);
}

Destroyer destroyer_of(const Record* allocation, Memory memory, const void* address) {
  if (!allocation && memory != Memory::host) allocation = object_arrays().containing(address);
  return allocation ? static_cast<const Allocation*>(allocation)->destroyer : Destroyer::none;
}

bool is_raw_storage(const Record* allocation, const void* address) {
  if (allocation) return static_cast<const Allocation*>(allocation)->destroy == nullptr;
  return raw_blocks().containing(address) != nullptr;
}

void expect_writes(const Record* allocation, std::size_t bytes) {
  const auto* const written = static_cast<const Allocation*>(allocation);
  if (written && bytes >= written->bytes / 2) written->host_block.use_huge_pages();
}

const char* label_of(const Record* allocation) {
  return allocation ? static_cast<const Allocation*>(allocation)->label.c_str() : "";
}

void* allocate_bytes(Memory memory, InstanceRef where, const char* label, std::size_t bytes) {
  if (bytes == 0) return nullptr;
  auto allocation = std::make_unique<Allocation>(label, memory, where, bytes);
  void* const address = allocation->data;
  observer::left_uninitialised(address, bytes);
  raw_blocks().add(std::move(allocation));
  return address;
}

void* reallocate_bytes(Memory memory, InstanceRef where, void* address, std::size_t bytes) {
  if (!address) return allocate_bytes(memory, where, "kokkos_realloc", bytes);
  if (bytes == 0) {
    free_bytes(memory, address);
    return nullptr;
  }
  const Allocation* const old = raw_blocks().containing(address);
  if (!old || old->data != address) refuse_address(memory, address);
  void* const moved = allocate_bytes(memory, where, old->label.c_str(), bytes);
  wait_for_all();
  const Shape kept{1, {std::min(bytes, old->bytes)}, {1}};
  if constexpr (tracer::enabled)
    tracer::before_copy({where, true}, {moved, &kept, 1}, {address, &kept, 1});
  const tracer::Muted muted;
  const Placement place({where, true}, memory, old->memory);
  copy_bytes(place.instance(), moved, address, kept.extent[0]);
  place.finish();
  free_bytes(memory, address);
  return moved;
}

void free_bytes(Memory memory, void* address) {
  if (address && !raw_blocks().remove(address)) refuse_address(memory, address);
}

const char* name_of(Memory memory) {
  switch (memory) {
    case Memory::host: return HostSpace::name();
    case Memory::managed: return SharedSpace::name();
    case Memory::pinned: return SharedHostPinnedSpace::name();
    case Memory::device:
    case Memory::checked: break;
  }
  // Where the default memory is managed, the device's own is named as its back end is.
  using Default = DefaultExecutionSpace::memory_space;
  return std::is_same_v<Default, SharedSpace> ? DefaultExecutionSpace::name() : Default::name();
}

}  // namespace Kokkos::detail

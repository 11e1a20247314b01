// Decides whether a handle suits a C++ type, and says why not.
#include <kokkos/bindings/untyped.hpp>
#include <kokkos/runtime/space_traits.hpp>

#include "descriptor.hpp"
#include "handles.hpp"
#include "spaces.hpp"
#include "status.hpp"

#include <algorithm>
#include <string_view>

namespace Kokkos::detail::bindings {
namespace {

// The rule of `memory_assignable`.
bool may_refer_to(Memory wanted, Memory memory) {
  return wanted == memory || (wanted == Memory::host && memory == Memory::pinned) ||
         (is_devices_own(wanted) && memory == Memory::managed);
}

}  // namespace

ViewParts parts_of(const kokkos_view* handle, const ViewType& wanted) {
  require_usable();
  const kokkos_view& view = known(handle);
  const kokkos_descriptor& array = view.array;
  const auto mismatch = [&](const std::string& needed, const std::string& found) {
    reject("The C++ code needs " + needed + ", but " + name_text(view) + " " + found + ".");
  };

  const auto bytes = static_cast<std::size_t>(array.element_bytes);
  if (array.type != wanted.element || bytes != wanted.element_bytes)
    mismatch(type_text(wanted.element, wanted.element_bytes),
             "holds " + type_text(array.type, bytes));
  if (static_cast<std::size_t>(array.rank) != wanted.rank)
    mismatch("rank " + std::to_string(wanted.rank), "has rank " + std::to_string(array.rank));
  for (int r = 0; r < array.rank; ++r)
    if (const std::size_t fixed = wanted.static_extent[r];
        fixed != 0 && fixed != static_cast<std::size_t>(array.extents[r]))
      mismatch("an extent of " + std::to_string(fixed) + " in dimension " + std::to_string(r),
               "has extents " + list_text(array.extents, array.rank));
  if (const Memory memory = memory_in(array.space);
      !wanted.any_memory && !may_refer_to(wanted.memory, memory))
    mismatch(std::string(name_of(wanted.memory)) + " memory",
             std::string("is in ") + name_of(memory) + " memory");
  if (array.read_only && !wanted.is_const) mismatch("to write", "is read-only");
  if (reinterpret_cast<std::uintptr_t>(array.data) % wanted.alignment != 0)
    mismatch("elements on a multiple of " + std::to_string(wanted.alignment) + " bytes",
             "starts elsewhere");
  if (const auto shape = shape_in(wanted.layout, array))
    return {array.data, view.owner.tracker(), *shape};
  reject(std::string("The C++ code needs ") +
         (wanted.layout == KOKKOS_LAYOUT_LEFT ? "LayoutLeft" : "LayoutRight") + ", but " +
         name_text(view) + " has extents " + list_text(array.extents, array.rank) +
         " and strides " + list_text(array.strides, array.rank) +
         ". Copy it to that layout, or have the code take LayoutStride.");
}

kokkos_view* new_handle(const ViewType& type, const ViewParts& parts) {
  require_usable();
  kokkos_descriptor array{parts.data,
                          type.element,
                          static_cast<std::int32_t>(type.element_bytes),
                          space_of(type.memory),
                          type.layout,
                          type.is_const,
                          static_cast<std::int32_t>(type.rank),
                          {},
                          {}};
  std::copy_n(parts.shape.extent, type.rank, array.extents);
  std::copy_n(parts.shape.stride, type.rank, array.strides);
  if (!array.data && !is_empty(array)) reject("A View that was never allocated has no handle.");
  const Record* const record = parts.owner.record();
  return publish(
      kokkos_view{array, label_of(record), !record, {parts.owner, type.memory != Memory::host}});
}

Tracker instance_of(const kokkos_instance* handle, Backend wanted) {
  require_usable();
  if (!handle) return {};
  if (known(handle).backend != wanted)
    reject(std::string("The C++ code needs an instance of ") + name_of(wanted) +
           ", but was given one of " + name_of(handle->backend) + ".");
  return handle->owner.tracker();
}

void require_same_runtime(bool initialized, const char* default_space, const char* host_space) {
  require_usable();
  if (!initialized)
    refuse_now(
        "This C++ library holds a Kokkos of its own, which is not initialised. Link it to "
        "Kokkos::bindings alone, or put -lkokkos_c before -lkokkoscore.");
  const auto text = [](const char* device, const char* host) {
    return std::string_view(device) == host ? host : std::string(device) + " and " + host;
  };
  if (std::string_view(default_space) != DefaultExecutionSpace::name() ||
      std::string_view(host_space) != DefaultHostExecutionSpace::name())
    refuse_now(("This C++ library was built for " + text(default_space, host_space) +
                ", but the Kokkos in this process is for " +
                text(DefaultExecutionSpace::name(), DefaultHostExecutionSpace::name()) +
                ". Build both for one back end.")
                   .c_str());
}

}  // namespace Kokkos::detail::bindings

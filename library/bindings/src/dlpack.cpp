// Exchanges views with other array libraries as DLPack tensors, with no copy.
#include <kokkos/runtime/lifecycle.hpp>
#include <kokkos/runtime/space_traits.hpp>

#include "descriptor.hpp"
#include "elements.hpp"
#include "status.hpp"
#include "streams.hpp"
#include "views.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <type_traits>

namespace Kokkos::detail::bindings {
namespace {

struct DeviceKind {
  kokkos_memory_space space;
  std::int32_t device_type;
};

// An import takes the first space of its device type. Checked's own memory is no real device, and
// no other library should take it for the CPU's. Nor is SYCL's offered as kDLOneAPI, whose users
// number devices and pass queues in ways of their own.
constexpr DeviceKind device_kinds[] = {
    {KOKKOS_HOST_SPACE, kDLCPU},
#if defined(KOKKOS_ENABLE_CUDA)
    {KOKKOS_DEVICE_SPACE, kDLCUDA},
    {KOKKOS_SHARED_SPACE, kDLCUDAManaged},
    {KOKKOS_PINNED_SPACE, kDLCUDAHost},
#elif defined(KOKKOS_ENABLE_HIP)
    {KOKKOS_DEVICE_SPACE, kDLROCM},
    {KOKKOS_SHARED_SPACE, kDLROCM},
    {KOKKOS_PINNED_SPACE, kDLROCMHost},
#elif defined(KOKKOS_ENABLE_CHECKED) || defined(KOKKOS_ENABLE_SYCL)
    {KOKKOS_DEVICE_SPACE, kDLExtDev},
#endif
};

DLDevice device_of_space(kokkos_memory_space space) {
  for (const auto [kind, type] : device_kinds)
    if (kind == space) return {type, type == kDLCUDA || type == kDLROCM ? device_id() : 0};
  return {kDLCPU, 0};
}

kokkos_memory_space space_of_device(DLDevice device) {
  for (const auto [space, type] : device_kinds) {
    if (type != device.device_type) continue;
    if (space == KOKKOS_DEVICE_SPACE && device.device_id != device_of_space(space).device_id)
      reject("The tensor is on GPU " + std::to_string(device.device_id) +
             ", but Kokkos runs on another. Move it, or choose that GPU with --kokkos-device-id.");
    return space;
  }
  if (device.device_type == kDLCUDAHost || device.device_type == kDLROCMHost)
    return KOKKOS_HOST_SPACE;
  reject("The tensor has DLPack's device type " + std::to_string(device.device_type) +
         ", which a build for " + DefaultExecutionSpace::name() +
         " cannot reach. Move it to the CPU.");
}

kokkos_type type_of(DLDataType type) {
  for (kokkos_type found = KOKKOS_BOOL; found <= KOKKOS_COMPLEX128; ++found)
    if (element_types[found].dlpack_code == type.code &&
        8 * element_types[found].bytes == type.bits && type.lanes == 1)
      return found;
  const std::int64_t fields[] = {type.code, type.bits, type.lanes};
  reject("No view has DLPack's element type " + list_text(fields, 3) + ". Convert the tensor.");
}

template <class Managed>
constexpr bool is_versioned = std::is_same_v<Managed, DLManagedTensorVersioned>;

// It is not in the register of handles, so the consumer's array outlives even finalisation.
template <class Managed>
struct Export {
  kokkos_view view;
  Managed managed{};
};

void order_before(const kokkos_instance* after, [[maybe_unused]] void* stream,
                  [[maybe_unused]] kokkos_memory_space space) {
  const auto [where, blocking] = order_on(after, Memory::host);
  if (blocking) return Kokkos::fence("kokkos_dlpack_export");
  if constexpr (has_gpu) {
    if (where.backend.asynchronous) {
      // The consumer may read any other memory from the host, where no stream orders it.
      if (space == KOKKOS_DEVICE_SPACE) return order_streams(gpu_stream(where), stream);
      drain_stream(gpu_stream(where));
    }
  }
  fence_instance(where, "kokkos_dlpack_export");
}

template <class Managed>
kokkos_status export_as(const kokkos_view* view, const kokkos_instance* after, void* stream,
                        Managed** tensor) {
  return while_running([&] {
    required(tensor, "tensor");
    if (known(view).array.type == KOKKOS_STRUCT)
      reject("DLPack has no type for the structs in " + name_text(*view) + ".");
    if (view->array.read_only && !is_versioned<Managed>)
      reject("DLPack 0 cannot say that " + name_text(*view) + " is read-only. Export a copy.");
    order_before(after, stream, view->array.space);

    auto* const made = new Export<Managed>{*view};
    kokkos_descriptor& array = made->view.array;
    Managed& managed = made->managed;
    managed.dl_tensor = {is_empty(array) ? nullptr : array.data,
                         device_of_space(array.space),
                         array.rank,
                         {element_types[array.type].dlpack_code,
                          static_cast<std::uint8_t>(8 * array.element_bytes), 1},
                         array.extents,
                         array.strides,
                         0};
    managed.manager_ctx = made;
    managed.deleter = [](Managed* self) {
      delete static_cast<Export<Managed>*>(self->manager_ctx);
    };
    if constexpr (is_versioned<Managed>) {
      managed.version = {1, 0};
      managed.flags = array.read_only ? DLPACK_FLAG_BITMASK_READ_ONLY : 0;
    }
    *tensor = &managed;
  });
}

kokkos_descriptor request_for(const DLTensor& tensor) {
  require_rank(tensor.ndim);
  if (tensor.ndim > 0) require_pointer(tensor.shape, "shape");
  kokkos_descriptor array{};
  if (tensor.data) array.data = static_cast<char*>(tensor.data) + tensor.byte_offset;
  array.type = type_of(tensor.dtype);
  array.space = space_of_device(tensor.device);
  array.rank = tensor.ndim;
  array.layout = tensor.strides ? KOKKOS_LAYOUT_STRIDE : KOKKOS_LAYOUT_RIGHT;
  std::copy_n(tensor.shape, tensor.ndim, array.extents);
  for (int r = 0; tensor.strides && r < tensor.ndim; ++r)
    array.strides[r] = tensor.shape[r] > 1 ? tensor.strides[r] : 1;  // or it may hold anything
  return array;
}

template <class Managed>
kokkos_status import_as(const char* label, Managed* managed, kokkos_view** view) {
  return while_running([&] {
    required(view, "view");
    required(managed, "tensor");
    if constexpr (is_versioned<Managed>)
      if (managed->version.major != 1)
        reject("The tensor is of DLPack " + std::to_string(managed->version.major) +
               ". Ask its producer for version 1.");
    kokkos_descriptor request = request_for(managed->dl_tensor);
    if constexpr (is_versioned<Managed>)
      request.read_only = (managed->flags & DLPACK_FLAG_BITMASK_READ_ONLY) != 0;
    const auto call_deleter = [](void* context) {
      auto* const tensor = static_cast<Managed*>(context);
      if (tensor->deleter) tensor->deleter(tensor);
    };
    kokkos_view* const made = wrap(label, request, call_deleter, managed);
    for (const kokkos_layout dense : {KOKKOS_LAYOUT_LEFT, KOKKOS_LAYOUT_RIGHT})
      if (shape_in(dense, made->array)) made->array.layout = dense;
    *view = made;
  });
}

// Only Python calls this, so Python's C functions can be looked up in the process. A capsule that
// still has its first name was never consumed.
template <class Managed>
void delete_if_named(void* capsule, const char* name) {
  const auto is_valid =
      reinterpret_cast<int (*)(void*, const char*)>(dlsym(RTLD_DEFAULT, "PyCapsule_IsValid"));
  const auto get_pointer =
      reinterpret_cast<void* (*)(void*, const char*)>(dlsym(RTLD_DEFAULT, "PyCapsule_GetPointer"));
  if (!is_valid(capsule, name)) return;
  auto* const managed = static_cast<Managed*>(get_pointer(capsule, name));
  managed->deleter(managed);
}

}  // namespace

extern "C" {

kokkos_status kokkos_dlpack_export(const kokkos_view* view, const kokkos_instance* after,
                                   void* stream, DLManagedTensorVersioned** tensor) {
  return export_as(view, after, stream, tensor);
}

kokkos_status kokkos_dlpack_export_legacy(const kokkos_view* view, const kokkos_instance* after,
                                          void* stream, DLManagedTensor** tensor) {
  return export_as(view, after, stream, tensor);
}

kokkos_status kokkos_dlpack_import(const char* label, DLManagedTensorVersioned* tensor,
                                   kokkos_view** view) {
  return import_as(label, tensor, view);
}

kokkos_status kokkos_dlpack_import_legacy(const char* label, DLManagedTensor* tensor,
                                          kokkos_view** view) {
  return import_as(label, tensor, view);
}

kokkos_status kokkos_dlpack_device(const kokkos_view* view, std::int32_t* type, std::int32_t* id) {
  return while_running([&] {
    const DLDevice device = device_of_space(known(view).array.space);
    required(id, "id");
    required(type, "type") = device.device_type;
    *id = device.device_id;
  });
}

void kokkos_dlpack_destroy_capsule(void* capsule) {
  delete_if_named<DLManagedTensorVersioned>(capsule, "dltensor_versioned");
  delete_if_named<DLManagedTensor>(capsule, "dltensor");
}

}  // extern "C"

}  // namespace Kokkos::detail::bindings

// Makes views: by allocating, by wrapping, and from other views.
#include "views.hpp"

#include <kokkos/runtime/space_traits.hpp>

#include "descriptor.hpp"
#include "elements.hpp"
#include "spaces.hpp"
#include "status.hpp"
#include "streams.hpp"

#include <new>

namespace Kokkos::detail::bindings {
namespace {

// The callback that releases foreign memory. It is stored as the one element of a small allocation,
// so that the allocation's reference count, which C++ Views share, decides when it is called.
struct Lender {
  void (*release)(void*);
  void* context;
  bool on_gpu;
};

void give_back(const char* /*label*/, void* element, std::size_t /*count*/) {
  const Lender& lender = *static_cast<const Lender*>(element);
  if (lender.on_gpu) wait_for_all();
  if (lender.release) lender.release(lender.context);
}

void require_elements_at(const kokkos_descriptor& array) {
  if (is_empty(array)) return;
  require_pointer(array.data, "data");
  const ElementType& type = element_types[array.type];
  if (reinterpret_cast<std::uintptr_t>(array.data) % type.alignment != 0)
    reject(std::string("Elements of ") + type.name + " must start on a multiple of " +
           std::to_string(type.alignment) + " bytes. Copy them to aligned memory.");
  if constexpr (has_gpu)
    if (array.space != KOKKOS_HOST_SPACE && !driver_knows(array.data))
      reject("The GPU's driver does not know this memory. Wrap it as host memory.");
}

kokkos_descriptor sliced(const kokkos_view& view, const kokkos_slice* slices) {
  const kokkos_descriptor& whole = view.array;
  kokkos_descriptor part = whole;
  part.rank = 0;
  std::size_t offset = 0;
  for (int r = 0; r < whole.rank; ++r) {
    const auto [begin, end, step] = slices[r];
    const std::int64_t extent = whole.extents[r];
    if (step < 0) reject("A slice cannot have a negative step.");
    if (begin < 0 || (step == 0 ? begin >= extent : begin > end || end > extent))
      reject((step == 0
                  ? "The index " + std::to_string(begin)
                  : "The range [" + std::to_string(begin) + ", " + std::to_string(end) + ")") +
             " does not fit dimension " + std::to_string(r) + " of " + name_text(view) +
             ", whose extents are " + list_text(whole.extents, whole.rank) + ".");
    offset += static_cast<std::size_t>(begin) * whole.strides[r];
    if (step == 0) continue;
    const std::int64_t count = begin == end ? 0 : (end - begin - 1) / step + 1;
    part.extents[part.rank] = count;
    part.strides[part.rank++] = whole.strides[r] * (count > 1 ? step : 1);
  }
  if (!is_empty(part)) part.data = static_cast<char*>(part.data) + offset * part.element_bytes;
  part.layout = KOKKOS_LAYOUT_STRIDE;
  part = completed(part);
  if (shape_in(whole.layout, part)) part.layout = whole.layout;
  return part;
}

void require_flags(std::uint32_t given, std::uint32_t all) {
  if (given & ~all) reject("The value " + std::to_string(given) + " holds an unknown flag.");
}

bool has_flag(std::uint32_t options, std::uint32_t flag) {
  require_flags(options, KOKKOS_WITHOUT_INITIALIZING | KOKKOS_ALLOW_PADDING);
  return (options & flag) != 0;
}

kokkos_view mirror_of(const kokkos_instance* on, const kokkos_view& view, kokkos_memory_space space,
                      std::uint32_t options) {
  kokkos_descriptor request = compacted(view.array, view.array.extents);
  request.space = space;
  return allocate(on, view.label + "_mirror", request, options);
}

}  // namespace

bool zeroes(std::uint32_t options) { return !has_flag(options, KOKKOS_WITHOUT_INITIALIZING); }
bool pads(std::uint32_t options) { return has_flag(options, KOKKOS_ALLOW_PADDING); }

void require_one_each(const kokkos_view& view, int count, const void* list, const char* what) {
  if (count != view.array.rank)
    reject("There are " + std::to_string(count) + " " + what + ", but " + name_text(view) +
           " has rank " + std::to_string(view.array.rank) + ".");
  if (count > 0) require_pointer(list, what);
}

kokkos_view allocate(const kokkos_instance* on, std::string label, const kokkos_descriptor& request,
                     std::uint32_t options) {
  kokkos_descriptor array = completed(request, pads(options));
  const Memory memory = memory_in(array.space);
  const bool on_gpu = memory != Memory::host;
  const Order order = on || on_gpu ? order_on(on, memory) : Order{{backend_for(memory)}, true};
  Tracker tracker;
  array.data = allocate_array({label.c_str(), memory, static_cast<std::size_t>(array.element_bytes),
                               memory_alignment, zeroes(options), order},
                              shape_of(array), tracker);
  return {array, std::move(label), false, {std::move(tracker), on_gpu}};
}

kokkos_view* wrap(const char* label, const kokkos_descriptor& request, void (*release)(void*),
                  void* context) {
  const kokkos_descriptor array = completed(request);
  require_elements_at(array);
  if (!release) return publish(kokkos_view{array, or_empty(label), true, {}});

  const bool on_gpu = has_gpu && array.space != KOKKOS_HOST_SPACE;
  Tracker tracker;
  void* const element = allocate_array({or_empty(label),
                                        Memory::host,
                                        sizeof(Lender),
                                        alignof(Lender),
                                        false,
                                        {{Serial::backend}, true}},
                                       Shape{}, tracker);
  kokkos_view* const view = publish(kokkos_view{array, or_empty(label), true, {tracker, on_gpu}});
  // Last, so that a failure leaves the memory with the caller.
  new (element) Lender{release, context, on_gpu};
  destroy_elements_with(tracker, give_back);
  return view;
}

extern "C" {

kokkos_status kokkos_view_allocate(const kokkos_instance* on, const char* label,
                                   const kokkos_descriptor* request, std::uint32_t options,
                                   kokkos_view** view) {
  return while_running([&] {
    required(view, "view");
    *view = publish(allocate(on, or_empty(label), required(request, "request"), options));
  });
}

kokkos_status kokkos_view_wrap(const char* label, const kokkos_descriptor* request,
                               void (*release)(void*), void* context, kokkos_view** view) {
  return while_running([&] {
    required(view, "view");
    *view = wrap(label, required(request, "request"), release, context);
  });
}

kokkos_status kokkos_view_share(const kokkos_view* view, std::uint32_t limits,
                                kokkos_view** shared) {
  return while_running([&] {
    required(shared, "shared");
    require_flags(limits, KOKKOS_UNMANAGED | KOKKOS_READ_ONLY);
    kokkos_view copy = known(view);
    if (limits & KOKKOS_READ_ONLY) copy.array.read_only = 1;
    if (limits & KOKKOS_UNMANAGED) {
      copy.wrapped = true;
      copy.owner = {};
    }
    *shared = publish(std::move(copy));
  });
}

kokkos_status kokkos_view_describe(const kokkos_view* view, kokkos_descriptor* descriptor) {
  return while_running([&] { required(descriptor, "descriptor") = known(view).array; });
}

kokkos_status kokkos_view_label(const kokkos_view* view, const char** label) {
  return while_running([&] { required(label, "label") = known(view).label.c_str(); });
}

kokkos_status kokkos_view_use_count(const kokkos_view* view, int* count) {
  return while_running([&] { required(count, "count") = known(view).owner.tracker().use_count(); });
}

kokkos_status kokkos_subview(const kokkos_view* view, int rank, const kokkos_slice* slices,
                             kokkos_view** subview) {
  return while_running([&] {
    required(subview, "subview");
    kokkos_view part = known(view);
    require_one_each(part, rank, slices, "slices");
    part.array = sliced(part, slices);
    *subview = publish(std::move(part));
  });
}

kokkos_status kokkos_create_mirror(const kokkos_instance* on, const kokkos_view* view,
                                   kokkos_memory_space space, std::uint32_t options,
                                   kokkos_view** mirror) {
  return while_running([&] {
    required(mirror, "mirror");
    *mirror = publish(mirror_of(on, known(view), space, options));
  });
}

kokkos_status kokkos_create_mirror_view(const kokkos_instance* on, const kokkos_view* view,
                                        kokkos_memory_space space, std::uint32_t options,
                                        kokkos_view** mirror) {
  return while_running([&] {
    required(mirror, "mirror");
    const Memory here = memory_in(known(view).array.space);
    // Other languages take a device's memory to be out of reach, even where it is not.
    const bool there =
        space == KOKKOS_HOST_SPACE ? !is_devices_own(here) : here == memory_in(space);
    *mirror =
        publish(there && !view->array.read_only ? *view : mirror_of(on, *view, space, options));
  });
}

}  // extern "C"

}  // namespace Kokkos::detail::bindings

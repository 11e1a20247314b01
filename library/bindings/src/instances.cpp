// Instances of execution spaces, and their streams.
#include <kokkos/runtime/instance.hpp>
#include <kokkos/runtime/space_traits.hpp>

#include "handles.hpp"
#include "spaces.hpp"
#include "status.hpp"
#include "streams.hpp"

#include <limits>
#include <vector>

namespace Kokkos::detail::bindings {
namespace {

kokkos_instance* instance_handle(Backend backend, Tracker tracker) {
  return publish(kokkos_instance{backend, {std::move(tracker), backend.asynchronous}});
}

void require_weights(int count, const double* weights) {
  if (count < 1) reject("An instance cannot be split into " + std::to_string(count) + " parts.");
  require_pointer(weights, "weights");
  for (int n = 0; n < count; ++n)
    if (!(weights[n] >= 0 && weights[n] <= std::numeric_limits<float>::max()))
      reject("A part cannot have the weight " + std::to_string(weights[n]) +
             ". Give finite weights that are not negative.");
}

}  // namespace

extern "C" {

kokkos_status kokkos_instance_default(kokkos_execution_space space, kokkos_instance** instance) {
  return while_running([&] {
    auto& result = required(instance, "instance");
    result = instance_handle(backend_of(space), {});
  });
}

kokkos_status kokkos_instance_partition(const kokkos_instance* whole, int count,
                                        const double* weights, kokkos_instance** parts) {
  return while_running([&] {
    require_weights(count, weights);
    required(parts, "parts");
    std::vector<Tracker> made(count);
    partition(known(whole).ref(), weights, made.size(), made.data());
    for (int n = 0; n < count; ++n) parts[n] = instance_handle(whole->backend, std::move(made[n]));
  });
}

kokkos_status kokkos_instance_from_stream([[maybe_unused]] void* stream,
                                          kokkos_instance** instance) {
  return while_running([&] {
    required(instance, "instance");
    if constexpr (has_gpu)
      *instance = instance_handle(DefaultExecutionSpace::backend, instance_on_stream(stream));
    else
      reject("This build of Kokkos has no GPU back end, and so no streams.");
  });
}

kokkos_status kokkos_instance_stream(const kokkos_instance* instance, void** stream) {
  return while_running([&] {
    [[maybe_unused]] const InstanceRef where = known(instance).ref();
    required(stream, "stream") = nullptr;
    if constexpr (has_gpu)
      if (where.backend.asynchronous) *stream = gpu_stream(where);
  });
}

kokkos_status kokkos_instance_wait_for_stream(const kokkos_instance* instance,
                                              [[maybe_unused]] void* stream) {
  return while_running([&] {
    [[maybe_unused]] const InstanceRef where = known(instance).ref();
    if constexpr (has_gpu) {
      if (where.backend.asynchronous)
        order_streams(stream, gpu_stream(where));
      else
        drain_stream(stream);
    }
  });
}

kokkos_status kokkos_instance_concurrency(const kokkos_instance* instance, int* threads) {
  return while_running(
      [&] { required(threads, "threads") = concurrency_of(known(instance).ref()); });
}

kokkos_status kokkos_instance_fence(const kokkos_instance* instance, const char* label) {
  return while_running([&] {
    const InstanceRef where = known(instance).ref();
    if constexpr (has_gpu)
      if (where.backend.asynchronous) drain_stream(gpu_stream(where));
    fence_instance(where, label ? label : "kokkos_instance_fence");
  });
}

}  // extern "C"

}  // namespace Kokkos::detail::bindings

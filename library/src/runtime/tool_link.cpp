// Offers the profiling tool the functions of extension::Library.
#include "runtime/tool_link.hpp"

#include <kokkos/runtime/hooks.hpp>
#include <kokkos/runtime/host_thread.hpp>
#include <kokkos/runtime/space_traits.hpp>

#include "runtime/gpu_runtime.hpp"

#include <exception>

namespace Kokkos::detail::tool {

const extension::Tool* linked = nullptr;

namespace {

constexpr InstanceRef default_instance{DefaultExecutionSpace::backend};

// The tool's C++ runtime cannot unwind our exceptions, and a measurement that fails must not end
// the program. So it gets `fallback`.
template <class Result, class Function>
Result or_else(Result fallback, const Function& function) noexcept {
  try {
    return function();
  } catch (const std::exception&) {
    return fallback;
  }
}

[[maybe_unused]] InstanceRef reported_gpu_instance() {
  const Described* const described = this_host_thread().described;
  return described && described->instance.backend.asynchronous ? described->instance
                                                               : default_instance;
}

extension::Details reported_details() {
  const Described* const described = this_host_thread().described;
  const InstanceRef where = described ? described->instance : default_instance;
  extension::Details details = described ? described->known : extension::Details{};
  details.queue = tool_device_id(where);
  details.on_gpu = where.backend.asynchronous;
  details.in_graph = hooks::Muted::here();
  if constexpr (has_gpu)
    if (details.on_gpu && !details.in_graph)
      details.in_graph = or_else(true, [&] { return is_being_captured(where); });
  return details;
}

// A template, so that a build with no GPU never refers to these functions.
template <bool OnGpu = has_gpu>
void offer_gpu([[maybe_unused]] extension::Library& library) {
  if constexpr (OnGpu) {
    library.gpu = name_of_gpu(default_instance);
    library.start_timer = [] {
      return or_else<extension::GpuTimer*>(nullptr,
                                           [] { return start_gpu_timer(reported_gpu_instance()); });
    };
    library.stop_timer = [](extension::GpuTimer* timer) {
      or_else(false, [&] {
        stop_gpu_timer(timer);
        return true;
      });
    };
    library.read_timer = [](extension::GpuTimer* timer, double* seconds) {
      return or_else(true, [&] { return read_gpu_timer(timer, seconds); });
    };
    library.fetch = [](void* to, const void* from, std::size_t bytes) {
      return or_else(false, [&] {
        fetch_from_gpu(reported_gpu_instance(), to, from, bytes);
        return true;
      });
    };
  }
}

}  // namespace

Described::Described(InstanceRef where, const extension::Details& details)
    : instance(where), known(details), outer_(this_host_thread().described) {
  this_host_thread().described = this;
}

Described::~Described() { this_host_thread().described = outer_; }

void link(extension::Connect connect) {
  static extension::Library library{};
  library.backend = name_of(default_instance.backend);
  library.threads = concurrency_of({DefaultHostExecutionSpace::backend});
  library.details = reported_details;
  library.measure_launch = [] { return or_else(extension::LaunchCost{}, measure_launch); };
  library.measure_stream_gbs = [] { return or_else(0.0, measure_stream_gbs); };
  if (host_can_suspend) library.task = []() -> const void* { return &this_host_thread(); };
  offer_gpu(library);
  linked = connect(&library);
}

void unlink() {
  linked = nullptr;
  if constexpr (has_gpu) destroy_gpu_timers();
}

}  // namespace Kokkos::detail::tool

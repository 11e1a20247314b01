// The library's side of tool_extension.hpp.
#pragma once

#include <kokkos/runtime/hooks.hpp>

#include "runtime/tool_extension.hpp"

namespace Kokkos::detail::tool {

// Null unless the tool is that of `kokkosctl profile`.
extern const extension::Tool* linked;

void link(extension::Connect connect);
void unlink();

// While one of these lives, it is what the tool is told of the calling thread's event. Without one,
// as for work that the program reports itself, the event counts as queued on the default instance.
class Described {
 public:
  Described(InstanceRef where, const extension::Details& details);
  ~Described();
  Described(const Described&) = delete;
  Described& operator=(const Described&) = delete;

  const InstanceRef instance;
  const extension::Details known;

 private:
  const Described* outer_;
};

// The functions of extension::Library that need a GPU, in tool_link.gpu.cpp.
const char* name_of_gpu(InstanceRef where);
bool is_being_captured(InstanceRef where);
extension::GpuTimer* start_gpu_timer(InstanceRef where);
void stop_gpu_timer(extension::GpuTimer* timer);
bool read_gpu_timer(extension::GpuTimer* timer, double* seconds);
void destroy_gpu_timers();
void fetch_from_gpu(InstanceRef where, void* to, const void* from, std::size_t bytes);

// Those that measure the default space, in src/copy/probes.cpp.
extension::LaunchCost measure_launch();
double measure_stream_gbs();

}  // namespace Kokkos::detail::tool

namespace Kokkos::detail::hooks {

// As the `begin` of hooks.hpp, for a kernel of which more is known than its instance.
std::uint64_t begin(Event event, const char* label, const char* unlabelled, InstanceRef where,
                    const extension::Details& details);

}  // namespace Kokkos::detail::hooks

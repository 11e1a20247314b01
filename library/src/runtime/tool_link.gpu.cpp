// Times a stream's work for the profiling tool with events, which make nothing wait.
#include "runtime/tool_link.hpp"
#include "runtime/gpu_instance.hpp"

#include <map>
#include <mutex>
#include <vector>

namespace Kokkos::detail {

struct extension::GpuTimer {
  int device;
  vendor::Event start, end;
  vendor::Stream stream = nullptr;
};

namespace tool {
namespace {

// Making an event costs more than recording it, so timers are used again. An event belongs to one
// GPU. Never destroyed: the tool may read its timers from an exit handler.
struct SpareTimers {
  std::mutex lock;
  std::map<int, std::vector<extension::GpuTimer*>> by_device;
};
SpareTimers& spare_timers() {
  static auto* const spare = new SpareTimers;
  return *spare;
}

extension::GpuTimer* take_timer(int device) {
  const std::scoped_lock guard(spare_timers().lock);
  auto& spare = spare_timers().by_device[device];
  if (spare.empty())
    return new extension::GpuTimer{device, driver::create_timed_event(),
                                   driver::create_timed_event()};
  extension::GpuTimer* const timer = spare.back();
  spare.pop_back();
  return timer;
}

}  // namespace

const char* name_of_gpu(InstanceRef where) {
  return static_cast<GpuInstance&>(resolve(where)).gpu.facts.name.c_str();
}

bool is_being_captured(InstanceRef where) {
  return driver::capture_of(static_cast<GpuInstance&>(resolve(where)).stream).has_value();
}

extension::GpuTimer* start_gpu_timer(InstanceRef where) {
  const GpuInstance& instance = GpuInstance::activate(where);
  extension::GpuTimer* const timer = take_timer(instance.device);
  timer->stream = instance.stream;
  driver::record_event(timer->start, timer->stream);
  return timer;
}

void stop_gpu_timer(extension::GpuTimer* timer) { driver::record_event(timer->end, timer->stream); }

bool read_gpu_timer(extension::GpuTimer* timer, double* seconds) {
  const std::optional<float> elapsed = driver::milliseconds_between(timer->start, timer->end);
  if (!elapsed) return false;
  *seconds = *elapsed / 1000.0;
  const std::scoped_lock guard(spare_timers().lock);
  spare_timers().by_device[timer->device].push_back(timer);
  return true;
}

void destroy_gpu_timers() {
  const std::scoped_lock guard(spare_timers().lock);
  for (const auto& [device, timers] : spare_timers().by_device) {
    for (const extension::GpuTimer* timer : timers) {
      driver::destroy_event(timer->start);
      driver::destroy_event(timer->end);
      delete timer;
    }
  }
  spare_timers().by_device.clear();
}

// By the driver alone: a staged copy would need the host's workers, which may be waiting for the
// tool.
void fetch_from_gpu(InstanceRef where, void* to, const void* from, std::size_t bytes) {
  GpuInstance& instance = GpuInstance::activate(where);
  driver::queue_copy(instance.stream, to, from, bytes);
  instance.wait();
}

}  // namespace tool
}  // namespace Kokkos::detail

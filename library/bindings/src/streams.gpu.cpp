// Orders streams, and meets a GPU's faults before the library does.
#include "streams.hpp"

#include <kokkos/runtime/lifecycle.hpp>
#include <kokkos/runtime/spaces_gpu.hpp>

#include "runtime/gpu_device.hpp"
#include "status.hpp"

#include <memory>
#include <type_traits>

namespace Kokkos::detail::bindings {
namespace {

// Another library in the process may have made its own GPU the current one.
GpuDevice& our_gpu() {
  GpuDevice& gpu = GpuDevice::get(device_id());
  gpu.make_current();
  return gpu;
}

vendor::Stream typed(void* stream) { return static_cast<vendor::Stream>(stream); }

}  // namespace

void try_gpu(int device) {
  driver::check(driver::select_device(device), "to select a GPU");
  driver::check(driver::free(Memory::device, nullptr), "to start a GPU");  // makes the context
}

void drain_gpu() {
  const std::scoped_lock no_capture(our_gpu().capture_lock);
  driver::check(driver::wait_for_device(), "to wait for a GPU");
}

void drain_stream(void* stream) {
  our_gpu();
  driver::check(driver::wait_for_stream(typed(stream)), "to wait for a stream");
}

void* gpu_stream(InstanceRef where) { return stream_of(where); }

Tracker instance_on_stream(void* stream) {
  const int ours = our_gpu().id;
  if (const int device = driver::device_of(typed(stream)); device != ours)
    reject("The stream belongs to GPU " + std::to_string(device) + ", but Kokkos runs on GPU " +
           std::to_string(ours) + ". Choose that with --kokkos-device-id.");
  return make_gpu_instance(typed(stream), false);
}

void order_streams(void* first, void* waiting) {
  if (first == waiting) return;
  our_gpu();
  // The driver keeps the event for as long as a stream waits for it.
  const std::unique_ptr<std::remove_pointer_t<vendor::Event>, void (*)(vendor::Event)> event(
      driver::create_event(), driver::destroy_event);
  driver::record_event(event.get(), typed(first));
  driver::queue_wait(typed(waiting), event.get());
}

bool driver_knows(const void* address) { return !driver::is_pageable(address); }

}  // namespace Kokkos::detail::bindings

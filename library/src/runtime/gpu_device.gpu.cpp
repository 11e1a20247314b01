// Sets up GPUs, allocates their memory and reports their faults.
#include "runtime/gpu_device.hpp"

#include <kokkos/base/error.hpp>
#include <kokkos/base/lock_table.hpp>
#include <kokkos/runtime/hooks.hpp>

#include "runtime/gpu_runtime.hpp"
#include "runtime/pin_ledger.hpp"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstring>
#include <tuple>

namespace Kokkos::detail {
namespace {

constexpr int most_gpus = 64;

// Entries are set once and never freed, so readers need no lock, and an instance that outlives
// Kokkos::finalize() still has its device.
std::array<std::atomic<GpuDevice*>, most_gpus> devices{};
std::optional<std::size_t> chosen_cache_bytes;

// A failed call also sets the error that the program's own next check would find.
void clear_error() { std::ignore = KOKKOSCTL_API(GetLastError)(); }

// The size is the only argument that the driver could find invalid.
void* address_or_null(driver::Status status, void* address) {
  if (status == driver::success) return address;
  if (status != KOKKOSCTL_API(ErrorMemoryAllocation) && status != KOKKOSCTL_API(ErrorInvalidValue))
    driver::check(status, "Malloc");
  clear_error();
  return nullptr;
}

BlockCache::Source device_memory() {
  return {[](std::size_t bytes) {
            void* address = nullptr;
            const driver::Status status = KOKKOSCTL_API(Malloc)(&address, bytes);
            return address_or_null(status, address);
          },
          [](void* address, std::size_t) { std::ignore = KOKKOSCTL_API(Free)(address); }};
}

// Small enough that libraries and other processes which share the GPU do not miss it.
std::size_t default_cache_bytes(const vendor::DeviceProperties& properties) {
  return std::min(properties.totalGlobalMem / 64, std::size_t{256} << 20);
}

vendor::DeviceProperties properties_of(int device) {
  vendor::DeviceProperties properties{};
  KOKKOSCTL_CALL(GetDeviceProperties, &properties, device);
  return properties;
}

}  // namespace

void driver::check(Status status, const char* call) {
  if (!failed(status)) return;
  if (is_fault(status))
    if (GpuDevice* const device = devices.at(vendor::current_device()))
      device->check_for_fault(status);
  clear_error();
  throw_error("Kokkos: the %s call %s failed: %s.", name_of(Backend::gpu), call,
              KOKKOSCTL_API(GetErrorString)(status));
}

int visible_gpu_count() {
  int count = 0;
  if (KOKKOSCTL_API(GetDeviceCount)(&count) == driver::success) return std::min(count, most_gpus);
  clear_error();
  return 0;
}

const char* why_no_gpu() {
  int count = 0;
  const driver::Status status = KOKKOSCTL_API(GetDeviceCount)(&count);
  clear_error();
  return status == driver::success ? "the driver shows no GPU"
                                   : KOKKOSCTL_API(GetErrorString)(status);
}

GpuDevice::GpuDevice(int number)
    : id(number),
      properties(properties_of(number)),
      limits(driver::limits_of(properties)),
      cache(device_memory(), chosen_cache_bytes.value_or(default_cache_bytes(properties))) {
  make_current();
  KOKKOSCTL_CALL(Malloc, &lock_table_, gpu_lock_table_bytes);
  KOKKOSCTL_CALL(Memset, lock_table_, 0, gpu_lock_table_bytes);
  publish_gpu_lock_table(lock_table_);
  wait();
}

void GpuDevice::configure(std::optional<std::size_t> cache_bytes) {
  chosen_cache_bytes = cache_bytes;
}

GpuDevice& GpuDevice::get(int number) {
  static std::array<std::once_flag, most_gpus> created;
  std::call_once(created.at(number), [&] { devices[number] = new GpuDevice(number); });
  return *devices[number];
}

void GpuDevice::make_current() const { KOKKOSCTL_CALL(SetDevice, id); }

void GpuDevice::wait() noexcept {
  const std::scoped_lock no_capture(capture_lock);
  int current = id;
  check_for_fault(KOKKOSCTL_API(GetDevice)(&current));
  if (current != id) check_for_fault(KOKKOSCTL_API(SetDevice)(id));
  check_for_fault(KOKKOSCTL_API(DeviceSynchronize)());
  if (current != id) check_for_fault(KOKKOSCTL_API(SetDevice)(current));
}

void GpuDevice::note_launch(const char* label, const char* signature) {
  const std::scoped_lock guard(launches_lock_);
  Launch& launch = latest_[launch_count_++ % latest_.size()];
  std::strncpy(launch.label.data(), label, launch.label.size() - 1);
  launch.signature = signature;
}

void GpuDevice::check_for_fault(driver::Status status) noexcept {
  if (!driver::failed(status)) return;
  const std::scoped_lock guard(launches_lock_);
  std::string names;
  for (std::size_t age = 1; age <= std::min(launch_count_, latest_.size()); ++age) {
    const auto& [label, signature] = latest_[(launch_count_ - age) % latest_.size()];
    const bool unlabelled = label[0] == '\0' && signature;
    names += "\n  \"" + (unlabelled ? hooks::kernel_name(signature) : label.data()) + '"';
  }
  abort_with(
      "Kokkos: GPU %d reported a fault: %s.\nIts latest kernels, the newest first:%s\nRun with %s "
      "to stop at the kernel that faults.",
      id, KOKKOSCTL_API(GetErrorString)(status), names.empty() ? " none" : names.c_str(),
      driver::blocking_launches);
}

void wait_for_gpus() {
  for (GpuDevice* device : devices)
    if (device) device->wait();
}

void stop_gpu() {
  pin_ledger().remove_all();
  for (GpuDevice* device : devices) {
    if (!device) continue;
    device->make_current();
    device->cache.empty();
    publish_gpu_lock_table(nullptr);
    KOKKOSCTL_CALL(Free, device->lock_table_);
  }
}

void* gpu_allocate(Memory memory, int device, std::size_t bytes) {
  GpuDevice& gpu = GpuDevice::get(device);
  gpu.make_current();
  if (memory == Memory::device) return gpu.cache.allocate(bytes);
  void* address = nullptr;
  const driver::Status status = memory == Memory::pinned
                                    ? driver::allocate_pinned(&address, bytes)
                                    : KOKKOSCTL_API(MallocManaged)(&address, bytes);
  return address_or_null(status, address);
}

void gpu_free(Memory memory, int device, void* address, std::size_t bytes) noexcept {
  GpuDevice& gpu = GpuDevice::get(device);
  wait_for_gpus();
  if (memory == Memory::device) return gpu.cache.free(address, bytes);
  gpu.check_for_fault(memory == Memory::pinned ? driver::free_pinned(address)
                                               : KOKKOSCTL_API(Free)(address));
}

std::string gpu_memory_summary(int device) {
  const GpuDevice& gpu = GpuDevice::get(device);
  gpu.make_current();
  std::size_t free = 0;
  std::size_t total = 0;
  KOKKOSCTL_CALL(MemGetInfo, &free, &total);
  constexpr double gib = 1 << 30;
  char text[sizeof gpu.properties.name + 80];
  std::snprintf(text, sizeof text, "GPU %d (%s) has %.1f GiB free of %.1f GiB.", device,
                gpu.properties.name, static_cast<double>(free) / gib,
                static_cast<double>(total) / gib);
  return text;
}

}  // namespace Kokkos::detail

// Sets up GPUs, allocates their memory and reports their faults.
#include "runtime/gpu_device.hpp"

#include <kokkos/base/error.hpp>
#include <kokkos/base/lock_table.hpp>
#include <kokkos/runtime/hooks.hpp>

#include "runtime/gpu_runtime.hpp"
#include "runtime/host_memory.hpp"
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

BlockCache::Source device_memory() {
  return {[](std::size_t bytes) { return driver::allocate(Memory::device, bytes); },
          [](void* address, std::size_t) { std::ignore = driver::free(Memory::device, address); }};
}

// Small enough that libraries and other processes which share the GPU do not miss it.
std::size_t default_cache_bytes(const GpuLimits& limits) {
  return std::min(limits.memory_bytes / 64, std::size_t{256} << 20);
}

}  // namespace

void driver::check(Status status, const char* call) {
  if (!failed(status)) return;
  if (is_fault(status))
    if (GpuDevice* const device = devices.at(vendor::current_device()))
      device->check_for_fault(status);
  clear_error();
  throw_error("Kokkos: the call %s failed: %s.", call, text_of(status));
}

int visible_gpu_count() {
  int count = 0;
  if (!driver::failed(driver::count_devices(count))) return std::min(count, most_gpus);
  driver::clear_error();
  return 0;
}

const char* why_no_gpu() {
  int count = 0;
  const driver::Status status = driver::count_devices(count);
  driver::clear_error();
  return driver::failed(status) ? driver::text_of(status) : "the driver shows no GPU";
}

GpuDevice::GpuDevice(int number)
    : id(number),
      properties(driver::properties_of(number)),
      facts(driver::facts_of(properties)),
      cache_(device_memory(), chosen_cache_bytes.value_or(default_cache_bytes(facts.limits))) {
  make_current();
  lock_table_ = driver::allocate(Memory::device, gpu_lock_table_bytes);
  if (!lock_table_) throw_error("Kokkos: GPU %d has no free memory.", id);
  driver::queue_fill(nullptr, lock_table_, 0, gpu_lock_table_bytes);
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

void GpuDevice::make_current() const {
  driver::check(driver::select_device(id), "to select a GPU");
}

void GpuDevice::wait() noexcept {
  const std::scoped_lock no_capture(capture_lock);
  wait_by(driver::wait_for_device);
}

void GpuDevice::wait_beside_captures() noexcept { wait_by(driver::wait_beside_captures); }

void GpuDevice::wait_by(driver::Status (*waiting_call)()) noexcept {
  std::vector<Block> idle_afterwards;
  {
    const std::scoped_lock guard(postponed_lock_);
    idle_afterwards.swap(postponed_);
  }
  int current = id;
  check_for_fault(driver::current_device(current));
  if (current != id) check_for_fault(driver::select_device(id));
  check_for_fault(waiting_call());
  for (const Block& block : idle_afterwards) free(block.memory, block.address, block.bytes);
  if (current != id) check_for_fault(driver::select_device(current));
}

void* GpuDevice::allocate(Memory memory, std::size_t bytes) {
  const auto attempt = [&] {
    return memory == Memory::device ? cache_.allocate(bytes) : driver::allocate(memory, bytes);
  };
  make_current();
  if (void* const address = attempt()) return address;
  wait_beside_captures();
  cache_.empty();
  empty_host_cache();
  return attempt();
}

void GpuDevice::free(Memory memory, void* address, std::size_t bytes) noexcept {
  if (memory == Memory::device) return cache_.free(address, bytes);
  check_for_fault(driver::free(memory, address));
}

void GpuDevice::free_later(Memory memory, void* address, std::size_t bytes) {
  const std::scoped_lock guard(postponed_lock_);
  postponed_.push_back({memory, address, bytes});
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
      id, driver::text_of(status), names.empty() ? " none" : names.c_str(),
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
    device->wait();
    device->cache_.empty();
    publish_gpu_lock_table(nullptr);
    device->check_for_fault(driver::free(Memory::device, device->lock_table_));
  }
}

void* gpu_allocate(Memory memory, int device, std::size_t bytes) {
  return GpuDevice::get(device).allocate(memory, bytes);
}

void gpu_free(Memory memory, int device, void* address, std::size_t bytes) noexcept {
  for (GpuDevice* gpu : devices)
    if (gpu) gpu->wait_beside_captures();
  GpuDevice::get(device).free(memory, address, bytes);
}

std::string gpu_memory_summary(int device) {
  const GpuDevice& gpu = GpuDevice::get(device);
  gpu.make_current();
  constexpr double gib = 1 << 30;
  char amounts[80];
  const double total = static_cast<double>(gpu.facts.limits.memory_bytes) / gib;
  if (const std::size_t left = driver::free_device_bytes(); left != driver::unknown_bytes)
    std::snprintf(amounts, sizeof amounts, "%.1f GiB free of %.1f GiB.",
                  static_cast<double>(left) / gib, total);
  else
    std::snprintf(amounts, sizeof amounts, "%.1f GiB in all.", total);
  return "GPU " + std::to_string(device) + " (" + gpu.facts.name + ") has " + amounts;
}

}  // namespace Kokkos::detail

// Chooses among SYCL's devices, and works out their limits.
#include <kokkos/base/error.hpp>

#include "backends/sycl_devices.hpp"

#include <algorithm>
#include <climits>
#include <exception>
#include <iterator>

namespace Kokkos::detail {
namespace {

#ifdef KOKKOS_ARCH_INTEL_GPU
constexpr bool built_for_gpu = true;
#else
constexpr bool built_for_gpu = false;
#endif

// One GPU is listed once by Level Zero and again by OpenCL.
std::vector<sycl::device> chosen_devices() {
  std::vector<sycl::device> devices = sycl::device::get_devices(sycl::info::device_type::gpu);
  if (devices.empty() && !built_for_gpu) devices = sycl::device::get_devices();
  if (devices.empty()) return devices;
  const auto preferred =
      std::ranges::find(devices, sycl::backend::ext_oneapi_level_zero, &sycl::device::get_backend);
  const sycl::platform platform =
      (preferred == devices.end() ? devices.front() : *preferred).get_platform();
  std::erase_if(devices, [&](const sycl::device& one) { return one.get_platform() != platform; });
  return devices;
}

// On Intel's GPUs a compute unit is one vector engine, but a block runs on a whole Xe core.
GpuLimits limits_of(const sycl::device& device) {
  namespace about = sycl::info::device;
  namespace intel = sycl::ext::intel::info::device;
  const auto widest = static_cast<int>(std::ranges::max(device.get_info<about::sub_group_sizes>()));
  const std::size_t local_bytes = device.get_info<about::local_mem_size>();
  GpuLimits limits{.warp_width = std::min(widest, 32),
                   .processors = static_cast<int>(device.get_info<about::max_compute_units>()),
                   .threads_per_processor = 1024,
                   .default_shared_bytes = local_bytes,
                   .most_shared_bytes = local_bytes,
                   .most_grid_threads = INT_MAX,
                   .memory_bytes = device.get_info<about::global_mem_size>()};
  if (device.is_gpu() && device.has(sycl::aspect::ext_intel_gpu_eu_count_per_subslice) &&
      device.has(sycl::aspect::ext_intel_gpu_hw_threads_per_eu)) {
    const auto engines = static_cast<int>(device.get_info<intel::gpu_eu_count_per_subslice>());
    const auto warps = static_cast<int>(device.get_info<intel::gpu_hw_threads_per_eu>());
    limits.processors = (limits.processors + engines - 1) / engines;
    limits.threads_per_processor = engines * warps * widest;
  }
  return limits;
}

void throw_first(const sycl::exception_list& failures) {
  if (failures.size() > 0) std::rethrow_exception(*failures.begin());
}

bool takes_profiling_tags(const sycl::device& device) {
  return device.has(sycl::aspect::ext_oneapi_queue_profiling_tag);
}

}  // namespace

SyclDevice::SyclDevice(const sycl::device& chosen)
    : device(chosen), context(sycl::queue(chosen).get_context()), limits(limits_of(chosen)) {}

// Profiling costs every launch some time, so it is on only where a tag needs it.
sycl::queue SyclDevice::new_queue() {
  namespace property = sycl::property::queue;
  const bool profiles = !takes_profiling_tags(device) && device.has(sycl::aspect::queue_profiling);
  sycl::queue queue(context, device, throw_first,
                    profiles
                        ? sycl::property_list{property::in_order(), property::enable_profiling()}
                        : sycl::property_list{property::in_order()});
  watch(queue);
  return queue;
}

sycl::queue& SyclDevice::own_queue() {
  std::call_once(has_own_queue_, [this] { own_queue_ = new_queue(); });
  return *own_queue_;  // NOLINT(bugprone-unchecked-optional-access): set above
}

void SyclDevice::watch(const sycl::queue& queue) {
  const std::scoped_lock guard(lock_);
  watched_.push_back(queue);
}

void SyclDevice::forget(const sycl::queue& queue) {
  const std::scoped_lock guard(lock_);
  if (const auto found = std::ranges::find(watched_, queue); found != watched_.end())
    watched_.erase(found);
}

void SyclDevice::wait() {
  std::unique_lock guard(lock_);
  std::vector<sycl::queue> queues = watched_;
  guard.unlock();
  for (sycl::queue& queue : queues) queue.wait_and_throw();
}

// Never destroyed, as SYCL's runtime may have shut down by then.
std::deque<SyclDevice>& sycl_devices() {
  static auto* const devices = [] {
    const std::vector<sycl::device> chosen = chosen_devices();
    return new std::deque<SyclDevice>(chosen.begin(), chosen.end());
  }();
  return *devices;
}

int sycl_device_number(const sycl::device& device) {
  const auto found = std::ranges::find(sycl_devices(), device, &SyclDevice::device);
  if (found == sycl_devices().end())
    throw_error(
        "Kokkos::SYCL: the queue is on %s (%s), which is not one of the devices that Kokkos uses. "
        "Choose those with ONEAPI_DEVICE_SELECTOR.",
        device.get_info<sycl::info::device::name>().c_str(),
        device.get_platform().get_info<sycl::info::platform::name>().c_str());
  return static_cast<int>(std::distance(sycl_devices().begin(), found));
}

bool keeps_times(const sycl::queue& queue) {
  return takes_profiling_tags(queue.get_device()) ||
         queue.has_property<sycl::property::queue::enable_profiling>();
}

}  // namespace Kokkos::detail

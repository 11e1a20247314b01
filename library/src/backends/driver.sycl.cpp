// The driver over SYCL. It keeps what SYCL has no notion of: the numbers of the devices, each
// thread's current one, and the queues that make up "all work on a device".
#include "runtime/driver.hpp"

#include <kokkos/base/error.hpp>
#include <kokkos/base/lock_table.hpp>
#include <kokkos/gpu/code_sycl.hpp>

#include "backends/sycl_devices.hpp"

#include <algorithm>
#include <chrono>
#include <climits>
#include <memory>

namespace Kokkos::detail {
namespace {

namespace extension = sycl::ext::oneapi::experimental;

thread_local int current_number = 0;
thread_local std::string latest_failure;

SyclDevice& current() { return sycl_devices().at(current_number); }

// The null stream is a queue that the current device keeps.
sycl::queue& queue_for(vendor::Stream stream) {
  return stream ? vendor::queue_of(stream) : current().own_queue();
}

vendor::Stream stream_holding(const sycl::queue& queue) {
  return reinterpret_cast<vendor::Stream>(new sycl::queue(queue));
}

SyclDevice& owner_of(const sycl::queue& queue) {
  return sycl_devices().at(sycl_device_number(queue.get_device()));
}

void watch_programs(const sycl::queue& queue) {
  if (!queue.is_in_order())
    throw_error(
        "Kokkos::SYCL: the queue is out of order. Create it with sycl::property::queue::in_order.");
  if (queue.get_context() != owner_of(queue).context)
    throw_error(
        "Kokkos::SYCL: the queue has a context of its own, in which no View is valid. Create it "
        "without one, or with Kokkos::SYCL().sycl_queue().get_context().");
  owner_of(queue).watch(queue);
}

template <class Call>
vendor::Status status_of(const Call& call) {
  try {
    call();
    return vendor::Status::success;
  } catch (const sycl::exception& failure) {
    return vendor::refusal(failure);
  }
}

// What fails in a wait is work that was accepted, and went wrong as it ran.
template <class Wait>
vendor::Status status_of_wait(const Wait& wait) {
  return driver::failed(status_of(wait)) ? vendor::Status::fault : vendor::Status::success;
}

template <class Call>
void attempt(const char* purpose, const Call& call) {
  driver::check(status_of(call), purpose);
}

// A CPU device runs a kernel that it cannot vectorise with warps of one lane, and does not say so.
int width_as_run(const gpu::SyclKernel& kernel) {
  sycl::queue& queue = current().own_queue();
  const auto release = [&](int* address) { sycl::free(address, queue); };
  const std::unique_ptr<int, decltype(release)> width(sycl::malloc_host<int>(1, queue), release);
  if (!width) throw sycl::exception(sycl::errc::memory_allocation);
  kernel.report_width(queue, width.get());
  queue.wait_and_throw();
  return *width;
}

// All of a program's files share the one pointer, so it needs one user.
[[maybe_unused]] const GpuLockUser lock_user(static_cast<const void*>(&gpu_locks));

}  // namespace

namespace vendor {

struct Marker {
  using Clock = std::chrono::steady_clock;

  bool is_timed;
  sycl::event event{};
  std::shared_ptr<Clock::time_point> host_time{};  // where the queue keeps no times

  std::uint64_t nanoseconds() const {
    if (host_time) return std::chrono::nanoseconds(host_time->time_since_epoch()).count();
    return event.get_profiling_info<sycl::info::event_profiling::command_end>();
  }
};

Status refusal(const sycl::exception& failure) {
  latest_failure = failure.what();
  return Status::refused;
}

Stream stream_on(const sycl::queue& queue) {
  watch_programs(queue);
  return stream_holding(queue);
}

int current_device() { return current_number; }
bool select_device(int device) { return !driver::failed(driver::select_device(device)); }

// Finalising clears the pointer. That may happen at exit, when no kernel can be launched any more.
bool write_device_pointer(const void* /*symbol*/, void* value) {
  if (!value) return true;
  auto* const table = static_cast<unsigned*>(value);
  return !driver::failed(status_of([=] {
    sycl::queue& queue = current().own_queue();
    extension::single_task(queue, [=] { gpu_locks = table; });
    queue.wait_and_throw();
  }));
}

}  // namespace vendor

namespace driver {

const char* const blocking_launches = "UR_L0_SERIALIZE=2";

bool failed(Status status) { return status != Status::success; }
bool is_fault(Status status) { return status == Status::fault; }
const char* text_of(Status /*status*/) { return latest_failure.c_str(); }
void clear_error() {}  // SYCL keeps none

Status count_devices(int& count) {
  return status_of([&] { count = static_cast<int>(sycl_devices().size()); });
}

Status current_device(int& device) {
  device = current_number;
  return Status::success;
}

Status select_device(int device) {
  return status_of([=] {
    if (device < 0 || device >= std::ssize(sycl_devices()))
      throw sycl::exception(sycl::errc::invalid, "there is no such device");
    current_number = device;
  });
}

Status wait_for_device() {
  return status_of_wait([] { current().wait(); });
}
Status wait_beside_captures() { return wait_for_device(); }

vendor::DeviceProperties properties_of(int device) { return {device}; }

// A copy of pageable memory is queued like any other, and so reads it in place.
DeviceFacts facts_of(const vendor::DeviceProperties& properties) {
  const SyclDevice& device = sycl_devices().at(properties.number);
  return {.name = device.device.get_info<sycl::info::device::name>(),
          .architecture = device.device.get_platform().get_info<sycl::info::platform::name>(),
          .limits = device.limits,
          .fence_reaches_host = false,
          .reads_pageable_memory = true};
}

void* allocate(Memory memory, std::size_t bytes) {
  constexpr std::size_t alignment = 256;
  const auto kind = memory == Memory::pinned    ? sycl::usm::alloc::host
                    : memory == Memory::managed ? sycl::usm::alloc::shared
                                                : sycl::usm::alloc::device;
  void* address = nullptr;
  attempt("to allocate memory", [&] {
    address = sycl::aligned_alloc(alignment, std::max<std::size_t>(bytes, 1), current().device,
                                  current().context, kind);
  });
  return address;
}

Status free(Memory /*memory*/, void* address) {
  return status_of([=] { sycl::free(address, current().context); });
}

std::size_t free_device_bytes() {
  const sycl::device& device = current().device;
  if (!device.has(sycl::aspect::ext_intel_free_memory)) return unknown_bytes;
  return device.get_info<sycl::ext::intel::info::device::free_memory>();
}

// SYCL cannot pin memory that it did not allocate.
bool pin(void* /*address*/, std::size_t /*bytes*/) { return false; }
void unpin(void* /*address*/) {}

bool is_pageable(const void* address) {
  return sycl::get_pointer_type(address, current().context) == sycl::usm::alloc::unknown;
}

// SYCL has no stream 0 that a program's own calls could be on.
Stream create_stream(WithStreamZero /*order*/) {
  Stream stream = nullptr;
  attempt("to create a queue", [&] { stream = stream_holding(current().new_queue()); });
  return stream;
}

void borrow_stream(Stream stream) {
  if (stream) watch_programs(vendor::queue_of(stream));
}

// No later free could wait for the queue's work.
void return_stream(Stream stream) {
  if (!stream) return;
  wait_for_stream(stream);
  owner_of(vendor::queue_of(stream)).forget(vendor::queue_of(stream));
}

void destroy_stream(Stream stream) {
  return_stream(stream);
  delete &vendor::queue_of(stream);
}

Status wait_for_stream(Stream stream) {
  return status_of_wait([=] { queue_for(stream).wait_and_throw(); });
}

int device_of(Stream stream) {
  return stream ? sycl_device_number(vendor::queue_of(stream).get_device()) : current_number;
}

bool differs_by_thread(Stream /*stream*/) { return false; }

void queue_copy(Stream stream, void* to, const void* from, std::size_t bytes) {
  attempt("to queue a copy", [=] { queue_for(stream).memcpy(to, from, bytes); });
}

void queue_fill(Stream stream, void* to, unsigned char value, std::size_t bytes) {
  attempt("to queue a fill", [=] { queue_for(stream).memset(to, value, bytes); });
}

Event create_event() { return new vendor::Marker{.is_timed = false}; }
Event create_timed_event() { return new vendor::Marker{.is_timed = true}; }
void destroy_event(Event event) { delete event; }

void record_event(Event event, Stream stream) {
  attempt("to record an event", [=] {
    sycl::queue& queue = queue_for(stream);
    event->host_time = nullptr;
    if (!event->is_timed) {
      event->event = queue.ext_oneapi_submit_barrier();
    } else if (keeps_times(queue)) {
      event->event = extension::submit_profiling_tag(queue);
    } else {
      const auto time = event->host_time = std::make_shared<vendor::Marker::Clock::time_point>();
      event->event = queue.submit([&](sycl::handler& handler) {
        handler.host_task([time] { *time = vendor::Marker::Clock::now(); });
      });
    }
  });
}

void wait_for_event(Event event) {
  check(status_of_wait([=] { event->event.wait_and_throw(); }), "to wait for an event");
}

void queue_wait(Stream stream, Event event) {
  attempt("to order two queues",
          [=] { queue_for(stream).ext_oneapi_submit_barrier({event->event}); });
}

std::optional<float> milliseconds_between(Event start, Event end) {
  std::optional<float> milliseconds;
  attempt("to read a time", [&] {
    if (end->event.get_info<sycl::info::event::command_execution_status>() ==
        sycl::info::event_command_status::complete)
      milliseconds = static_cast<float>(end->nanoseconds() - start->nanoseconds()) / 1e6F;
  });
  return milliseconds;
}

// This is where the device's compiler runs. SYCL tells neither a kernel's registers nor its own
// local memory, so those are a middling kernel's.
Status ask_about_kernel(const void* kernel, KernelLimits& limits) {
  return status_of([&] {
    namespace about = sycl::info::kernel_device_specific;
    const auto& code = *static_cast<const gpu::SyclKernel*>(kernel);
    const sycl::kernel_id id = code.id();
    const unsigned bound = code.most_threads;
    const sycl::device& device = current().device;
    const sycl::kernel built =
        sycl::get_kernel_bundle<sycl::bundle_state::executable>(current().context, {device}, {id})
            .get_kernel(id);
    const std::size_t most_threads = std::min<std::size_t>(
        built.get_info<about::work_group_size>(device), bound > 0 ? std::min(bound, 1024U) : 1024);
    limits = {.most_threads = static_cast<int>(most_threads),
              .registers = 48,
              .static_shared_bytes = 4 << 10,
              .warp_width = device.is_gpu() ? static_cast<int>(
                                                  built.get_info<about::max_sub_group_size>(device))
                                            : width_as_run(code)};
  });
}

int blocks_per_processor(const void* /*kernel*/, int threads, std::size_t shared_bytes) {
  const GpuLimits& limits = current().limits;
  return static_cast<int>(std::min<std::size_t>(limits.threads_per_processor / threads,
                                                limits.most_shared_bytes / (shared_bytes + 1)));
}

// Every kernel may use all of the local memory without asking.
void allow_shared_bytes(const void* /*kernel*/, std::size_t /*bytes*/) {}

std::optional<std::uint64_t> capture_of(Stream stream) {
  if (queue_for(stream).ext_oneapi_get_state() == extension::queue_state::recording)
    throw_error(
        "Kokkos::SYCL: its work cannot be recorded in a SYCL graph. Use "
        "Kokkos::Experimental::Graph.");
  return std::nullopt;
}

bool call_when_graph_is_gone(Stream /*stream*/, void (* /*done*/)(void*), void* /*context*/) {
  return false;
}

}  // namespace driver
}  // namespace Kokkos::detail

// GPU instances, and the byte operations that are queued on them.
#include "runtime/gpu_instance.hpp"

#include <kokkos/base/error.hpp>
#include <kokkos/runtime/space_traits.hpp>

#include "runtime/gpu_runtime.hpp"
#include "runtime/pin_ledger.hpp"

#include <algorithm>
#include <cstring>
#include <ostream>

namespace Kokkos::detail {
namespace {

bool tuning_is_on = true;

GpuInstance* instance_on_new_stream(GpuDevice& gpu) {
  gpu.make_current();
  return new GpuInstance(gpu, driver::create_stream(driver::WithStreamZero::ordered), true);
}

GpuInstance& gpu_instance(InstanceRef where) { return static_cast<GpuInstance&>(resolve(where)); }

}  // namespace

bool launches_adapt() { return tuning_is_on; }

GpuInstance::GpuInstance(GpuDevice& on, vendor::Stream queue, bool owns_stream)
    : Instance(DefaultExecutionSpace::backend, on.id),
      gpu(on),
      stream(queue),
      mailbox(on, Memory::pinned),
      owns_stream_(owns_stream),
      staged_copy_(on) {
  if (!owns_stream_) driver::borrow_stream(stream);
}

GpuInstance::~GpuInstance() {
  if (!running()) return;
  if (owns_stream_)
    driver::destroy_stream(stream);
  else
    driver::return_stream(stream);
}

GpuInstance& GpuInstance::activate(InstanceRef where) {
  GpuInstance& instance = gpu_instance(where);
  instance.gpu.make_current();
  return instance;
}

Capture* GpuInstance::capture() { return captures_.current(gpu, stream, serves_graph); }

GpuWorkspace& GpuInstance::workspace() {
  if (Capture* const captured = capture()) return captured->workspace;
  const auto user =
      driver::differs_by_thread(stream) ? std::this_thread::get_id() : std::thread::id();
  return workspaces_.try_emplace(user, gpu, GpuBuffer::Outgrown::freed).first->second;
}

void GpuInstance::keep_for_queued_work(const Tracker& allocation) {
  if (Capture* const captured = capture()) captured->allocations.push_back(allocation);
}

void GpuInstance::require_running_stream() {
  if (driver::capture_of(stream))
    throw_error(
        "Kokkos: a captured function cannot wait for the GPU. Leave out its fences, and reduce "
        "into Views that the GPU can access.");
}

void GpuInstance::wait() {
  if (!stream) gpu.make_current();  // the null stream is the current GPU's
  require_running_stream();
  const driver::Status status = driver::wait_for_stream(stream);
  if (driver::is_fault(status)) gpu.check_for_fault(status);
  driver::check(status, "to wait for a stream");
}

void GpuInstance::copy_bytes(void* to, const void* from, std::size_t bytes) {
  gpu.make_current();
  if (driver::capture_of(stream)) return driver::queue_copy(stream, to, from, bytes);

  // The driver may return before it has copied such memory. The program takes it for pageable, and
  // so may use it again as soon as we return.
  const bool in_place =
      pin_ledger().note_copy(from, bytes) || pin_ledger().note_copy(to, bytes) ||
      (gpu.facts.reads_pageable_memory && (driver::is_pageable(from) || driver::is_pageable(to)));
  if (!in_place &&
      staged_copy_.run(stream, static_cast<char*>(to), static_cast<const char*>(from), bytes))
    return;
  driver::queue_copy(stream, to, from, bytes);
  if (in_place) wait();
}

void GpuInstance::send(void* to, const void* from, std::size_t bytes) {
  if (Capture* const captured = capture()) {
    char* const copy = captured->host_copies.emplace_front(gpu, Memory::pinned).at_least(bytes);
    return copy_bytes(to, std::memcpy(copy, from, bytes), bytes);
  }
  copy_bytes(to, from, bytes);
  if (!driver::is_pageable(from)) wait();
}

void GpuInstance::set_bytes(void* to, unsigned char value, std::size_t bytes) {
  gpu.make_current();
  driver::queue_fill(stream, to, value, bytes);
}

int GpuInstance::concurrency() const {
  return gpu.facts.limits.processors * gpu.facts.limits.threads_per_processor;
}

void GpuInstance::describe(std::ostream& out, bool verbose) const {
  const GpuLimits& limits = gpu.facts.limits;
  out << name_of(backend) << ": GPU " << device << ", " << gpu.facts.name << " ("
      << gpu.facts.architecture << "), " << (limits.memory_bytes >> 20) << " MiB\n";
  if (verbose)
    out << "  " << limits.processors << " multiprocessors, warps of " << limits.warp_width
        << " lanes, up to " << (limits.most_shared_bytes >> 10)
        << " KiB of shared memory for a team\n";
}

// The GPU shares itself out among streams as their work arrives.
Tracker GpuInstance::part(int /*concurrency*/) const { return enrol(instance_on_new_stream(gpu)); }

Instance* start_gpu(const BackendSettings& settings) {
  GpuDevice::configure(settings.device_cache_bytes);
  tuning_is_on = settings.tuning;
  start_pinning(settings);
  return instance_on_new_stream(GpuDevice::get(settings.device));
}

Tracker make_gpu_instance(vendor::Stream stream, bool adopt) {
  require_running("create an instance");
  return enrol(new GpuInstance(GpuDevice::get(driver::device_of(stream)), stream, adopt));
}

vendor::Stream stream_of(InstanceRef where) { return gpu_instance(where).stream; }

const vendor::DeviceProperties& properties_of(InstanceRef where) {
  return gpu_instance(where).gpu.properties;
}

void gpu_send(InstanceRef where, void* to, const void* from, std::size_t bytes) {
  gpu_instance(where).send(to, from, bytes);
}

}  // namespace Kokkos::detail

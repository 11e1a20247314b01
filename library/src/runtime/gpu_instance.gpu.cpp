// GPU instances, and the byte operations that are queued on them.
#include "runtime/gpu_instance.hpp"

#include <kokkos/base/error.hpp>
#include <kokkos/runtime/spaces_gpu.hpp>

#include "runtime/gpu_runtime.hpp"
#include "runtime/pin_ledger.hpp"

#include <algorithm>
#include <cstring>
#include <ostream>

namespace Kokkos::detail {
namespace {

// A blocking stream is ordered with stream 0, where programs put plain copies and library calls.
GpuInstance* instance_on_new_stream(GpuDevice& gpu) {
  gpu.make_current();
  vendor::Stream stream = nullptr;
  KOKKOSCTL_CALL(StreamCreate, &stream);
  return new GpuInstance(gpu, stream, true);
}

GpuInstance& gpu_instance(InstanceRef where) { return static_cast<GpuInstance&>(resolve(where)); }

}  // namespace

GpuBuffer::~GpuBuffer() {
  if (running()) release();
}

void GpuBuffer::release() {
  if (data_) gpu_free(memory_, device_, data_, bytes_);
  data_ = nullptr;
  bytes_ = 0;
}

char* GpuBuffer::at_least(std::size_t bytes) {
  if (bytes <= bytes_) return data_;
  constexpr std::size_t least = 4096;
  const std::size_t grown = std::max({bytes, bytes_ + bytes_ / 2, least});
  release();
  data_ = static_cast<char*>(gpu_allocate(memory_, device_, grown));
  if (!data_)
    throw Experimental::RawMemoryAllocationFailure(
        "Kokkos: cannot allocate " + std::to_string(grown) +
        " bytes for a kernel's scratch and partial results. " + gpu_memory_summary(device_));
  bytes_ = grown;
  return data_;
}

GpuInstance::GpuInstance(GpuDevice& on, vendor::Stream queue, bool owns_stream)
    : Instance(Backend::gpu, on.id),
      gpu(on),
      stream(queue),
      staged_copy(on.id),
      partials(Memory::device, on.id),
      scratch(Memory::device, on.id),
      staged(Memory::device, on.id),
      mailbox(Memory::pinned, on.id),
      ticket(Memory::device, on.id),
      owns_stream_(owns_stream) {}

GpuInstance::~GpuInstance() {
  if (owns_stream_ && running()) driver::destroy_stream(stream);
}

GpuInstance& GpuInstance::activate(InstanceRef where) {
  GpuInstance& instance = gpu_instance(where);
  instance.gpu.make_current();
  return instance;
}

GpuInstance& GpuInstance::for_next_kernel() {
  if (!recording) return *this;
  GpuInstance& own = *recorded_.emplace_back(std::make_unique<GpuInstance>(gpu, stream, false));
  own.recording = true;
  return own;
}

const void* GpuInstance::lasting(const void* address, std::size_t bytes) {
  if (!recording) return address;
  return std::memcpy(copies_.emplace_front(Memory::pinned, device).at_least(bytes), address, bytes);
}

void GpuInstance::wait() {
  if (recording)
    throw_error(
        "Kokkos::Graph: a captured function cannot wait for the GPU. Leave out its fences, and "
        "reduce into Views that the GPU can access.");
  if (!stream) gpu.make_current();  // the null stream is the current GPU's
  gpu.check_for_fault(KOKKOSCTL_API(StreamSynchronize)(stream));
}

void GpuInstance::queue_copy(void* to, const void* from, std::size_t bytes) const {
  KOKKOSCTL_CALL(MemcpyAsync, to, from, bytes, KOKKOSCTL_API(MemcpyDefault), stream);
}

int GpuInstance::concurrency() const {
  return gpu.properties.multiProcessorCount * gpu.properties.maxThreadsPerMultiProcessor;
}

void GpuInstance::describe(std::ostream& out, bool verbose) const {
  const vendor::DeviceProperties& card = gpu.properties;
  out << name_of(backend) << ": GPU " << device << ", " << card.name << " ("
      << gpu.limits.architecture << "), " << (card.totalGlobalMem >> 20) << " MiB\n";
  if (verbose)
    out << "  " << card.multiProcessorCount << " multiprocessors, warps of " << card.warpSize
        << " lanes, up to " << (gpu.limits.most_shared_bytes >> 10)
        << " KiB of shared memory for a team\n";
}

// The GPU shares itself out among streams as their work arrives.
Tracker GpuInstance::part(int /*concurrency*/) const { return enrol(instance_on_new_stream(gpu)); }

Instance* start_gpu(const BackendSettings& settings) {
  GpuDevice::configure(settings.device_cache_bytes);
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

void gpu_copy(InstanceRef where, void* to, const void* from, std::size_t bytes) {
  GpuInstance& instance = GpuInstance::activate(where);
  const auto pinned_by_us = [&](const void* address) {
    return !instance.recording && pin_ledger().note_copy(address, bytes);
  };
  // A GPU that shares the host's page tables needs no staging, so its driver may return at once.
  const auto read_in_place = [&] {
    return instance.gpu.properties.pageableMemoryAccessUsesHostPageTables != 0 &&
           !instance.recording && (driver::is_pageable(from) || driver::is_pageable(to));
  };
  if (pinned_by_us(from) || pinned_by_us(to) || read_in_place()) {
    // The program takes this for pageable memory, which it may use again as soon as we return.
    instance.queue_copy(to, from, bytes);
    instance.wait();
  } else if (!instance.staged_copy.copy(instance, static_cast<char*>(to),
                                        static_cast<const char*>(from), bytes)) {
    instance.queue_copy(to, from, bytes);
  }
}

// gpu_copy has read pageable memory by the time that it returns, but not pinned memory.
void gpu_send(InstanceRef where, void* to, const void* from, std::size_t bytes) {
  GpuInstance& instance = gpu_instance(where);
  gpu_copy(where, to, instance.lasting(from, bytes), bytes);
  if (!instance.recording && !driver::is_pageable(from)) instance.wait();
}

void gpu_set(InstanceRef where, void* to, unsigned char value, std::size_t bytes) {
  KOKKOSCTL_CALL(MemsetAsync, to, value, bytes, GpuInstance::activate(where).stream);
}

}  // namespace Kokkos::detail

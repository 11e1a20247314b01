// The driver over the HIP runtime.
#include "runtime/driver.hpp"

#include <kokkos/base/error.hpp>
#include <kokkos/gpu/launch.hpp>

#include <tuple>

namespace Kokkos::detail {

vendor::Status gpu::launch_symbol(const void* symbol, const Grid& grid,
                                  const void* const* parameters, vendor::Stream stream) {
  return hipLaunchKernel(symbol, dim3(static_cast<unsigned>(grid.blocks)),
                         dim3(grid.width, grid.height), const_cast<void**>(parameters),
                         grid.shared_bytes, stream);
}

namespace driver {
namespace {

// By default a capture on any thread forbids allocating and freeing. This lifts that for one
// thread.
class BesideCaptures {
 public:
  BesideCaptures() { std::ignore = hipThreadExchangeStreamCaptureMode(&mode_); }
  ~BesideCaptures() { std::ignore = hipThreadExchangeStreamCaptureMode(&mode_); }
  BesideCaptures(const BesideCaptures&) = delete;
  BesideCaptures& operator=(const BesideCaptures&) = delete;

 private:
  hipStreamCaptureMode mode_ = hipStreamCaptureModeRelaxed;
};

// An MI300X would run an MI300A's kernels, but the host cannot work in its memory. Runtimes before
// 6.2 call no GPU integrated.
void require_one_memory(const vendor::DeviceProperties& properties) {
  int version = 0;
  check(hipRuntimeGetVersion(&version), "hipRuntimeGetVersion");
  if (version >= 6'02'00000 && properties.integrated == 0)
    throw_error(
        "this build is for the MI300A, whose memory the host shares, but %s has memory of "
        "its own. Build for that GPU: an MI300X is Kokkos_ARCH_AMD_GFX942.",
        properties.name);
}

}  // namespace

const char* const blocking_launches = "HIP_LAUNCH_BLOCKING=1";

bool failed(Status status) { return status != hipSuccess && status != hipErrorDeinitialized; }

bool is_fault(Status status) {
  return status == hipErrorAssert || status == hipErrorECCNotCorrectable ||
         status == hipErrorIllegalAddress || status == hipErrorLaunchFailure ||
         status == hipErrorLaunchTimeOut;
}

const char* text_of(Status status) { return hipGetErrorString(status); }
void clear_error() { std::ignore = hipGetLastError(); }

Status count_devices(int& count) { return hipGetDeviceCount(&count); }
Status current_device(int& device) { return hipGetDevice(&device); }
Status select_device(int device) { return hipSetDevice(device); }
Status wait_for_device() { return hipDeviceSynchronize(); }

// In ROCm 6.2, hipDeviceSynchronize fails during any capture, whatever its mode, and ruins it.
// hipFree waits for the same streams and obeys the mode.
Status wait_beside_captures() {
  const BesideCaptures allowed;
  void* byte = nullptr;
  if (hipMalloc(&byte, 1) == hipSuccess) return hipFree(byte);
  clear_error();
  return wait_for_device();
}

vendor::DeviceProperties properties_of(int device) {
  vendor::DeviceProperties properties{};
  check(hipGetDeviceProperties(&properties, device), "hipGetDeviceProperties");
  if (one_memory) require_one_memory(properties);
  return properties;
}

// The hardware counts a grid's threads, not its blocks, in 32 bits. Device memory is
// coarse-grained: a copy engine or a network card is sure to see a kernel's stores only after a
// synchronisation.
DeviceFacts facts_of(const vendor::DeviceProperties& properties) {
  return {.name = properties.name,
          .architecture = properties.gcnArchName,
          .limits = {properties.warpSize, properties.multiProcessorCount,
                     properties.maxThreadsPerMultiProcessor, properties.sharedMemPerBlock,
                     properties.sharedMemPerBlock, UINT32_MAX, properties.totalGlobalMem},
          .fence_reaches_host = false,
          .reads_pageable_memory = properties.pageableMemoryAccessUsesHostPageTables != 0};
}

// Programs use pinned memory on both sides while a kernel runs. Unless asked for, coherence is left
// to the environment's HIP_HOST_COHERENT.
// The size is the only argument that the driver could find invalid.
void* allocate(Memory memory, std::size_t bytes) {
  const BesideCaptures allowed;
  void* address = nullptr;
  const Status status =
      memory == Memory::pinned
          ? hipHostMalloc(&address, bytes, hipHostMallocPortable | hipHostMallocCoherent)
      : memory == Memory::managed ? hipMallocManaged(&address, bytes)
                                  : hipMalloc(&address, bytes);
  if (status == hipSuccess) return address;
  if (status != hipErrorOutOfMemory && status != hipErrorInvalidValue) check(status, "hipMalloc");
  clear_error();
  return nullptr;
}

Status free(Memory memory, void* address) {
  const BesideCaptures allowed;
  return memory == Memory::pinned ? hipHostFree(address) : hipFree(address);
}

std::size_t free_device_bytes() {
  std::size_t bytes = 0;
  std::size_t total = 0;
  check(hipMemGetInfo(&bytes, &total), "hipMemGetInfo");
  return bytes;
}

bool pin(void* address, std::size_t bytes) {
  if (hipHostRegister(address, bytes, hipHostRegisterPortable) == hipSuccess) return true;
  clear_error();
  return false;
}

void unpin(void* address) {
  if (hipHostUnregister(address) != hipSuccess) clear_error();
}

// For such memory, runtimes before ROCm 6 fail and later ones name no address.
bool is_pageable(const void* address) {
  hipPointerAttribute_t attributes{};
  if (hipPointerGetAttributes(&attributes, address) == hipSuccess) return !attributes.devicePointer;
  clear_error();
  return true;
}

Stream create_stream(WithStreamZero order) {
  Stream stream = nullptr;
  const unsigned flags = order == WithStreamZero::ordered ? hipStreamDefault : hipStreamNonBlocking;
  check(hipStreamCreateWithFlags(&stream, flags), "hipStreamCreate");
  return stream;
}

// HIP does not promise to finish the work of a stream that is destroyed.
void borrow_stream(Stream /*stream*/) {}
void return_stream(Stream /*stream*/) {}

void destroy_stream(Stream stream) {
  std::ignore = hipStreamSynchronize(stream);
  std::ignore = hipStreamDestroy(stream);
}

Status wait_for_stream(Stream stream) { return hipStreamSynchronize(stream); }

int device_of(Stream stream) {
  int device = 0;
  check(current_device(device), "hipGetDevice");
  return !stream || stream == hipStreamPerThread ? device : hipGetStreamDeviceId(stream);
}

bool differs_by_thread(Stream stream) { return stream == hipStreamPerThread; }

void queue_copy(Stream stream, void* to, const void* from, std::size_t bytes) {
  check(hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream), "hipMemcpyAsync");
}

void queue_fill(Stream stream, void* to, unsigned char value, std::size_t bytes) {
  check(hipMemsetAsync(to, value, bytes, stream), "hipMemsetAsync");
}

Event create_event() {
  Event event = nullptr;
  check(hipEventCreateWithFlags(&event, hipEventDisableTiming), "hipEventCreate");
  return event;
}

void destroy_event(Event event) { std::ignore = hipEventDestroy(event); }
void record_event(Event event, Stream stream) {
  check(hipEventRecord(event, stream), "hipEventRecord");
}
void wait_for_event(Event event) { check(hipEventSynchronize(event), "hipEventSynchronize"); }
void queue_wait(Stream stream, Event event) {
  check(hipStreamWaitEvent(stream, event, 0), "hipStreamWaitEvent");
}

Event create_timed_event() {
  Event event = nullptr;
  check(hipEventCreate(&event), "hipEventCreate");
  return event;
}

std::optional<float> milliseconds_between(Event start, Event end) {
  const BesideCaptures allowed;
  const Status reached = hipEventQuery(end);
  if (reached == hipErrorNotReady) {
    clear_error();
    return std::nullopt;
  }
  check(reached, "hipEventQuery");
  float milliseconds = 0;
  check(hipEventElapsedTime(&milliseconds, start, end), "hipEventElapsedTime");
  return milliseconds;
}

Status ask_about_kernel(const void* kernel, KernelLimits& limits) {
  hipFuncAttributes attributes{};
  const Status status = hipFuncGetAttributes(&attributes, kernel);
  limits = {attributes.maxThreadsPerBlock, attributes.numRegs, attributes.sharedSizeBytes};
  return status;
}

int blocks_per_processor(const void* kernel, int threads, std::size_t shared_bytes) {
  int blocks = 0;
  check(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared_bytes),
        "hipOccupancyMaxActiveBlocksPerMultiprocessor");
  return blocks;
}

// Every kernel may use all of the shared memory without asking.
void allow_shared_bytes(const void* /*kernel*/, std::size_t /*bytes*/) {}

// The relaxed mode restricts no other call, of this thread or of another.
void begin_capture(Stream stream) {
  check(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed), "hipStreamBeginCapture");
}
Status end_capture(Stream stream, Graph& captured) {
  return hipStreamEndCapture(stream, &captured);
}

std::optional<std::uint64_t> capture_of(Stream stream) {
  if (!stream) return {};  // it cannot be captured, and HIP refuses the question
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  unsigned long long number = 0;
  check(hipStreamGetCaptureInfo(stream, &status, &number), "hipStreamGetCaptureInfo");
  return status == hipStreamCaptureStatusActive ? std::optional(number) : std::nullopt;
}

// The oldest supported runtime has no user objects, which would tell.
bool call_when_graph_is_gone(Stream /*stream*/, void (* /*done*/)(void*), void* /*context*/) {
  return false;
}

Graph create_graph() {
  Graph graph = nullptr;
  check(hipGraphCreate(&graph, 0), "hipGraphCreate");
  return graph;
}

void destroy_graph(Graph graph) { std::ignore = hipGraphDestroy(graph); }

std::size_t count_nodes(Graph graph) {
  std::size_t count = 0;
  check(hipGraphGetNodes(graph, nullptr, &count), "hipGraphGetNodes");
  return count;
}

GraphNode add_empty_node(Graph graph, GraphNodes after) {
  GraphNode node = nullptr;
  check(hipGraphAddEmptyNode(&node, graph, after.data(), after.size()), "hipGraphAddEmptyNode");
  return node;
}

GraphNode add_host_node(Graph graph, GraphNodes after, void (*function)(void*), void* context) {
  const hipHostNodeParams call{function, context};
  GraphNode node = nullptr;
  check(hipGraphAddHostNode(&node, graph, after.data(), after.size(), &call),
        "hipGraphAddHostNode");
  return node;
}

GraphNode add_child_node(Graph graph, GraphNodes after, Graph child) {
  GraphNode node = nullptr;
  check(hipGraphAddChildGraphNode(&node, graph, after.data(), after.size(), child),
        "hipGraphAddChildGraphNode");
  return node;
}

GraphNode add_kernel_node(Graph graph, GraphNodes after, Graph from) {
  GraphNode node = nullptr;
  std::size_t count = 1;
  check(hipGraphGetNodes(from, &node, &count), "hipGraphGetNodes");
  hipKernelNodeParams kernel{};
  if (hipGraphKernelNodeGetParams(node, &kernel) != hipSuccess) {
    clear_error();
    return nullptr;
  }
  check(hipGraphAddKernelNode(&node, graph, after.data(), after.size(), &kernel),
        "hipGraphAddKernelNode");
  return node;
}

ExecutableGraph instantiate(Graph graph) {
  ExecutableGraph executable = nullptr;
  check(hipGraphInstantiateWithFlags(&executable, graph, 0), "hipGraphInstantiate");
  return executable;
}

void destroy_executable(ExecutableGraph graph) { std::ignore = hipGraphExecDestroy(graph); }
void launch_graph(ExecutableGraph graph, Stream stream) {
  check(hipGraphLaunch(graph, stream), "hipGraphLaunch");
}

}  // namespace driver
}  // namespace Kokkos::detail

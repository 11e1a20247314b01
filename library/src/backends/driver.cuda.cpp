// The driver over the CUDA runtime.
#include "runtime/driver.hpp"

#include <kokkos/base/error.hpp>
#include <kokkos/gpu/launch.hpp>

#include <dlfcn.h>

namespace Kokkos::detail {

vendor::Status gpu::launch_symbol(const void* symbol, const Grid& grid,
                                  const void* const* parameters, vendor::Stream stream) {
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const dim3 blocks(static_cast<unsigned>(grid.blocks));
  const dim3 threads(grid.width, grid.height);
  const unsigned attributes = grid.starts_early ? 1 : 0;
  const cudaLaunchConfig_t launch{blocks, threads, grid.shared_bytes, stream, &early, attributes};
  return cudaLaunchKernelExC(&launch, symbol, const_cast<void**>(parameters));
}

namespace driver {
namespace {

// By default a capture on any thread forbids allocating and freeing. This lifts that for one
// thread.
class BesideCaptures {
 public:
  BesideCaptures() { cudaThreadExchangeStreamCaptureMode(&mode_); }
  ~BesideCaptures() { cudaThreadExchangeStreamCaptureMode(&mode_); }
  BesideCaptures(const BesideCaptures&) = delete;
  BesideCaptures& operator=(const BesideCaptures&) = delete;

 private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

// Calls a function of the driver's own library, which the runtime has loaded. Linking to it would
// keep a program from starting, and so from explaining itself, on a machine with no GPU.
template <class... Arguments>
void call_libcuda(const char* name, Arguments... arguments) {
  static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
  auto* const function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
  if (!function) throw_error("Kokkos: the CUDA driver has no %s.", name);
  if (const int result = function(arguments...); result != 0)
    throw_error("Kokkos: the call %s failed with CUDA driver error %d.", name, result);
}

}  // namespace

const char* const blocking_launches = "CUDA_LAUNCH_BLOCKING=1";

bool failed(Status status) { return status != cudaSuccess && status != cudaErrorCudartUnloading; }

bool is_fault(Status status) {
  switch (status) {
    case cudaErrorAssert:
    case cudaErrorECCUncorrectable:
    case cudaErrorHardwareStackError:
    case cudaErrorIllegalAddress:
    case cudaErrorIllegalInstruction:
    case cudaErrorInvalidAddressSpace:
    case cudaErrorInvalidPc:
    case cudaErrorLaunchFailure:
    case cudaErrorLaunchTimeout:
    case cudaErrorMisalignedAddress: return true;
    default: return false;
  }
}

const char* text_of(Status status) { return cudaGetErrorString(status); }
void clear_error() { cudaGetLastError(); }

Status count_devices(int& count) { return cudaGetDeviceCount(&count); }
Status current_device(int& device) { return cudaGetDevice(&device); }
Status select_device(int device) { return cudaSetDevice(device); }
Status wait_for_device() { return cudaDeviceSynchronize(); }

// cudaDeviceSynchronize ruins every capture on the device, whatever its mode. cudaFree waits for
// the same work and ruins none, so this frees a byte.
Status wait_beside_captures() {
  const BesideCaptures allowed;
  void* byte = nullptr;
  if (cudaMalloc(&byte, 1) == cudaSuccess) return cudaFree(byte);
  clear_error();
  return wait_for_device();
}

vendor::DeviceProperties properties_of(int device) {
  vendor::DeviceProperties properties{};
  check(cudaGetDeviceProperties(&properties, device), "cudaGetDeviceProperties");
  return properties;
}

// Without concurrent access, the host may not touch managed memory while any kernel runs.
DeviceFacts facts_of(const vendor::DeviceProperties& properties) {
  return {.name = properties.name,
          .architecture = "sm_" + std::to_string(properties.major * 10 + properties.minor),
          .limits = {properties.warpSize, properties.multiProcessorCount,
                     properties.maxThreadsPerMultiProcessor, properties.sharedMemPerBlock,
                     properties.sharedMemPerBlockOptin, UINT64_MAX, properties.totalGlobalMem},
          .fence_reaches_host = properties.concurrentManagedAccess != 0,
          .reads_pageable_memory = properties.pageableMemoryAccessUsesHostPageTables != 0};
}

// The size is the only argument that the driver could find invalid.
void* allocate(Memory memory, std::size_t bytes) {
  const BesideCaptures allowed;
  void* address = nullptr;
  const Status status = memory == Memory::pinned
                            ? cudaHostAlloc(&address, bytes, cudaHostAllocPortable)
                        : memory == Memory::managed ? cudaMallocManaged(&address, bytes)
                                                    : cudaMalloc(&address, bytes);
  if (status == cudaSuccess) return address;
  if (status != cudaErrorMemoryAllocation && status != cudaErrorInvalidValue)
    check(status, "cudaMalloc");
  clear_error();
  return nullptr;
}

Status free(Memory memory, void* address) {
  const BesideCaptures allowed;
  return memory == Memory::pinned ? cudaFreeHost(address) : cudaFree(address);
}

std::size_t free_device_bytes() {
  std::size_t bytes = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&bytes, &total), "cudaMemGetInfo");
  return bytes;
}

bool pin(void* address, std::size_t bytes) {
  if (cudaHostRegister(address, bytes, cudaHostRegisterPortable) == cudaSuccess) return true;
  clear_error();
  return false;
}

void unpin(void* address) {
  if (cudaHostUnregister(address) != cudaSuccess) clear_error();
}

bool is_pageable(const void* address) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, address), "cudaPointerGetAttributes");
  return attributes.type == cudaMemoryTypeUnregistered;
}

Stream create_stream(WithStreamZero order) {
  Stream stream = nullptr;
  const unsigned flags =
      order == WithStreamZero::ordered ? cudaStreamDefault : cudaStreamNonBlocking;
  check(cudaStreamCreateWithFlags(&stream, flags), "cudaStreamCreate");
  return stream;
}

void borrow_stream(Stream /*stream*/) {}
void return_stream(Stream /*stream*/) {}

void destroy_stream(Stream stream) { cudaStreamDestroy(stream); }
Status wait_for_stream(Stream stream) { return cudaStreamSynchronize(stream); }

// cudaStreamGetDevice needs both a toolkit and a driver of 12.8. These calls are in every driver.
int device_of(Stream stream) {
  int device = 0;
  check(current_device(device), "cudaGetDevice");
  if (!stream || stream == cudaStreamLegacy || stream == cudaStreamPerThread) return device;
  void* context = nullptr;
  call_libcuda("cuStreamGetCtx", stream, &context);
  call_libcuda("cuCtxPushCurrent_v2", context);
  call_libcuda("cuCtxGetDevice", &device);
  call_libcuda("cuCtxPopCurrent_v2", &context);
  return device;
}

bool differs_by_thread(Stream stream) { return stream == cudaStreamPerThread; }

void queue_copy(Stream stream, void* to, const void* from, std::size_t bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "cudaMemcpyAsync");
}

void queue_fill(Stream stream, void* to, unsigned char value, std::size_t bytes) {
  check(cudaMemsetAsync(to, value, bytes, stream), "cudaMemsetAsync");
}

Event create_event() {
  Event event = nullptr;
  check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "cudaEventCreate");
  return event;
}

void destroy_event(Event event) { cudaEventDestroy(event); }
void record_event(Event event, Stream stream) {
  check(cudaEventRecord(event, stream), "cudaEventRecord");
}
void wait_for_event(Event event) { check(cudaEventSynchronize(event), "cudaEventSynchronize"); }
void queue_wait(Stream stream, Event event) {
  check(cudaStreamWaitEvent(stream, event, 0), "cudaStreamWaitEvent");
}

Event create_timed_event() {
  Event event = nullptr;
  check(cudaEventCreate(&event), "cudaEventCreate");
  return event;
}

std::optional<float> milliseconds_between(Event start, Event end) {
  const BesideCaptures allowed;
  const Status reached = cudaEventQuery(end);
  if (reached == cudaErrorNotReady) return std::nullopt;
  check(reached, "cudaEventQuery");
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, start, end), "cudaEventElapsedTime");
  return milliseconds;
}

// Code for an older architecture has no vendor::await_earlier_kernel, whichever card runs it.
Status ask_about_kernel(const void* kernel, KernelLimits& limits) {
  cudaFuncAttributes attributes{};
  const Status status = cudaFuncGetAttributes(&attributes, kernel);
  limits = {attributes.maxThreadsPerBlock, attributes.numRegs, attributes.sharedSizeBytes,
            attributes.ptxVersion >= 90};
  return status;
}

int blocks_per_processor(const void* kernel, int threads, std::size_t shared_bytes) {
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared_bytes),
        "cudaOccupancyMaxActiveBlocksPerMultiprocessor");
  return blocks;
}

void allow_shared_bytes(const void* kernel, std::size_t bytes) {
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             static_cast<int>(bytes)),
        "cudaFuncSetAttribute");
}

// The relaxed mode restricts no other call, of this thread or of another.
void begin_capture(Stream stream) {
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed), "cudaStreamBeginCapture");
}
Status end_capture(Stream stream, Graph& captured) {
  return cudaStreamEndCapture(stream, &captured);
}

std::optional<std::uint64_t> capture_of(Stream stream) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  unsigned long long number = 0;
  check(cudaStreamGetCaptureInfo(stream, &status, &number), "cudaStreamGetCaptureInfo");
  return status == cudaStreamCaptureStatusActive ? std::optional(number) : std::nullopt;
}

bool call_when_graph_is_gone(Stream stream, void (*done)(void*), void* context) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  Graph graph = nullptr;
  cudaUserObject_t object = nullptr;
  check(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph), "cudaStreamGetCaptureInfo");
  check(cudaUserObjectCreate(&object, context, done, 1, cudaUserObjectNoDestructorSync),
        "cudaUserObjectCreate");
  check(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove),
        "cudaGraphRetainUserObject");
  return true;
}

Graph create_graph() {
  Graph graph = nullptr;
  check(cudaGraphCreate(&graph, 0), "cudaGraphCreate");
  return graph;
}

void destroy_graph(Graph graph) { cudaGraphDestroy(graph); }

std::size_t count_nodes(Graph graph) {
  std::size_t count = 0;
  check(cudaGraphGetNodes(graph, nullptr, &count), "cudaGraphGetNodes");
  return count;
}

GraphNode add_empty_node(Graph graph, GraphNodes after) {
  GraphNode node = nullptr;
  check(cudaGraphAddEmptyNode(&node, graph, after.data(), after.size()), "cudaGraphAddEmptyNode");
  return node;
}

GraphNode add_host_node(Graph graph, GraphNodes after, void (*function)(void*), void* context) {
  const cudaHostNodeParams call{function, context};
  GraphNode node = nullptr;
  check(cudaGraphAddHostNode(&node, graph, after.data(), after.size(), &call),
        "cudaGraphAddHostNode");
  return node;
}

GraphNode add_child_node(Graph graph, GraphNodes after, Graph child) {
  GraphNode node = nullptr;
  check(cudaGraphAddChildGraphNode(&node, graph, after.data(), after.size(), child),
        "cudaGraphAddChildGraphNode");
  return node;
}

GraphNode add_kernel_node(Graph graph, GraphNodes after, Graph from) {
  GraphNode node = nullptr;
  std::size_t count = 1;
  check(cudaGraphGetNodes(from, &node, &count), "cudaGraphGetNodes");
  cudaKernelNodeParams kernel{};
  if (cudaGraphKernelNodeGetParams(node, &kernel) != cudaSuccess) {
    clear_error();
    return nullptr;
  }
  check(cudaGraphAddKernelNode(&node, graph, after.data(), after.size(), &kernel),
        "cudaGraphAddKernelNode");
  return node;
}

ExecutableGraph instantiate(Graph graph) {
  ExecutableGraph executable = nullptr;
  check(cudaGraphInstantiateWithFlags(&executable, graph, 0), "cudaGraphInstantiate");
  return executable;
}

void destroy_executable(ExecutableGraph graph) { cudaGraphExecDestroy(graph); }
void launch_graph(ExecutableGraph graph, Stream stream) {
  check(cudaGraphLaunch(graph, stream), "cudaGraphLaunch");
}

}  // namespace driver
}  // namespace Kokkos::detail

// Every call that the library makes to a GPU vendor's runtime. A port to another vendor supplies
// these functions, as the files backends/driver.*.cpp do, and a header like vendor_cuda.hpp.
//
// A function that returns a Status leaves the failure to its caller. The others hand theirs to
// check(). Unless it takes a device or a stream, a call applies to the calling thread's current
// GPU.
#pragma once

#include <kokkos/runtime/backend.hpp>

#include "runtime/gpu_limits.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace Kokkos::detail::driver {

using vendor::Event;
using vendor::Status;
using vendor::Stream;

// Failures.

// False for success, and for a runtime that has shut down before an exit handler calls
// Kokkos::finalize: nothing is then left to wait for or to free.
bool failed(Status status);

// Whether a kernel has gone wrong. Any later call may be the one that reports it.
bool is_fault(Status status);

const char* text_of(Status status);

// A failed call also sets the error that the program's own next check would find. This clears it.
void clear_error();

// Aborts on a fault, and throws on any other failure. The library defines it, not the port.
void check(Status status, const char* call);

// The environment setting under which a fault is reported by the launch that caused it.
extern const char* const blocking_launches;

// Devices.

Status count_devices(int& count);
Status current_device(int& device);
Status select_device(int device);
Status wait_for_device();

// Waits for every stream that is not being captured. Unlike wait_for_device, it leaves the captures
// that any thread has under way intact.
Status wait_beside_captures();

vendor::DeviceProperties properties_of(int device);

struct DeviceFacts {
  std::string name, architecture;
  GpuLimits limits;
  bool fence_reaches_host;     // what a kernel has fenced can be used before that kernel has ended
  bool reads_pageable_memory;  // in place, through the host's page tables
};
DeviceFacts facts_of(const vendor::DeviceProperties& properties);

// Memory: device, managed or pinned. Both calls are allowed while a stream is being captured.

void* allocate(Memory memory, std::size_t bytes);  // null when memory has run out
Status free(Memory memory, void* address);

inline constexpr std::size_t unknown_bytes = SIZE_MAX;
std::size_t free_device_bytes();  // which may be unknown

bool pin(void* address, std::size_t bytes);  // false if the driver refuses
void unpin(void* address);
bool is_pageable(const void* address);  // as opposed to any memory that the driver knows

// Streams.

// Programs put plain copies and library calls on stream 0.
enum class WithStreamZero { ordered, independent };
Stream create_stream(WithStreamZero order);
void destroy_stream(Stream stream);  // whose queued work still finishes

// An instance works on a stream of the program's between these two calls.
void borrow_stream(Stream stream);
void return_stream(Stream stream);

Status wait_for_stream(Stream stream);
int device_of(Stream stream);
bool differs_by_thread(Stream stream);  // a handle that names another stream on each host thread

void queue_copy(Stream stream, void* to, const void* from, std::size_t bytes);
void queue_fill(Stream stream, void* to, unsigned char value, std::size_t bytes);

Event create_event();
void destroy_event(Event event);
void record_event(Event event, Stream stream);
void wait_for_event(Event event);
void queue_wait(Stream stream, Event event);

// An event that keeps the time at which it was reached. The time between two is unknown until both
// were. Asking never waits, and disturbs no capture.
Event create_timed_event();
std::optional<float> milliseconds_between(Event start, Event end);

// Kernels, by the handle of their KernelCode. A port whose kernels have symbols also defines
// gpu::launch_symbol.

Status ask_about_kernel(const void* kernel, KernelLimits& limits);
int blocks_per_processor(const void* kernel, int threads, std::size_t shared_bytes);
void allow_shared_bytes(const void* kernel, std::size_t bytes);

// Capture, which records a stream's work in a graph in place of running it.

// A number that no other capture has, if the stream is being captured.
std::optional<std::uint64_t> capture_of(Stream stream);

// Has `done(context)` called, on any thread, once the graph that is being captured and all that was
// made from it are gone. Returns false if the runtime cannot tell.
bool call_when_graph_is_gone(Stream stream, void (*done)(void*), void* context);

// Graphs, if the vendor has them.
#ifdef KOKKOSCTL_GPU_GRAPHS

using vendor::ExecutableGraph;
using vendor::Graph;
using vendor::GraphNode;
using GraphNodes = std::span<const GraphNode>;

void begin_capture(Stream stream);
Status end_capture(Stream stream, Graph& captured);

Graph create_graph();
void destroy_graph(Graph graph);
std::size_t count_nodes(Graph graph);
GraphNode add_empty_node(Graph graph, GraphNodes after);
GraphNode add_host_node(Graph graph, GraphNodes after, void (*function)(void*), void* context);
GraphNode add_child_node(Graph graph, GraphNodes after, Graph child);

// Copies the one node of `from`. Null if that is no kernel which the runtime can describe.
GraphNode add_kernel_node(Graph graph, GraphNodes after, Graph from);

ExecutableGraph instantiate(Graph graph);
void destroy_executable(ExecutableGraph graph);
void launch_graph(ExecutableGraph graph, Stream stream);

#endif

}  // namespace Kokkos::detail::driver

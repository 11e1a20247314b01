// What this library and the tool of `kokkosctl profile` tell each other beyond the KokkosP
// interface. The two are compiled apart, each with its own C++ runtime, so only plain data and
// functions that throw nothing pass between them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace Kokkos::detail::extension {

// When the host may use what an operation wrote, by the rules of a GPU. A host back end answers
// likewise, so that a run on a laptop shows which fences a GPU would need.
enum class Completion : unsigned char {
  queued,           // its results stay where kernels reach them
  queued_for_host,  // a copy or a result that the host may be waiting for
  finished          // on return
};

// Of the kernel, copy, call or allocation that the calling thread is reporting.
struct Details {
  std::uint32_t queue = 0;   // the instance, as a tool's device number
  std::uint64_t points = 0;  // of a loop, or the size of a league; 0 if unknown
  bool of_teams = false;
  Completion completion = Completion::queued;
  bool on_gpu = false;
  bool in_graph = false;  // it is being recorded, or runs in a node: nothing may wait or be timed

  // Of a copy. `comparable` says that each side is one block of the reported size, which the tool
  // may read: in place, or through `fetch` if it is on a GPU.
  bool comparable = false;
  bool to_on_gpu = false;
  bool from_on_gpu = false;
};

struct GpuTimer;

struct LaunchCost {
  double queued = 0;      // seconds for each of many kernels that do next to nothing
  double round_trip = 0;  // for one such kernel and a fence
};

struct Library {
  const char* backend;  // of the default execution space
  const char* gpu;      // its name; null if that space is on the host
  int threads;          // of the default host space

  Details (*details)();

  // A pair of events on the stream of what is being reported. Starting gives null if it fails.
  // Reading never waits, and returns false until the GPU has passed both. Once it has returned
  // true, the timer is gone.
  GpuTimer* (*start_timer)();
  void (*stop_timer)(GpuTimer* timer);
  bool (*read_timer)(GpuTimer* timer, double* seconds);

  // Copies from a GPU to the host, and waits for that. Returns false if it fails.
  bool (*fetch)(void* to, const void* from, std::size_t bytes);

  // These run work on the default space, of which tools hear nothing. They give 0 if they fail.
  LaunchCost (*measure_launch)();
  double (*measure_stream_gbs)();

  // Names the calling task, which may begin an event on one thread and end it on another. Null in
  // a build that has no tasks.
  const void* (*task)() = nullptr;
};

struct Tool {
  // Around a function such as sort, whose kernels, fences and allocations are the library's own.
  void (*begin_call)(const char* label);
  void (*end_call)();

  // KokkosP reports an allocation once it is made, and a release before it starts. These are the
  // other ends of the two.
  void (*begin_allocation)();
  void (*end_release)();

  // A mirror shares the memory of this View, where a build for a GPU would have allocated.
  void (*shared_mirror)(const char* label);

  // The program has paused its tools or changed their callbacks, so events may go unreported.
  void (*interrupted)();
};

// The tool exports this function. Its name changes whenever anything above does.
using Connect = const Tool* (*)(const Library* library);
inline constexpr const char* connect_symbol = "kokkosp_kokkosctl_connect_2";

}  // namespace Kokkos::detail::extension

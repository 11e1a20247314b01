// The functions that Kokkos looks for in a tool. Our own library also connects through
// tool_extension.hpp, and then times a GPU's work with events. Any other fences before it reports
// that a kernel or a region begins or ends, so that the host's clock gives a GPU's times too.
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "host_calls.hpp"
#include "output.hpp"
#include "ranges.hpp"

namespace profiler {
namespace {

bool has_option(std::string_view word) {
  const char* options = std::getenv(options_variable);
  return options != nullptr && std::string_view(options).find(word) != std::string_view::npos;
}

double seconds_since_start() {
  static const auto start = std::chrono::steady_clock::now();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// None of these is ever destroyed: a static View may be freed, and call the tool, after the tool's
// own statics would be gone.
constinit std::mutex mutex;
constinit Ranges ranges;
const extension::Library* connected = nullptr;
void (*fence_of_kokkos)(std::uint32_t device) = nullptr;
bool needs_fences = true;

void let_others_in() {
  mutex.unlock();
  std::this_thread::yield();
  mutex.lock();
}

Surroundings surroundings(Timeline* timeline) {
  const bool watches = connected != nullptr && watch_host_calls();
  return {.clock = seconds_since_start,
          .timeline = timeline,
          .library = connected,
          .times_by_events = connected != nullptr && connected->gpu != nullptr && !needs_fences,
          .watched_calls = watches ? watched_calls : nullptr,
          .let_others_in = let_others_in};
}

struct Session {
  pid_t process = getpid();
  Origin origin = find_origin();
  std::string profile_path = file_in(profile_folder_variable, ".", "profile");
  std::string trace_path = file_in(trace_folder_variable, nullptr, "trace");
  std::unique_ptr<TraceFile> trace =
      trace_path.empty() ? nullptr : std::make_unique<TraceFile>(trace_path, origin.rank);
  Recorder recorder{surroundings(trace.get())};
  bool ended = false;
};

constinit Session* session = nullptr;

/// Kokkos does not wait around a copy that is given an instance, so its time would be that of the
/// call alone.
void wait_for_device() {
  if (needs_fences && fence_of_kokkos != nullptr) fence_of_kokkos(0);
}

/// From 1, in the order in which they first report. A task counts as a thread. Needs the mutex.
int number_of_thread() {
  static int thread_count = 0;
  static auto* const of_tasks = new std::map<const void*, int>;
  thread_local int of_system_thread = 0;
  const bool has_tasks = connected != nullptr && connected->task != nullptr;
  int& number = has_tasks ? (*of_tasks)[connected->task()] : of_system_thread;
  if (number == 0) number = ++thread_count;
  return number;
}

/// Calls `action` with the recorder, one thread at a time.
template <class Action>
void record(const Action& action) {
  const std::scoped_lock lock(mutex);
  const int thread = number_of_thread();
  if (session != nullptr && !session->ended) session->recorder.record(thread, action);
}

void report_lost(const std::string& path) {
  std::fprintf(stderr, "kokkosctl profiler: cannot write '%s': %s\n", path.c_str(),
               std::strerror(errno));
}

/// A program that calls exit may be in the middle of anything, so nothing is measured then.
void finish(bool may_measure) {
  if (session == nullptr || session->process != getpid()) return;  // a forked child has a copy
  Profile* profile = nullptr;
  record([&](Recorder& to) {
    profile = &to.finish();
    session->ended = true;
  });
  if (profile == nullptr) return;
  if (connected != nullptr && may_measure) {
    profile->launch = connected->measure_launch();
    if (has_option(bandwidth_option)) profile->stream_gbs = connected->measure_stream_gbs();
  }
  if (session->trace && !session->trace->finish()) report_lost(session->trace_path);
  if (!write_profile(session->profile_path, *profile, session->origin)) {
    report_lost(session->profile_path);
  }
}

void start() {
  const std::scoped_lock lock(mutex);
  if (has_option(nvtx_option) && !ranges.load()) {
    std::fputs(
        "kokkosctl profiler: there are no NVTX ranges, as neither libnvtx3interop, libnvToolsExt "
        "nor libroctx64 was found. Set CUDA_HOME or ROCM_PATH.\n",
        stderr);
  }
  session = new Session;
  seconds_since_start();
  std::atexit([] { finish(false); });  // for a program that exits without finalising Kokkos
}

void begin_kernel(std::string_view kind, const char* label, std::uint32_t queue,
                  std::uint64_t* id) {
  record([&](Recorder& to) {
    ranges.push(label);
    *id = to.begin_kernel(kind, label, queue);
  });
}

void end_operation(std::uint64_t id) {
  record([&](Recorder& to) {
    to.end(id);
    ranges.pop();
  });
}

void end_outer() {
  record([](Recorder& to) {
    to.end_outer();
    ranges.pop();
  });
}

void begin_call(const char* label) {
  wait_for_device();
  record([&](Recorder& to) {
    ranges.push(label);
    to.begin_call(label);
  });
}

constexpr extension::Tool extension_hooks{
    .begin_call = begin_call,
    .end_call =
        [] {
          wait_for_device();
          end_outer();
        },
    .begin_allocation = [] { record([](Recorder& to) { to.begin_allocation(); }); },
    .end_release = [] { record([](Recorder& to) { to.end_release(); }); },
    .shared_mirror = [](const char* name) { record([&](Recorder& to) { to.share_mirror(name); }); },
    .interrupted = [] { record([](Recorder& to) { to.interrupt(); }); }};

}  // namespace
}  // namespace profiler

using profiler::ranges;
using profiler::record;
using profiler::Recorder;

extern "C" {

/// The name of a memory space, laid out as the interface passes it.
struct SpaceHandle {
  char name[64];
};

/// The functions that Kokkos offers a tool, laid out likewise.
struct ToolInterface {
  void (*fence)(std::uint32_t device);
  void (*reserved[31])();
};

const profiler::extension::Tool* kokkosp_kokkosctl_connect_2(
    const profiler::extension::Library* library) {
  profiler::connected = library;
  profiler::needs_fences = profiler::has_option(profiler::serialise_option);
  return &profiler::extension_hooks;
}

void kokkosp_provide_tool_programming_interface(std::uint32_t, ToolInterface offered) {
  profiler::fence_of_kokkos = offered.fence;
}

void kokkosp_request_tool_settings(std::uint32_t, bool* requires_global_fencing) {
  *requires_global_fencing = profiler::needs_fences;
}

void kokkosp_init_library(int, std::uint64_t, std::uint32_t, void*) { profiler::start(); }
void kokkosp_finalize_library() { profiler::finish(true); }

void kokkosp_begin_parallel_for(const char* label, std::uint32_t queue, std::uint64_t* id) {
  profiler::begin_kernel("for", label, queue, id);
}

void kokkosp_begin_parallel_reduce(const char* label, std::uint32_t queue, std::uint64_t* id) {
  profiler::begin_kernel("reduce", label, queue, id);
}

void kokkosp_begin_parallel_scan(const char* label, std::uint32_t queue, std::uint64_t* id) {
  profiler::begin_kernel("scan", label, queue, id);
}

void kokkosp_begin_fence(const char* label, std::uint32_t queue, std::uint64_t* id) {
  record([&](Recorder& to) {
    ranges.push(label);
    *id = to.begin_fence(label, queue);
  });
}

void kokkosp_end_parallel_for(std::uint64_t id) { profiler::end_operation(id); }
void kokkosp_end_parallel_reduce(std::uint64_t id) { profiler::end_operation(id); }
void kokkosp_end_parallel_scan(std::uint64_t id) { profiler::end_operation(id); }
void kokkosp_end_fence(std::uint64_t id) { profiler::end_operation(id); }

void kokkosp_push_profile_region(const char* name) {
  record([&](Recorder& to) {
    ranges.push(name);
    to.push_region(name);
  });
}

void kokkosp_pop_profile_region() {
  record([](Recorder& to) {
    to.pop_region();
    ranges.pop();
  });
}

void kokkosp_create_profile_section(const char* name, std::uint32_t* id) {
  record([&](Recorder& to) { *id = to.create_section(name); });
}

void kokkosp_start_profile_section(std::uint32_t id) {
  record([&](Recorder& to) { to.start_section(id); });
}

void kokkosp_stop_profile_section(std::uint32_t id) {
  record([&](Recorder& to) { to.stop_section(id); });
}

void kokkosp_profile_event(const char* name) {
  record([&](Recorder& to) { to.mark(name); });
}

void kokkosp_begin_deep_copy(SpaceHandle to_space, const char* to_label, const void* to_address,
                             SpaceHandle from_space, const char* from_label,
                             const void* from_address, std::uint64_t bytes) {
  profiler::wait_for_device();
  record([&](Recorder& to) {
    ranges.push((std::string("deep_copy to ") + to_label).c_str());
    to.begin_copy({to_space.name, to_label, to_address},
                  {from_space.name, from_label, from_address}, bytes);
  });
}

void kokkosp_end_deep_copy() {
  profiler::wait_for_device();
  profiler::end_outer();
}

void kokkosp_allocate_data(SpaceHandle space, const char* label, const void* address,
                           std::uint64_t bytes) {
  record([&](Recorder& to) { to.allocate({space.name, label, address}, bytes); });
}

void kokkosp_deallocate_data(SpaceHandle, const char*, const void* address, std::uint64_t) {
  record([&](Recorder& to) { to.deallocate(address); });
}

}  // extern "C"

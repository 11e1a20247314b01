// The functions that Kokkos looks for in a tool. It fences before it reports that a kernel or a
// region begins or ends, so the host's clock gives a GPU's times too.
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <memory>
#include <mutex>
#include <utility>

#include "output.hpp"

namespace profiler {
namespace {

std::optional<int> number_in(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr) return std::nullopt;
  return static_cast<int>(std::strtol(value, nullptr, 10));
}

/// The name of the folder, which kokkosctl makes anew for each command, and the launcher's names
/// for the job.
std::string find_run() {
  const char* folder = std::getenv(profile_folder_variable);
  std::string run = std::filesystem::path(folder != nullptr ? folder : "").filename();
  for (const char* variable :
       {"PMIX_NAMESPACE", "PALS_APID", "FLUX_JOB_ID", "SLURM_JOB_ID", "SLURM_STEP_ID"}) {
    if (const char* value = std::getenv(variable)) run.append(run.empty() ? "" : " ").append(value);
  }
  return run;
}

/// MPI launchers put the rank in the environment, and most the size, so the tool need not link MPI.
Origin find_origin() {
  constexpr std::pair<const char*, const char*> variables[] = {
      {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
      {"PMIX_RANK", "SLURM_STEP_NUM_TASKS"},
      {"PMI_RANK", "PMI_SIZE"},
      {"PALS_RANKID", "PMI_SIZE"},
      {"FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
      {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};
  for (const auto& [rank, size] : variables) {
    if (number_in(rank)) return {number_in(rank), number_in(size), find_run()};
  }
  return {std::nullopt, std::nullopt, find_run()};
}

/// Unique among the processes of all the nodes that share the folder. Empty if the variable is not
/// set and there is no fallback.
std::string file_in(const char* folder_variable, const char* fallback, const std::string& kind) {
  const char* folder = std::getenv(folder_variable);
  if (folder == nullptr || *folder == '\0') folder = fallback;
  if (folder == nullptr) return {};
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  std::error_code no_current_folder;  // absolute, since the program may change its folder
  return std::filesystem::absolute(folder, no_current_folder) /
         (kind + "-" + host.data() + "-" + std::to_string(getpid()) + ".json");
}

double seconds_since_start() {
  static const auto start = std::chrono::steady_clock::now();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct Session {
  pid_t process = getpid();
  Origin origin = find_origin();
  std::string profile_path = file_in(profile_folder_variable, ".", "profile");
  std::string trace_path = file_in(trace_folder_variable, nullptr, "trace");
  std::unique_ptr<TraceFile> trace =
      trace_path.empty() ? nullptr : std::make_unique<TraceFile>(trace_path, origin.rank);
  Recorder recorder{seconds_since_start, trace.get()};
};

// Neither is ever destroyed: a static View may be freed, and call the tool, after the tool's own
// statics would be gone.
constinit std::mutex mutex;
constinit Session* session = nullptr;

void (*fence_of_kokkos)(std::uint32_t device) = nullptr;

/// Kokkos does not wait around a copy that is given an instance, so its time would be that of the
/// call alone.
void wait_for_device() {
  if (fence_of_kokkos != nullptr) fence_of_kokkos(0);
}

/// Calls `action` with the recorder and the number of this thread, one thread at a time.
template <class Action>
void record(Action action) {
  static int thread_count = 0;
  thread_local int thread = 0;
  const std::scoped_lock lock(mutex);
  if (thread == 0) thread = ++thread_count;
  if (session != nullptr) action(session->recorder, thread);
}

void report_lost(const std::string& path) {
  std::fprintf(stderr, "kokkosctl profiler: cannot write '%s': %s\n", path.c_str(),
               std::strerror(errno));
}

void finish() {
  const std::scoped_lock lock(mutex);
  if (session == nullptr || session->process != getpid()) return;  // a forked child has a copy
  const std::unique_ptr<Session> ended(std::exchange(session, nullptr));
  const Profile& profile = ended->recorder.finish();
  if (ended->trace && !ended->trace->finish()) report_lost(ended->trace_path);
  if (!write_profile(ended->profile_path, profile, ended->origin)) report_lost(ended->profile_path);
}

void start() {
  const std::scoped_lock lock(mutex);
  session = new Session;
  seconds_since_start();
  std::atexit(finish);  // for a program that exits without finalising Kokkos
}

void begin_kernel(std::string_view kind, const char* label, std::uint64_t* id) {
  record([&](Recorder& to, int thread) { *id = to.begin_kernel(thread, kind, label); });
}

void end_kernel(std::uint64_t id) {
  record([&](Recorder& to, int) { to.end_kernel(id); });
}

}  // namespace
}  // namespace profiler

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

void kokkosp_provide_tool_programming_interface(std::uint32_t, ToolInterface offered) {
  profiler::fence_of_kokkos = offered.fence;
}

void kokkosp_init_library(int, std::uint64_t, std::uint32_t, void*) { profiler::start(); }
void kokkosp_finalize_library() { profiler::finish(); }

void kokkosp_begin_parallel_for(const char* label, std::uint32_t, std::uint64_t* id) {
  profiler::begin_kernel("for", label, id);
}

void kokkosp_begin_parallel_reduce(const char* label, std::uint32_t, std::uint64_t* id) {
  profiler::begin_kernel("reduce", label, id);
}

void kokkosp_begin_parallel_scan(const char* label, std::uint32_t, std::uint64_t* id) {
  profiler::begin_kernel("scan", label, id);
}

void kokkosp_end_parallel_for(std::uint64_t id) { profiler::end_kernel(id); }
void kokkosp_end_parallel_reduce(std::uint64_t id) { profiler::end_kernel(id); }
void kokkosp_end_parallel_scan(std::uint64_t id) { profiler::end_kernel(id); }

void kokkosp_push_profile_region(const char* name) {
  record([&](Recorder& to, int thread) { to.push_region(thread, name); });
}

void kokkosp_pop_profile_region() {
  record([](Recorder& to, int thread) { to.pop_region(thread); });
}

void kokkosp_create_profile_section(const char* name, std::uint32_t* id) {
  record([&](Recorder& to, int) { *id = to.create_section(name); });
}

void kokkosp_start_profile_section(std::uint32_t id) {
  record([&](Recorder& to, int thread) { to.start_section(thread, id); });
}

void kokkosp_stop_profile_section(std::uint32_t id) {
  record([&](Recorder& to, int) { to.stop_section(id); });
}

void kokkosp_profile_event(const char* name) {
  record([&](Recorder& to, int thread) { to.mark(thread, name); });
}

void kokkosp_begin_deep_copy(SpaceHandle destination, const char*, const void*, SpaceHandle source,
                             const char*, const void*, std::uint64_t bytes) {
  profiler::wait_for_device();
  record([&](Recorder& to, int thread) {
    to.begin_copy(thread, source.name, destination.name, bytes);
  });
}

void kokkosp_end_deep_copy() {
  profiler::wait_for_device();
  record([](Recorder& to, int thread) { to.end_copy(thread); });
}

void kokkosp_allocate_data(SpaceHandle space, const char* label, const void* address,
                           std::uint64_t bytes) {
  record([&](Recorder& to, int) { to.allocate(space.name, label, address, bytes); });
}

void kokkosp_deallocate_data(SpaceHandle, const char*, const void* address, std::uint64_t) {
  record([&](Recorder& to, int) { to.deallocate(address); });
}

}  // extern "C"

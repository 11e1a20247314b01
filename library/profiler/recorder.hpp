// Turns a program's events into a Profile, and passes them on to a timeline.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "copy_watch.hpp"
#include "fence_watch.hpp"
#include "gpu_queue.hpp"
#include "profile.hpp"

namespace profiler {

/// Times are in seconds since the tool started.
class Timeline {
 public:
  /// A GPU's streams are numbered from here, as if they were threads.
  static constexpr int first_stream = 1 << 20;

  virtual ~Timeline() = default;
  virtual void span(std::string_view category, std::string_view name, int thread, double start,
                    double end) = 0;
  virtual void mark(std::string_view name, int thread, double time) = 0;
  virtual void memory(std::string_view space, std::uint64_t bytes, double time) = 0;
};

/// All that a Recorder needs from outside.
struct Surroundings {
  std::function<double()> clock;
  Timeline* timeline = nullptr;
  const extension::Library* library = nullptr;  // null for any other Kokkos
  bool times_by_events = false;
  std::function<std::uint64_t()> watched_calls{};  // if they are counted; see host_calls.hpp
  std::function<void()> let_others_in{};           // called again and again while it waits
};

/// One side of a copy, or an allocation.
struct Block {
  std::string_view space;
  std::string_view label;
  const void* address;
};

/// Not for two threads at once. An end with no beginning is ignored: a program may pause its tools
/// between the two.
class Recorder {
 public:
  explicit Recorder(Surroundings surroundings);

  /// Calls `action(*this)` for an event of `thread`, which is the way to all the functions below.
  /// The clocks stand still meanwhile, so that the time of the bookkeeping is in no figure.
  template <class Action>
  void record(int thread, const Action& action) {
    enter(threads_.try_emplace(thread, thread).first->second);
    action(*this);
    leave();
  }

  // The first two return the id that `end` takes.
  std::uint64_t begin_kernel(std::string_view kind, std::string_view label, std::uint32_t queue);
  std::uint64_t begin_fence(std::string_view label, std::uint32_t queue);
  void end(std::uint64_t id);

  // These nest, and `end_outer` ends the latest. The kernels and fences within are part of it.
  void begin_copy(const Block& to, const Block& from, std::uint64_t bytes);
  void begin_call(std::string_view label);
  void end_outer();

  void begin_allocation();
  void allocate(const Block& block, std::uint64_t bytes);
  void deallocate(const void* address);
  void end_release();
  void share_mirror(std::string_view label);

  void push_region(std::string_view name);
  void pop_region();
  std::uint32_t create_section(std::string_view name);
  void start_section(std::uint32_t id);
  void stop_section(std::uint32_t id);
  void mark(std::string_view name);

  /// Some events may have gone unreported.
  void interrupt();

  /// Ends the regions and sections that are still open, as they are when a program calls exit.
  Profile& finish();

 private:
  /// A kernel, fence, copy or call that has begun. All that it points to is in the profile.
  struct Operation {
    enum Kind { kernel, call, copy, fence, on_view, inner } kind = inner;
    std::string_view category{};
    std::string_view name{};
    Tally* tally = nullptr;
    Tally* by_space = nullptr;  // of a copy
    double* total = nullptr;    // for the library's work on a View, which has no tally
    extension::Details details{};
    extension::GpuTimer* timer = nullptr;
    int thread = 0;
    double start = 0;      // on its thread's clock
    double run_start = 0;  // on the run's
  };

  struct Region {
    std::string_view category;
    std::string_view name;
    Tally* tally;
    int thread;
    std::shared_ptr<double> start;  // known once the GPU has finished the work before it
  };

  struct Section {
    std::string name;
    std::optional<Region> open;
  };

  struct Allocation {
    std::string_view space_name;
    Space* space;
    View* view;
    std::uint64_t bytes;
  };

  struct Thread {
    explicit Thread(int id) : number(id) {}

    int number;
    double tool_seconds = 0;
    double now = 0;  // without those
    std::uint64_t watched_calls = 0;
    int operations = 0;  // that are under way, so that the library and not the program is running
    std::vector<Operation> outer;
    std::vector<Region> regions;
    Step latest_step;
    std::optional<double> memory_since;  // the start of an allocation or a release
    View* latest_view = nullptr;         // that was allocated or freed
    std::string_view latest_view_name;
  };

  void enter(Thread& thread);
  void leave();
  double wait_for_gpu();

  std::string_view kept(std::string_view name) { return entry(profile_.names, name).first; }
  extension::Details details();
  void take_step(Step step);
  void name_kernel(Operation& operation, std::string_view kind, std::string_view label);
  View* view_of_kernel(std::string_view label);
  Operation started(Operation operation);
  void close(const Operation& operation);
  void tally(const Operation& operation, double seconds, int track, double start);

  bool is_owned(const void* address) const;
  void release(const void* address);
  void note_memory(const Allocation& changed);

  Region open_region(std::string_view category, std::string_view name);
  void close_region(const Region& region);

  Surroundings outside_;
  Profile profile_;
  GpuQueue gpu_;
  FenceWatch fence_watch_;
  CopyWatch copy_watch_;

  std::map<int, Thread> threads_;
  Thread* thread_ = nullptr;  // whose event this is
  double entered_ = 0;        // on the clock outside
  double left_out_ = 0;       // of the run's clock
  double now_ = 0;            // on that

  int working_thread_ = 0;  // the first to launch, copy or fence
  bool several_work_ = false;
  bool saw_graph_ = false;
  std::uint64_t kernel_count_ = 0;
  std::uint64_t operation_count_ = 0;
  std::unordered_map<std::uint64_t, Operation> operations_;
  std::map<std::uint32_t, int> stream_tracks_;
  std::vector<Section> sections_;
  std::map<const void*, Allocation> allocations_;
};

}  // namespace profiler

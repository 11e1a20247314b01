// Turns a program's events into a Profile, and passes them on to a timeline.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "profile.hpp"

namespace profiler {

/// Times are in seconds since the tool started.
class Timeline {
 public:
  virtual ~Timeline() = default;
  virtual void span(std::string_view category, std::string_view name, int thread, double start,
                    double end) = 0;
  virtual void mark(std::string_view name, int thread, double time) = 0;
  virtual void memory(std::string_view space, std::uint64_t bytes, double time) = 0;
};

/// Not for two threads at once. An end with no beginning is ignored: a program may pause its tools
/// between the two.
class Recorder {
 public:
  /// `timeline` may be null.
  Recorder(std::function<double()> clock, Timeline* timeline)
      : clock_(std::move(clock)), timeline_(timeline) {}

  std::uint64_t begin_kernel(int thread, std::string_view kind, std::string_view label);
  void end_kernel(std::uint64_t id);

  void push_region(int thread, std::string_view name);
  void pop_region(int thread);

  std::uint32_t create_section(std::string_view name);
  void start_section(int thread, std::uint32_t id);
  void stop_section(std::uint32_t id);

  void begin_copy(int thread, std::string_view from, std::string_view to, std::uint64_t bytes);
  void end_copy(int thread);

  void allocate(std::string_view space, std::string_view label, const void* address,
                std::uint64_t bytes);
  void deallocate(const void* address);

  void mark(int thread, std::string_view name);

  /// Ends the regions and sections that are still open, as they are when a program calls exit.
  const Profile& finish();

 private:
  /// Something that has begun. The names and the tally are those in the profile.
  struct Open {
    std::string_view category;
    std::string_view name;
    Tally* tally;
    int thread;
    double start;
  };

  struct Section {
    std::string name;
    std::optional<Open> open;
  };

  struct Allocation {
    std::string_view space_name;
    Space* space;
    Holding* view;
    std::uint64_t bytes;
  };

  Open open(int thread, std::string_view category, ByName<Tally>& tallies, std::string_view name);
  void close(const Open& event, double end);
  void close_last(std::vector<Open>& stack);
  void note_memory(const Allocation& changed);

  std::function<double()> clock_;
  Timeline* timeline_;
  Profile profile_;
  std::uint64_t kernel_count_ = 0;
  std::unordered_map<std::uint64_t, Open> kernels_;
  std::map<int, std::vector<Open>> regions_;  // by thread
  std::map<int, std::vector<Open>> copies_;
  std::vector<Section> sections_;
  std::unordered_map<const void*, Allocation> allocations_;
};

}  // namespace profiler

// What is known of one process's run. share/schemas/profile.json explains the figures.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "../src/runtime/tool_extension.hpp"

namespace profiler {

namespace extension = Kokkos::detail::extension;

/// Where the tool writes its profile; the current folder if this is not set.
inline constexpr const char* profile_folder_variable = "KOKKOSCTL_PROFILE_DIR";
/// Where it writes its trace; nowhere if this is not set.
inline constexpr const char* trace_folder_variable = "KOKKOSCTL_TRACE_DIR";
/// Any of the words below, separated by commas.
inline constexpr const char* options_variable = "KOKKOSCTL_PROFILE_OPTIONS";
inline constexpr const char* bandwidth_option = "bandwidth";
inline constexpr const char* nvtx_option = "nvtx";
inline constexpr const char* serialise_option = "serialise";

/// A std::string_view finds an entry without an allocation.
template <class Value>
using ByName = std::map<std::string, Value, std::less<>>;

struct Tally {
  std::uint64_t calls = 0;
  double seconds = 0;
  double shortest = std::numeric_limits<double>::infinity();
  double longest = 0;
  std::uint64_t bytes = 0;  // of copies

  void add(double duration) {
    ++calls;
    seconds += duration;
    shortest = std::min(shortest, duration);
    longest = std::max(longest, duration);
  }
};

struct Kernel : Tally {
  std::uint64_t points = 0;        // of all launches
  std::uint64_t most_points = 0;   // in one launch; 0 for teams
  std::uint64_t back_to_back = 0;  // launches that directly followed one of its own
};

/// Something that the program did. The names in this and in CopyPlace are kept in Profile::names.
struct Step {
  std::string_view kind;  // "kernel", "copy", "fence", "allocation" or "call"; empty at the start
  std::string_view name;

  auto operator<=>(const Step&) const = default;
};

/// Tools are told no source lines, and many fences and copies share their labels. So the step
/// before one stands for its place in the program.
using FencePlace = std::pair<std::string_view, Step>;

struct Fence : Tally {
  // The calls that were needless, by their reason.
  std::uint64_t idle = 0;           // nothing was queued
  std::uint64_t before_wait = 0;    // the next call waits for all work by itself
  std::uint64_t before_launch = 0;  // the next work is queued behind what it waited for
};

struct CopyPlace {
  std::string_view to, to_space, from, from_space;
  Step after;

  auto operator<=>(const CopyPlace&) const = default;
};

struct Copy : Tally {
  double wait_seconds = 0;      // for earlier work, which is not in `seconds`
  bool aliased = false;         // the two sides are one array
  std::uint64_t compared = 0;   // calls whose data were looked at
  std::uint64_t unchanged = 0;  // those of them that brought nothing new
};

struct Holding {
  std::uint64_t allocations = 0;
  std::uint64_t bytes = 0;
  std::uint64_t peak_bytes = 0;

  void add(std::uint64_t more) {
    ++allocations;
    bytes += more;
    peak_bytes = std::max(peak_bytes, bytes);
  }
};

struct View : Holding {
  double seconds = 0;       // to allocate, initialise and free
  double wait_seconds = 0;  // for earlier work, likewise
  std::uint64_t largest_bytes = 0;
  std::uint64_t remade = 0;  // times that memory which it had freed would have served again
  bool was_freed = false;    // since its last allocation
};

struct Space {
  Holding all;
  ByName<View> views;  // those that share a label count together
};

struct SharedMirror {
  std::uint64_t remade = 0;
  std::uint64_t launches_before = std::numeric_limits<std::uint64_t>::max();  // its latest making
};

struct Profile {
  double seconds = 0;
  double tool_seconds = 0;

  std::string backend;  // empty, like the two below, if the library does not tell
  std::string gpu;
  int threads = 0;
  bool timed_by_events = false;
  extension::LaunchCost launch;
  double stream_gbs = 0;

  ByName<ByName<Kernel>> kernels;  // by kind ("for", "reduce", "scan"), then by label
  ByName<Tally> regions;           // a nested one is "outer/inner"
  ByName<ByName<Tally>> copies;    // by the space that they come from, then by where they go
  std::map<CopyPlace, Copy> view_copies;
  std::map<FencePlace, Fence> fences;
  ByName<Space> spaces;
  ByName<SharedMirror> shared_mirrors;
  ByName<bool> names;
};

/// The entry of that name, which is added if there is none.
template <class Value>
std::pair<const std::string, Value>& entry(ByName<Value>& table, std::string_view name) {
  const auto found = table.find(name);
  return found != table.end() ? *found : *table.emplace(name, Value{}).first;
}

}  // namespace profiler

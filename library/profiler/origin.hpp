// Which process this is, and so what its files are called.
#pragma once

#include <optional>
#include <string>

namespace profiler {

struct Origin {
  std::optional<int> rank;
  std::optional<int> ranks;  // of the whole job
  std::string run;           // what the ranks of one run share; empty if nothing tells
};

Origin find_origin();

/// Unique among the processes of all the nodes that share the folder. Empty if the variable is not
/// set and there is no fallback.
std::string file_in(const char* folder_variable, const char* fallback, const std::string& kind);

}  // namespace profiler

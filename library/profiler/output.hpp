// The tool's two files: the profile, and a trace in the Trace Event format that Perfetto opens.
#pragma once

#include <fstream>
#include <optional>
#include <string>

#include "origin.hpp"
#include "recorder.hpp"

namespace profiler {

/// A file that gets its name only once it is whole. Until then, ".part" follows that name.
class WholeFile : public std::ofstream {
 public:
  explicit WholeFile(const std::string& path) : std::ofstream(path + ".part"), path_(path) {}

  /// Returns false, with errno set and nothing left behind, if anything was lost.
  bool finish();

 private:
  std::string path_;
};

/// Follows share/schemas/profile.json. Returns false, with errno set, if it cannot be written.
bool write_profile(const std::string& path, const Profile& profile, const Origin& origin);

/// Events go to the file as they happen, so a long run takes no more memory than a short one.
class TraceFile : public Timeline {
 public:
  TraceFile(const std::string& path, std::optional<int> rank);

  void span(std::string_view category, std::string_view name, int thread, double start,
            double end) override;
  void mark(std::string_view name, int thread, double time) override;
  void memory(std::string_view space, std::uint64_t bytes, double time) override;

  /// Returns false if anything was lost.
  bool finish();

 private:
  std::ostream& begin_event(char phase, std::string_view name, int thread, double time);

  WholeFile file_;
  int process_;
  int streams_named_ = 0;
};

}  // namespace profiler

// Drives CMake for one build folder: shows progress, keeps a log, and explains a failure.
#pragma once

#include <fstream>
#include <set>
#include <string>

#include "base/process.hpp"
#include "base/terminal.hpp"

namespace kokkosctl {

/// The first character of `path` that may break a CMake build there. A plain path has none.
std::optional<char> awkward_character(const fs::path& path);

/// The command that configures `source` into `folder`, with Ninja where that will do.
Command cmake_configure_command(const fs::path& source, const fs::path& folder,
                                const Strings& options);

class CMakeBuild {
 public:
  /// `subject` names what is built, for messages: "the library".
  CMakeBuild(std::string subject, fs::path folder, fs::path log);

  /// For every step from now on.
  void set_environment(Variables variables) { environment_ = std::move(variables); }

  /// Has the later steps keep what files_read() needs.
  void note_files_read() { notes_files_ = true; }

  void configure(const fs::path& source, const Strings& options);
  /// With 0 jobs: $CMAKE_BUILD_PARALLEL_LEVEL, else as many as the process has threads. With no
  /// targets: the default ones.
  ExitStatus build(unsigned jobs, const Strings& targets = {});
  void install(const fs::path& prefix);

  /// The scripts, sources and headers that configuring and building have read.
  std::set<fs::path> files_read() const;

  /// What the tools have printed besides progress, if there is a warning in it.
  std::string warnings() const;

 private:
  ExitStatus step(const std::string& activity, Command command);

  std::string subject_;
  fs::path folder_;
  fs::path log_path_;
  std::ofstream log_;
  Variables environment_;
  Strings messages_;
  bool notes_files_ = false;
};

}  // namespace kokkosctl

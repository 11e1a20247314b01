// The files that the user names for a command to write. Each replaces only an earlier output of its
// own kind, so that a slip such as `--html *.json` costs nothing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace kokkosctl {

enum class OutputKind { report, csv, page, profile, trace };

struct Output {
  std::string flag;
  OutputKind kind;
  fs::path file;  // empty if the flag was left out

  /// Whether it is added to and never replaced: a device, a pipe, or a file that is open already,
  /// as behind /dev/stdout.
  bool is_stream() const;

  /// Throws UsageError unless it can be written, and would replace nothing of another kind.
  void require_usable() const;

  /// If another kind of file has taken the name in the meantime, this writes beside that one,
  /// prints an error and returns false.
  bool write(std::string_view contents) const;

  /// The same for contents that are in the file `made`, which it may move.
  bool take(const fs::path& made) const;
};

/// Throws UsageError unless each is usable, and no two are the same file. Call it before the work.
void require_usable_outputs(const std::vector<Output>& outputs);

}  // namespace kokkosctl

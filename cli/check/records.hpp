// What the processes of a checked run have written down. library/src/checked/findings.hpp has the
// format.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace kokkosctl {

/// An address in a program or a shared library.
struct Frame {
  fs::path module;
  std::uint64_t offset = 0;

  auto operator<=>(const Frame&) const = default;
};

struct SourceLine {
  fs::path file;  // relative to the project if it is in there
  unsigned number = 0;
  std::string text;

  std::string where() const { return file.string() + ":" + std::to_string(number); }
};

struct CodePlace {
  std::string role;
  std::vector<Frame> stack{};        // the innermost first
  std::optional<SourceLine> line{};  // the innermost that is the user's own
};

struct CheckRecord {
  std::map<std::string, std::string> fields;
  std::vector<CodePlace> places;

  /// Empty if there is no such field.
  std::string operator[](const std::string& key) const;
};

/// Of all the files in `folder`. A record that was cut short is left out.
std::vector<CheckRecord> read_records(const fs::path& folder);

}  // namespace kokkosctl

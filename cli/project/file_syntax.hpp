// The syntax of .kokkosctl: TOML's sections, strings, lists and comments, with quotes optional.
//
// A TOML library refuses the bare words that stored projects have. CLI11's reader keeps no line
// numbers, and takes a # within quotes for a comment.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace kokkosctl {

struct Word {
  std::string text;
  std::size_t line = 0;
};

struct Assignment {
  Word key;  // in lower case
  std::vector<Word> values;
};

struct Section {
  Word name;  // in lower case; empty for what comes before any heading
  std::vector<Assignment> assignments{};
};

/// The first is the one with no name. Throws UsageError, with the line, for what cannot be read.
std::vector<Section> read_sections(const fs::path& file);

/// "FILE:LINE: MESSAGE", as editors understand it.
UsageError error_at(const fs::path& file, std::size_t line, const std::string& message,
                    const std::string& hint);

/// `text` as it has to be written in the file, to be read as one value.
std::string as_value(const std::string& text);

}  // namespace kokkosctl

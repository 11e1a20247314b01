// Small functions over strings, and the way that quantities are written for people.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kokkosctl {

using Strings = std::vector<std::string>;

template <class Range, class Value>
bool contains(const Range& range, const Value& value) {
  return std::find(range.begin(), range.end(), value) != range.end();
}

template <class Value>
void append(std::vector<Value>& list, const std::vector<Value>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts);

std::string lower(std::string_view text);
std::string upper(std::string_view text);
std::string trim(std::string_view text);
std::string join(const Strings& parts, std::string_view separator);

/// The trimmed pieces between separators, without the empty ones.
Strings split(std::string_view text, char separator);

/// The words of a command. Quotes keep a word together, as in a shell, and nothing is expanded.
/// Gives nothing if a quote is not closed.
std::optional<Strings> split_command(std::string_view text);

/// The word that follows the first `marker` in `text`, or nothing.
std::string word_after(std::string_view text, std::string_view marker);

/// The number that `text` starts with.
std::optional<std::uint64_t> leading_number(std::string_view text, int base = 10);

/// The value of an environment variable; empty if it is not set.
std::string environment(const char* name);

/// `word` as a shell would need it typed. For display only: no command here runs through a shell.
std::string shell_quoted(std::string_view word);

/// `text` with each control character replaced, so that a label from a file cannot steer a
/// terminal.
std::string printable(std::string_view text);

/// "Did you mean 'cuda'? " if a candidate is close to `word`; otherwise empty.
std::string did_you_mean(std::string_view word, const Strings& candidates);

std::string counted(std::size_t count, std::string_view noun);  // "1 core", "2 cores"
std::string format_bandwidth(double gbs);                       // "74.2", "0.046"
std::string format_percent(double share);                       // "87%", "0.4%"
std::string format_bytes(std::uint64_t bytes);                  // "1.5 GiB"
std::string format_seconds(double seconds);                     // "12.3 ms"

}  // namespace kokkosctl

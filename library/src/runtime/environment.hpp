// Environment variables as a value, so that whatever depends on them can be a pure function, and
// the reading of the numbers and lists that they hold.
#pragma once

#include <charconv>
#include <cstdlib>
#include <functional>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace Kokkos::detail {

// Gives a variable's value, which is empty if it is not set.
using Environment = std::function<std::string(const std::string& name)>;

inline std::string process_environment(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value ? value : "";
}

// Unset unless all of the text is an int.
inline std::optional<int> to_int(std::string_view text) {
  int value = 0;
  const char* const begin = text.data();
  const char* const end = begin + text.size();
  const auto [stop, error] = std::from_chars(begin, end, value);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

inline std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream in(text);
  for (std::string part; std::getline(in, part, separator);) parts.push_back(part);
  return parts;
}

}  // namespace Kokkos::detail

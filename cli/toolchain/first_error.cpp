// Tells the kinds of line in a build's output apart.
#include "toolchain/first_error.hpp"

namespace kokkosctl {
namespace {

constexpr std::ptrdiff_t most_lines = 30;
constexpr std::ptrdiff_t most_lines_before = 12;

/// Where the first of `marks` is in `line`; past its end if there is none.
std::size_t find_any(const std::string& line, std::initializer_list<std::string_view> marks) {
  std::size_t first = std::string::npos;
  for (const auto mark : marks) first = std::min(first, line.find(mark));
  return first;
}

std::size_t find_warning(const std::string& line) {
  return find_any(line, {"warning: ", ": warning #", "CMake Warning", "CMake Deprecation"});
}

/// Source lines and CMake's texts are indented, and they and warnings may quote anything.
bool is_error(const std::string& line) {
  if (line.starts_with(' ')) return false;
  return find_any(line,
                  {"error: ", "Error: ", ": error #", "error   : ", "fatal   : ", "CMake Error",
                   "undefined reference to", "multiple definition of", "ld: cannot find"}) <
         std::min(find_warning(line), line.find("note: "));
}

bool is_warning(const std::string& line) {
  return !line.starts_with(' ') && !is_error(line) && find_warning(line) != std::string::npos;
}

/// The includes and instantiations that g++ and Clang list before a message.
bool leads_to_next(const std::string& line) {
  return trim(line).starts_with("from ") ||
         find_any(line, {"In file included from", ": In ", ": in function", ": At global scope",
                         "In function", "In member function", "inlined from", ":   required ",
                         ":   recursively required", ":   in ", ":   [ skipping"}) !=
             std::string::npos;
}

}  // namespace

std::string first_error(const Strings& lines) {
  const auto error = std::find_if(lines.begin(), lines.end(), is_error);
  if (error == lines.end()) {
    return join({error - std::min(most_lines, error - lines.begin()), error}, "\n");
  }
  auto first = error;
  while (first != lines.begin() && error - first < most_lines_before && leads_to_next(first[-1])) {
    --first;
  }
  const auto limit = first + std::min(most_lines, lines.end() - first);
  auto last = std::find_if(error + 1, limit, is_warning);
  while (last - 1 != error && leads_to_next(last[-1])) --last;
  return join({first, last}, "\n");
}

}  // namespace kokkosctl

// The tokens of the CMake language: words, quoted and bracketed text, comments and parentheses.
#include "adopt/cmake_calls.hpp"

namespace kokkosctl {
namespace {

/// Of the token that `text` starts with. It may reach past the end.
std::size_t token_length(std::string_view text) {
  const std::size_t opening = text.starts_with('#') ? 1 : 0;
  const std::size_t second = text.find_first_not_of('=', opening + 1);
  if (second != std::string_view::npos && text[opening] == '[' && text[second] == '[') {
    const std::string closing = "]" + std::string(second - opening - 1, '=') + "]";
    return std::min(text.find(closing, second), text.size()) + closing.size();
  }
  if (text.starts_with('#')) return text.find('\n');
  if (!text.starts_with('"')) return std::max<std::size_t>(1, text.find_first_of(" \t\r\n()#\""));
  std::size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  return end + 1;
}

}  // namespace

std::vector<CMakeCall> read_cmake_calls(const fs::path& project, const fs::path& file) {
  const std::string text = read_file_or_nothing(project / file);
  std::vector<CMakeCall> calls;
  CMakeCall next{file, 0, ""};
  std::size_t line = 1;
  int depth = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view token = rest.substr(0, token_length(rest));
    rest.remove_prefix(token.size());
    const bool is_word = !trim(token).empty() && !token.starts_with('#');
    if (token == "(") {
      if (depth++ == 0) calls.push_back(next);
    } else if (token == ")") {
      depth = std::max(0, depth - 1);
    } else if (is_word && depth == 0) {
      next = {file, line, lower(token)};
    } else if (is_word) {
      calls.back().arguments.emplace_back(token.starts_with('"') ? token.substr(1, token.size() - 2)
                                                                 : token);
    }
    line += static_cast<std::size_t>(std::count(token.begin(), token.end(), '\n'));
  }
  return calls;
}

}  // namespace kokkosctl

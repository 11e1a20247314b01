// Asks addr2line, which comes with the linker, once for each program or library.
#include "check/source_lines.hpp"

#include <fmt/format.h>

#include <fstream>
#include <set>

#include "base/process.hpp"
#include "base/resources.hpp"
#include "base/terminal.hpp"

namespace kokkosctl {
namespace {

/// The lines of an address: one for each function that was inlined there, the innermost first.
using LinesByFrame = std::map<Frame, std::vector<SourceLine>>;

/// For each address it prints the address, and then "FILE:LINE" for each line.
void look_up(const fs::path& module, const std::vector<std::uint64_t>& offsets,
             LinesByFrame& found) {
  Command command{{"addr2line", "--addresses", "--inlines", "-e", module}};
  for (const auto offset : offsets) command.arguments.push_back(fmt::format("{:#x}", offset));
  Frame frame{module};
  const auto on_line = [&](const std::string& text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string::npos) {
      frame.offset = leading_number(word_after(text, "0x"), 16).value_or(0);
    } else if (const auto number = leading_number(text.substr(colon + 1)); number > 0) {
      found[frame].push_back(
          {text.substr(0, colon), static_cast<unsigned>(number.value_or(0)), ""});
    }
  };
  run(command, {.output = on_line, .errors = [](const std::string&) {}});
}

LinesByFrame look_up_all(const std::vector<CheckRecord>& records) {
  constexpr std::size_t most_at_once = 10000;
  std::set<Frame> frames;
  for (const auto& record : records) {
    for (const auto& place : record.places) frames.insert(place.stack.begin(), place.stack.end());
  }
  LinesByFrame found;
  for (auto frame = frames.begin(); frame != frames.end();) {
    const fs::path& module = frame->module;
    std::vector<std::uint64_t> offsets;
    for (; frame != frames.end() && frame->module == module && offsets.size() < most_at_once;
         ++frame) {
      offsets.push_back(frame->offset);
    }
    look_up(module, offsets, found);
  }
  return found;
}

/// Those of the standard library are in a folder named after the compiler's version.
bool is_users_file(const fs::path& file, const std::vector<fs::path>& not_theirs) {
  std::error_code unreadable;
  return fs::is_regular_file(file, unreadable) && !contains(file, "c++") &&
         std::ranges::none_of(not_theirs,
                              [&](const auto& folder) { return is_within(file, folder); });
}

std::string text_at(const fs::path& file, unsigned number) {
  std::ifstream input(file);
  std::string text;
  while (number > 0 && std::getline(input, text)) --number;
  return number == 0 ? trim(text) : "";
}

}  // namespace

void find_source_lines(std::vector<CheckRecord>& records, const fs::path& project,
                       const fs::path& prefix) {
  if (!find_program("addr2line")) {
    return print_warning("there are no source lines without addr2line, which is part of binutils");
  }
  LinesByFrame found = look_up_all(records);
  const std::vector<fs::path> not_theirs{resolved(prefix), resolved(resource("library")),
                                         "/usr/include", "/usr/lib"};
  const auto first_of_user = [&](const CodePlace& place) -> std::optional<SourceLine> {
    for (const Frame& frame : place.stack) {
      for (SourceLine line : found[frame]) {
        if (!line.file.is_absolute()) continue;
        line.file = resolved(line.file);
        if (!is_users_file(line.file, not_theirs)) continue;
        line.text = text_at(line.file, line.number);
        if (is_within(line.file, project)) line.file = line.file.lexically_relative(project);
        return line;
      }
    }
    return std::nullopt;
  };
  for (auto& record : records) {
    for (auto& place : record.places) place.line = first_of_user(place);
  }
}

}  // namespace kokkosctl

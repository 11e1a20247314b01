// Reads .kokkosctl from left to right, and counts its lines.
#include "project/file_syntax.hpp"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

namespace kokkosctl {
namespace {

/// As in text that was copied from a web page.
constexpr std::string_view no_break_space = "\u00A0";

class SectionReader {
 public:
  explicit SectionReader(const fs::path& file) : file_(file), text_(read_text(file) + "\n") {}

  std::vector<Section> read() {
    std::vector<Section> sections(1);
    for (skip_empty_lines(); at_ < text_.size(); skip_empty_lines()) {
      if (take('[')) {
        sections.push_back({heading()});
      } else {
        sections.back().assignments.push_back(assignment());
      }
      skip_comment();
      if (next() != '\n') {
        fail("'" + until("\n") + "' follows the end of a value or a heading",
             "Put a comma between values, and start a comment with #.");
      }
    }
    return sections;
  }

 private:
  Word heading() {
    Word name = word("]");
    if (!take(']')) fail("the heading has no ]", "Write it as [cluster].");
    name.text = lower(name.text);
    return name;
  }

  Assignment assignment() {
    Word key = word("=");
    if (!take('=')) fail("'" + key.text + "' has no =", "Write a line as: backend = \"openmp\"");
    key.text = lower(key.text);
    // Nothing acts on the template's name, which may be any folder's, with no quotes around it.
    if (key.text == "template") return {key, {{until("\n"), key.line}}};
    if (take('[')) return {key, list()};
    std::vector<Word> values{value(",")};
    while (take(',')) values.push_back(value(","));
    return {key, values};
  }

  std::vector<Word> list() {
    const std::size_t first_line = line_;
    std::vector<Word> values;
    for (skip_empty_lines(); !take(']'); skip_empty_lines()) {
      values.push_back(value(",]"));
      skip_empty_lines();
      if (take(',') || next() == ']') continue;
      throw error_at(file_, values.back().line,
                     fmt::format("the list from line {} needs a comma or ] here", first_line),
                     R"(Write a list as ["one", "two"], on one line or several.)");
    }
    return values;
  }

  /// A bare one has no spaces, or else "A=1 B=2" would pass for one option.
  Word value(const std::string& ends) {
    skip_blanks();
    const bool is_bare = !is_quote(next());
    Word result = word(ends);
    if (is_bare && (std::any_of(result.text.begin(), result.text.end(), is_blank) ||
                    result.text.find(no_break_space) != std::string::npos)) {
      fail("'" + result.text + "' has a space", "Put it in quotes, or a comma between values.");
    }
    return result;
  }

  /// In quotes, or else bare, up to a comment or one of `ends`.
  Word word(const std::string& ends) {
    skip_blanks();
    if (starts_with_any(rest(), {"“", "”", "„", "‘", "’"})) {
      fail("the quotes are typographic ones", "Type \" in their place, or leave them out.");
    }
    if (!is_quote(next())) {
      std::string text = until(ends + "#\n");
      // As in a shell, a # within a word starts no comment.
      while (next() == '#' && !text.empty() && !is_blank(text_[at_ - 1])) {
        text += text_[at_++];
        text += until(ends + "#\n");
      }
      return {text, line_};
    }

    const char quote = text_[at_++];
    std::string text;
    for (; next() != quote; text += text_[at_++]) {
      if (next() == '\n') fail(fmt::format("the {} is not closed", quote), "Close it on its line.");
      if (quote == '"' && next() == '\\' && contains(std::string_view("\"\\"), text_[at_ + 1])) {
        ++at_;
      }
    }
    ++at_;
    return {text, line_};
  }

  std::string until(const std::string& ends) {
    const std::size_t begin = at_;
    at_ = std::min(text_.find_first_of(ends, at_), text_.size());
    return trim(text_.substr(begin, at_ - begin));
  }

  static bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }
  static bool is_quote(char letter) { return letter == '"' || letter == '\''; }

  std::string_view rest() const { return std::string_view(text_).substr(at_); }
  char next() const { return at_ < text_.size() ? text_[at_] : '\n'; }

  bool take(char letter) {
    skip_blanks();
    if (next() != letter) return false;
    ++at_;
    return true;
  }

  void skip_blanks() {
    while (is_blank(next()) || rest().starts_with(no_break_space)) {
      at_ += is_blank(next()) ? 1 : no_break_space.size();
    }
  }

  void skip_comment() {
    if (take('#') || take(';')) until("\n");
  }

  void skip_empty_lines() {
    for (skip_comment(); at_ < text_.size() && next() == '\n'; skip_comment()) {
      if (++at_ < text_.size()) ++line_;
    }
  }

  [[noreturn]] void fail(const std::string& message, const std::string& hint) const {
    throw error_at(file_, line_, message, hint);
  }

  fs::path file_;
  std::string text_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
};

}  // namespace

std::vector<Section> read_sections(const fs::path& file) { return SectionReader(file).read(); }

UsageError error_at(const fs::path& file, std::size_t line, const std::string& message,
                    const std::string& hint) {
  const fs::path shown = file.lexically_proximate(fs::current_path());
  return UsageError(printable(fmt::format("{}:{}: {}", shown.string(), line, message)),
                    printable(hint));
}

std::string as_value(const std::string& text) {
  std::ostringstream value;
  value << std::quoted(text);
  return value.str();
}

}  // namespace kokkosctl

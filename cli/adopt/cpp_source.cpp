// One pass over the text, which keeps the preprocessor's lines apart from the code.
#include "adopt/cpp_source.hpp"

#include <cctype>

namespace kokkosctl {
namespace {

bool is_name_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

class CppReader {
 public:
  explicit CppReader(std::string_view text) : rest_(text) {}

  CppSource read() {
    while (!rest_.empty()) {
      if (rest_.front() == '#') {
        directive();
      } else {
        step(source_.code);
      }
    }
    return std::move(source_);
  }

 private:
  /// Passes over one token, comment, literal or space.
  void step(std::vector<CppToken>& tokens) {
    const std::size_t line = line_;
    const auto first = static_cast<unsigned char>(rest_.front());
    std::string text;
    if (rest_.starts_with("//")) {
      advance(rest_.find('\n'));
    } else if (rest_.starts_with("/*")) {
      advance(2);
      pass("*/");
    } else if (starts_with_any(rest_, {"\\\n", "\\\r\n"})) {
      pass("\n");
    } else if (first == '"' || first == '\'') {
      literal();
    } else if (std::isdigit(first) != 0) {
      advance_while([](char letter) { return is_name_letter(letter) || letter == '\''; });
    } else if (is_name_letter(rest_.front())) {
      text = name();
    } else {
      text = advance(1);
    }
    if (text.ends_with('R') && rest_.starts_with('"')) return raw_literal();
    if (!trim(text).empty()) tokens.push_back({text, line, condition()});
  }

  std::string name() {
    std::string text(advance_while(is_name_letter));
    while (rest_.starts_with("::")) {
      text += advance(2);
      advance(rest_.find_first_not_of(" \t\r\n"));
      text += advance_while(is_name_letter);
    }
    return text;
  }

  /// It ends with its line at the latest, since an apostrophe in an #error has no partner.
  void literal() {
    const char quote = advance(1).front();
    while (!rest_.empty() && rest_.front() != '\n') {
      if (advance(rest_.front() == '\\' ? 2 : 1).front() == quote) return;
    }
  }

  void raw_literal() { pass(")" + std::string(advance(rest_.find('(')).substr(1)) + "\""); }

  void directive() {
    const std::string_view text = rest_;
    const std::size_t line = line_;
    advance(1);
    std::vector<CppToken> words;
    while (!rest_.empty() && rest_.front() != '\n') step(words);
    if (words.empty()) return;

    const std::string& kind = words.front().text;
    const std::string whole = trim(text.substr(0, text.find('\n')));
    if (kind == "include") {
      const auto begin = whole.find_first_of("<\"") + 1;
      const auto length = whole.find_first_of(">\"", begin) - begin;
      if (begin != 0) source_.includes.push_back({whole.substr(begin, length), line, condition()});
    } else if ((kind == "define" || kind.starts_with("cmakedefine")) && words.size() > 1) {
      define(words, whole.find(words[1].text + "(") != std::string::npos);
    } else {
      follow_condition(kind, whole, words);
    }
  }

  /// A name with one of the macro's parameters in it, such as Kokkos::NAME, is not a name yet.
  void define(const std::vector<CppToken>& words, bool has_parameters) {
    source_.macros.insert(words[1].text);
    auto word = words.begin() + 2;
    Strings parameters;
    for (; has_parameters && word != words.end() && word->text != ")"; ++word) {
      if (is_name_letter(word->text.front())) parameters.push_back(word->text);
    }
    std::copy_if(word, words.end(), std::back_inserter(source_.macro_bodies), [&](const auto& use) {
      const Strings parts = split(use.text, ':');
      return std::ranges::find_first_of(parts, parameters) == parts.end();
    });
  }

  void follow_condition(const std::string& kind, const std::string& whole,
                        const std::vector<CppToken>& words) {
    const bool is_about_kokkos = std::any_of(words.begin(), words.end(), [](const auto& word) {
      return starts_with_any(word.text, {"KOKKOS_ENABLE_", "KOKKOS_VERSION", "KOKKOS_ARCH_"});
    });
    if (kind.starts_with("if")) conditions_.emplace_back();
    if (conditions_.empty()) return;
    std::string& innermost = conditions_.back();
    if (kind == "endif") {
      conditions_.pop_back();
    } else if (is_about_kokkos && starts_with_any(kind, {"if", "elif"})) {
      innermost = whole;
    } else if (kind.starts_with("el") && innermost.starts_with('#')) {
      innermost.insert(0, "the #else of ");
    }
  }

  std::string condition() const {
    const auto found = std::find_if(conditions_.rbegin(), conditions_.rend(),
                                    [](const std::string& text) { return !text.empty(); });
    return found == conditions_.rend() ? "" : *found;
  }

  std::string_view advance(std::size_t count) {
    const std::string_view passed = rest_.substr(0, count);
    line_ += static_cast<std::size_t>(std::count(passed.begin(), passed.end(), '\n'));
    rest_.remove_prefix(passed.size());
    return passed;
  }

  std::string_view advance_while(bool (*test)(char)) {
    return advance(static_cast<std::size_t>(std::find_if_not(rest_.begin(), rest_.end(), test) -
                                            rest_.begin()));
  }

  void pass(const std::string& end) {
    advance(rest_.find(end));
    advance(end.size());
  }

  std::string_view rest_;
  std::size_t line_ = 1;
  Strings conditions_;  // one for each open #if; empty where it does not ask about Kokkos
  CppSource source_;
};

}  // namespace

CppSource read_cpp(std::string_view text) { return CppReader(text).read(); }

}  // namespace kokkosctl

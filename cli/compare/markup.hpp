// HTML and SVG, built so that text from a report can never become markup.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace kokkosctl {

class Markup {
 public:
  using Attributes = std::initializer_list<std::pair<std::string_view, std::string>>;

  Markup() = default;
  /// Text, which is escaped.
  Markup(const std::string& text) {
    for (const char letter : text) {
      switch (letter) {
        case '&': source_ += "&amp;"; break;
        case '<': source_ += "&lt;"; break;
        case '>': source_ += "&gt;"; break;
        case '"': source_ += "&quot;"; break;
        default: source_ += letter;
      }
    }
  }
  Markup(const char* text) : Markup(std::string(text)) {}

  /// Only for our own files.
  static Markup verbatim(std::string source) {
    Markup markup;
    markup.source_ = std::move(source);
    return markup;
  }

  const std::string& source() const { return source_; }
  bool empty() const { return source_.empty(); }

  Markup& operator+=(const Markup& more) {
    source_ += more.source_;
    return *this;
  }
  friend Markup operator+(Markup first, const Markup& second) { return first += second; }

 private:
  std::string source_;
};

inline Markup element(const std::string& tag, Markup::Attributes attributes,
                      const Markup& contents = {}) {
  std::string start = "<" + tag;
  for (const auto& [name, value] : attributes) {
    start += " " + std::string(name) + "=\"" + Markup(value).source() + "\"";
  }
  return Markup::verbatim(start + ">" + contents.source() + "</" + tag + ">");
}

}  // namespace kokkosctl

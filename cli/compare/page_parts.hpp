// What the pages of benchmarks and of profiles have in common.
#pragma once

#include "base/resources.hpp"
#include "compare/markup.hpp"

namespace kokkosctl {

inline Markup section(const std::string& id, const std::string& title, const std::string& lead,
                      const Markup& contents) {
  if (contents.empty()) return {};
  return element("section", {{"id", id}},
                 element("h2", {}, title) + (lead.empty() ? Markup() : element("p", {}, lead)) +
                     contents) +
         "\n";
}

inline Markup side_by_side(const Markup& figures, const char* kind) {
  return figures.empty() ? Markup() : element("div", {{"class", kind}}, figures);
}

inline Markup list_of(const Strings& lines) {
  Markup items;
  for (const auto& line : lines) items += element("li", {}, line);
  return lines.empty() ? Markup() : element("ul", {}, items);
}

inline Markup table(const Markup& headings, const Markup& rows) {
  if (rows.empty()) return {};
  return element("div", {{"class", "wide"}},
                 element("table", {}, element("tr", {}, headings) + rows));
}

/// `head` names a file in share/compare. By it, a later run knows the page as one to replace.
inline std::string whole_page(const std::string& head, const Markup& body) {
  return read_file(resource("share/compare/" + head)) +
         element("style", {}, Markup::verbatim(read_file(resource("share/compare/page.css"))))
             .source() +
         "\n" + element("body", {}, body).source() + "\n";
}

}  // namespace kokkosctl

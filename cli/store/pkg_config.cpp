// The part of the pkg-config format that our own file uses: variables, and backslashes as escapes.
#include "store/pkg_config.hpp"
#include <fmt/format.h>

namespace kokkosctl {

PkgConfigFile::PkgConfigFile(const fs::path& prefix) : prefix_(prefix) {
  for (const std::string& line : split(read_file(prefix / "lib/pkgconfig/kokkos.pc"), '\n')) {
    const std::size_t separator = line.find_first_of("=:");
    if (separator != std::string::npos)
      entries_[line.substr(0, separator)] = line.substr(separator + 1);
  }
}

Strings PkgConfigFile::words(const std::string& name) const {
  if (name == "prefix") return {prefix_.string()};
  const auto entry = entries_.find(name);
  if (entry == entries_.end()) {
    throw Error(fmt::format("the kokkos.pc in {} has no {}", in_quotes(prefix_), name),
                "Remove that folder, and the library will be built again.");
  }
  const std::string& text = entry->second;
  Strings result{""};
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) {
      result.back() += text[++at];
    } else if (text[at] == ' ') {
      result.emplace_back();
    } else if (const std::size_t end = text.find('}', at);
               text.compare(at, 2, "${") == 0 && end != std::string::npos) {
      result.back() += join(words(text.substr(at + 2, end - at - 2)), " ");
      at = end;
    } else {
      result.back() += text[at];
    }
  }
  std::erase(result, "");
  return result;
}

}  // namespace kokkosctl

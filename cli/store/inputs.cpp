// A record has a line "DIGEST PATH" for each file, and "name NAME" for each name by which a header
// may have been found: a new file of that name in a folder of CPATH would be found first.
#include "store/inputs.hpp"

#include <fmt/format.h>

#include "base/digest.hpp"

namespace kokkosctl {
namespace {

std::vector<fs::path> search_folders() {
  const Strings folders =
      split(environment("CPATH") + ":" + environment("CPLUS_INCLUDE_PATH"), ':');
  return {folders.begin(), folders.end()};
}

bool is_under_any(const fs::path& file, const std::vector<fs::path>& folders) {
  return std::any_of(folders.begin(), folders.end(), [&](const fs::path& folder) {
    return file.string().starts_with((folder / "").lexically_normal().string());
  });
}

/// One line for the entries of the search folders that have one of the `names`.
std::string rivals_line(const std::set<std::string>& names) {
  Strings rivals;
  for (const auto& folder : search_folders()) {
    for (const auto& entry : list_folder(folder)) {
      if (names.contains(entry.filename())) rivals.push_back(entry);
    }
  }
  return "rivals " + digest(join(rivals, "\n"));
}

}  // namespace

std::string record_inputs(const std::set<fs::path>& files, const std::vector<fs::path>& covered) {
  const std::vector<fs::path> searched = search_folders();
  std::string record;
  std::set<std::string> names;
  for (const auto& file : files) {
    if (is_under_any(file, covered)) continue;
    if (!searched.empty()) names.insert({file.filename(), file.parent_path().filename()});
    const bool is_system = is_under_any(file, {"/usr/include", "/usr/lib", "/usr/share"});
    if (is_system && !is_under_any(file, searched)) continue;
    record += fmt::format("{} {}\n", digest_of_file(file), file.string());
  }
  for (const auto& name : names) record += fmt::format("name {}\n", name);
  return record + rivals_line(names) + "\n";
}

bool inputs_are_unchanged(const std::string& record) {
  std::set<std::string> names;
  for (const auto& line : split(record, '\n')) {
    const std::string word = line.substr(0, line.find(' '));
    const std::string rest = trim(line.substr(word.size()));
    if (word == "rivals") return line == rivals_line(names);
    if (word == "name") {
      names.insert(rest);
    } else if (word != digest_of_file(rest)) {
      return false;
    }
  }
  return false;  // the record was cut short
}

}  // namespace kokkosctl

// Gives the keys of .kokkosctl their meaning, and refuses what has none.
#include "project/project_file.hpp"

#include <fmt/format.h>

#include "project/file_syntax.hpp"
#include "toolchain/cmake_files.hpp"
#include "toolchain/options.hpp"

namespace kokkosctl {
namespace {

Strings keys_of_top() { return {"template", "requires", "bundled", "fetched"}; }
Strings keys_of_configuration() {
  return {"backend", "arch", "topology", "debug", "sanitize", "options"};
}

const std::string& only_value(const Assignment& assignment) {
  if (assignment.values.size() == 1) return assignment.values.front().text;
  throw UsageError(assignment.key.text + " takes one value",
                   "For a second way to build, add a configuration such as [cluster].");
}

bool switch_in(const std::string& name, const std::string& value) {
  if (const auto is_on = parse_switch(value)) return *is_on;
  throw UsageError(fmt::format("{} is on or off, not '{}'", name, value), "Write ON or OFF.");
}

void require_version(const fs::path& file, const Assignment& assignment) {
  std::string version = only_value(assignment);
  version.erase(0, version.find_first_not_of(">=vV "));
  if (!leading_number(version) || version.find_first_not_of("0123456789.") != std::string::npos) {
    throw UsageError("'" + only_value(assignment) + "' is no version",
                     "Name the oldest that may build it: requires = \"" KOKKOSCTL_VERSION "\"");
  }
  if (!is_older(KOKKOSCTL_VERSION, version)) return;
  const auto message =
      "the project needs kokkosctl " + version + ", and this is " KOKKOSCTL_VERSION;
  throw Error(error_at(file, assignment.key.line, message, "").what(), "Install a newer one.");
}

/// "NAME=VALUE" as an argument for CMake, with one of Kokkos's options in its proper spelling.
std::string definition_of(std::string text, const fs::path& project) {
  if (text.starts_with("-D")) text.erase(0, 2);
  const auto equals = text.find('=');
  if (equals == std::string::npos || equals == 0 || text.starts_with('-')) {
    throw UsageError("the option '" + text + "' is not NAME=VALUE",
                     "Write \"NAME=ON\", say. A value with a comma needs the quotes.");
  }
  const std::string typed_name = trim(text.substr(0, equals));  // may end in :TYPE
  const std::string name = typed_name.substr(0, typed_name.find(':'));
  const std::string value = trim(text.substr(equals + 1));
  // The library is configured from another folder.
  if (name == "CMAKE_TOOLCHAIN_FILE") return "-D" + name + "=" + (project / value).string();

  const auto option = find_option(name);
  if (upper(name).starts_with("KOKKOS_ARCH_")) {
    throw UsageError("kokkosctl sets " + name + " itself",
                     "Write: arch = " + as_value(name.substr(name.find('_', 7) + 1)));
  }
  if (name == "Kokkos_DIR" || name == "Kokkos_ROOT") {
    throw UsageError("kokkosctl sets where Kokkos is", "Remove " + name + ".");
  }
  if (!option && is_misspelt_option(name)) {
    throw UsageError("unknown option '" + name + "'",
                     suggest_option(name) + "docs/building.md lists the options.");
  }
  if (!option) return "-D" + typed_name + "=" + value;
  if (!option->name.starts_with("Kokkos_ENABLE_")) return "-D" + option->name + "=" + value;

  const bool is_on = switch_in(option->name, value);
  std::string definition = "-D" + option->name + (is_on ? "=ON" : "=OFF");
  if (option->support == Support::backend && definition != without_openmp) {
    throw UsageError("kokkosctl sets " + option->name + " itself",
                     "Choose with the key backend: backend = \"cuda\", say.");
  }
  if (option->support == Support::refused && is_on) {
    throw UsageError("this implementation lacks " + option->name, "Remove it.");
  }
  return definition;
}

class SectionChecker {
 public:
  SectionChecker(fs::path file, const Section& section)
      : file_(std::move(file)), section_(section) {}

  Request request() {
    for (const auto& assignment : section_.assignments) {
      at_line(assignment.key, [&] { require_new_key(assignment.key); });
      for (const Word& value : assignment.values) {
        at_line(value, [&] { apply(assignment, value.text); });
      }
    }
    return request_;
  }

 private:
  void at_line(const Word& word, const std::function<void()>& action) const try {
    action();
  } catch (const UsageError& error) {
    throw error_at(file_, word.line, error.what(), error.hint());
  }

  void require_new_key(const Word& key) {
    Strings keys = keys_of_configuration();
    if (section_.name.text.empty()) append(keys, keys_of_top());
    if (!contains(keys, key.text) && contains(keys_of_top(), key.text)) {
      throw UsageError(key.text + " is for the whole project", "Move it above the first heading.");
    }
    if (!contains(keys, key.text)) throw unknown_name("key", key.text, keys);
    if (const auto [first, is_new] = lines_.emplace(key.text, key.line); !is_new) {
      throw UsageError(fmt::format("{} was set on line {}", key.text, first->second),
                       R"(Keep one of them. A list holds several values: ["one", "two"].)");
    }
  }

  void apply(const Assignment& assignment, const std::string& value) {
    const std::string& key = assignment.key.text;
    const fs::path project = file_.parent_path();
    if (value.empty()) throw UsageError(key + " has an empty value", "Fill it in, or remove it.");
    if (key == "backend") request_.backend = lower(only_value(assignment));
    if (key == "arch") append(request_.architectures, split(value, ','));
    if (key == "topology") request_.topology = project / only_value(assignment);
    if (key == "debug") request_.debug = switch_in(key, only_value(assignment));
    if (key == "sanitize") request_.sanitizers.push_back(value);
    if (key == "options") request_.cmake_arguments.push_back(definition_of(value, project));
    require_known_names(request_);
  }

  fs::path file_;
  const Section& section_;
  Request request_;
  std::map<std::string, std::size_t> lines_;  // of the keys so far
};

/// It becomes part of a build folder's name.
void require_plain_name(const fs::path& file, const Word& name) {
  const bool is_plain =
      name.text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
  if (is_plain && !name.text.empty()) return;
  throw error_at(file, name.line, "'" + name.text + "' cannot name a configuration",
                 "Use letters, digits, _ and -.");
}

std::string as_list(const Strings& values) {
  Strings quoted;
  std::transform(values.begin(), values.end(), std::back_inserter(quoted), as_value);
  return "[" + join(quoted, ", ") + "]";
}

}  // namespace

Request ProjectFile::under(const Request& flags) const {
  if (flags.name.empty()) return overlay(top, flags);
  if (const auto found = configurations.find(flags.name); found != configurations.end()) {
    return overlay(overlay(top, found->second), flags);
  }
  Strings names;
  for (const auto& configuration : configurations) names.push_back(configuration.first);
  if (!names.empty()) throw unknown_name("configuration", flags.name, names);
  throw UsageError("unknown configuration '" + flags.name + "'",
                   "Add a section [" + flags.name + "] to the project's .kokkosctl.");
}

ProjectFile read_project_file(const fs::path& project) {
  const fs::path file = project / project_marker;
  if (project.empty() || !fs::is_regular_file(file)) return {};
  const std::vector<Section> sections = read_sections(file);

  // First, since a newer kokkosctl may know more keys.
  for (const auto& assignment : sections.front().assignments) try {
      if (assignment.key.text == "requires") require_version(file, assignment);
    } catch (const UsageError& error) {
      throw error_at(file, assignment.key.line, error.what(), error.hint());
    }

  ProjectFile result{SectionChecker(file, sections.front()).request(), {}, {}};
  for (const auto& [key, values] : sections.front().assignments) {
    for (const Word& value : values) {
      if (key.text == "bundled") result.replaced.bundled.push_back(value.text);
      if (key.text == "fetched") result.replaced.fetched.push_back(value.text);
    }
  }
  for (auto section = sections.begin() + 1; section != sections.end(); ++section) {
    const Word& name = section->name;
    require_plain_name(file, name);
    if (!result.configurations.emplace(name.text, SectionChecker(file, *section).request())
             .second) {
      throw error_at(file, name.line, "[" + name.text + "] is there twice", "Join the two.");
    }
  }
  return result;
}

Request as_stored(Request flags, const fs::path& project) {
  require_known_names(flags);
  flags.backend = lower(flags.backend);
  flags.cmake_arguments = normalised_cmake_arguments(flags.cmake_arguments);
  for (auto& argument : flags.cmake_arguments) {
    if (printable(argument) != argument) throw UsageError("an option has a control character");
    argument = definition_of(argument, {});
    // A path within the project has to hold in every clone.
    const std::string inside = "=" + (project / "").string();
    if (const auto at = argument.find(inside);
        at != std::string::npos && variable_defined_by(argument) == "CMAKE_TOOLCHAIN_FILE") {
      argument.replace(at, inside.size(), "=");
    }
  }
  return flags;
}

std::string new_project_file(const std::string& template_name, const Request& request,
                             const Replaced& replaced) {
  std::string origin;
  if (!template_name.empty()) origin += "template = " + as_value(template_name) + "\n";
  if (!replaced.bundled.empty()) {
    origin +=
        "bundled = " + as_list(replaced.bundled) + "  # the library takes this Kokkos's place\n";
  }
  if (!replaced.fetched.empty()) {
    origin +=
        "fetched = " + as_list(replaced.fetched) + "  # FetchContent gets the library for this\n";
  }
  Strings options;
  for (const auto& argument : request.cmake_arguments) options.push_back(argument.substr(2));
  return fmt::format(
      R"(# How kokkosctl builds this project. Commit this file.
{}requires = "{}"  # the oldest kokkosctl that may build it

# "auto" and an empty list take what suits the machine.
backend = {}
arch = {}

# For CMake, such as "Kokkos_ENABLE_DEBUG_BOUNDS_CHECK=ON".
options = {}

# A named configuration, for 'kokkosctl build --config cluster':
# [cluster]
# backend = "cuda"
# arch = ["h100"]
)",
      origin, KOKKOSCTL_VERSION, as_value(request.backend.empty() ? "auto" : request.backend),
      as_list(request.architectures), as_list(options));
}

}  // namespace kokkosctl

// Reads CMake's command line, cache and trace, and the compilers' dependency files.
#include "toolchain/cmake_files.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

namespace kokkosctl {
namespace {

/// Where the path starts in an argument that names a script; 0 in any other.
std::size_t start_of_script(const std::string& argument) {
  if (argument.starts_with("-C")) return 2;
  const bool is_toolchain =
      starts_with_any(argument, {"-DCMAKE_TOOLCHAIN_FILE=", "-DCMAKE_TOOLCHAIN_FILE:"});
  return is_toolchain ? argument.find('=') + 1 : 0;
}

/// The words of a Makefile rule, where "\ " is a space and "$$" a dollar.
Strings words_of_rule(std::string_view rule) {
  Strings words{""};
  for (std::size_t at = 0; at < rule.size(); ++at) {
    if (starts_with_any(rule.substr(at), {"\\ ", "\\#", "$$"})) {
      words.back() += rule[++at];
    } else if (rule[at] == ' ' || rule[at] == '\n') {
      words.emplace_back();
    } else {
      words.back() += rule[at];
    }
  }
  return words;
}

}  // namespace

Strings normalised_cmake_arguments(const Strings& arguments) {
  constexpr std::string_view toolchain = "--toolchain";
  Strings joined;
  for (const auto& argument : arguments) {
    if (!joined.empty() && (joined.back() == "-D" || joined.back() == "-C")) {
      joined.back() += argument;
    } else if (!joined.empty() && joined.back() == toolchain) {
      joined.back() += "=" + argument;
    } else {
      joined.push_back(argument);
    }
  }
  for (auto& argument : joined) {
    if (argument.starts_with("--toolchain=")) {
      argument.replace(0, toolchain.size(), "-DCMAKE_TOOLCHAIN_FILE");
    }
    const std::size_t start = start_of_script(argument);
    if (start == 0 || !fs::exists(argument.substr(start))) continue;
    argument = argument.substr(0, start) + fs::absolute(argument.substr(start)).string();
  }
  return joined;
}

std::string variable_defined_by(const std::string& argument) {
  return argument.starts_with("-D") ? argument.substr(2, argument.find_first_of(":=") - 2) : "";
}

std::string take_definition(Strings& arguments, std::string_view variable) {
  std::string value;
  const auto defines = [&](const auto& argument) {
    return variable_defined_by(argument) == variable;
  };
  for (const auto& argument : arguments) {
    if (defines(argument)) value = argument.substr(argument.find('=') + 1);
  }
  std::erase_if(arguments, defines);
  return value;
}

std::vector<fs::path> cmake_scripts(const Strings& arguments) {
  std::vector<fs::path> scripts;
  if (auto file = environment("CMAKE_TOOLCHAIN_FILE"); !file.empty()) scripts.emplace_back(file);
  for (const auto& argument : arguments) {
    if (const auto start = start_of_script(argument)) scripts.emplace_back(argument.substr(start));
  }
  return scripts;
}

Variables read_cmake_cache(const fs::path& build_folder) {
  Variables cache;
  for (const auto& line : split(read_file_or_nothing(build_folder / "CMakeCache.txt"), '\n')) {
    const auto equals = line.find('=');
    if (equals == std::string::npos || starts_with_any(line, {"#", "//"})) continue;
    cache[line.substr(0, line.find(':'))] = line.substr(equals + 1);
  }
  return cache;
}

std::set<fs::path> scripts_in_trace(const fs::path& trace) {
  std::set<fs::path> scripts;
  std::ifstream lines(trace);
  for (std::string line; std::getline(lines, line);) {
    const auto call = nlohmann::json::parse(line, nullptr, false);
    if (call.contains("file")) scripts.insert(call["file"].get<std::string>());
  }
  return scripts;
}

std::set<fs::path> files_in_depfiles(const fs::path& build_folder) {
  std::set<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(build_folder)) {
    if (!entry.path().string().ends_with(".o.d")) continue;
    for (const auto& word : words_of_rule(read_file(entry))) {
      if (word.starts_with('/') && !word.ends_with(':')) files.insert(word);
    }
  }
  return files;
}

}  // namespace kokkosctl

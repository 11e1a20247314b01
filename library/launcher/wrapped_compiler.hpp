// A host compiler such as mpicxx or Cray's CC is a wrapper that adds folders, defines and libraries
// to each command. A Clang that runs in its place needs the same. Wrappers differ in how they are
// asked, but the GCC or Clang behind each one prints its steps for -###, so that is read instead.
#pragma once

#include "arguments.hpp"

namespace kokkosctl::launcher {

struct AddedOptions {
  Words compile;
  Words link;
};

// Prints the steps of building a program, on the standard error, and runs none of them.
inline Words dry_run_of(const std::string& compiler) {
  return {compiler, "-###", "-x", "c++", "/dev/null", "-x", "none", "-o", "/dev/null"};
}

// A compiler's own headers and runtime would clash with those of the one that replaces it.
inline bool belongs_to_compiler(std::string_view word) {
  const auto mentions = [&](std::string_view part) { return word.find(part) != word.npos; };
  return mentions("/lib/clang/") || mentions("/lib/gcc/") || mentions("/lib64/gcc/") ||
         is_one_of(word, {"-lc", "-lgcc", "-lgcc_s", "-lgcc_eh", "-lgomp", "-lstdc++", "-lc++"});
}

// A driver passes on the options that it was given as two words, and spells its own as one.
inline void collect_compile_options(const Words& step, Words& options) {
  for (std::size_t at = 0; at + 1 < step.size(); ++at) {
    if (is_one_of(step[at], {"-I", "-isystem", "-idirafter", "-D"}) &&
        !belongs_to_compiler(step[at + 1]))
      options.insert(options.end(), {step[at], step[at + 1]});
  }
}

inline void collect_link_options(const Words& step, Words& options) {
  for (std::size_t at = 1; at < step.size(); ++at) {
    const std::string& word = step[at];
    if (is_one_of(word, {"-plugin", "-dynamic-linker", "-o"})) {
      ++at;
    } else if (word == "-rpath" && at + 1 < step.size()) {
      options.insert(options.end(), {"-Xlinker", word, "-Xlinker", step[++at]});
    } else if (word.starts_with("-rpath=")) {
      options.insert(options.end(), {"-Xlinker", word});
    } else if (!belongs_to_compiler(word) && (word.starts_with("-L") || word.starts_with("-l") ||
                                              is_one_of(extension_of(word), {".so", ".a"}))) {
      options.push_back(word);
    }
  }
}

// Reads what dry_run_of() prints. Each step is a line that starts with a space; the last one links.
inline AddedOptions read_dry_run(std::string_view text) {
  std::vector<Words> steps;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (line.starts_with(' ')) steps.push_back(split_response_file(line));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  AddedOptions added;
  const auto compiles = std::find_if(steps.begin(), steps.end(), [](const Words& step) {
    return std::count(step.begin(), step.end(), "/dev/null") != 0;
  });
  if (compiles == steps.end()) return added;
  collect_compile_options(*compiles, added.compile);
  collect_link_options(steps.back(), added.link);
  return added;
}

}  // namespace kokkosctl::launcher

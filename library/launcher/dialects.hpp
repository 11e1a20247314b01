// Spells one argument of a user's command for nvcc, for Clang or for the host compiler.
#pragma once

#include "arguments.hpp"

namespace kokkosctl::launcher {

// The host linker cannot read a GPU compiler's link-time objects, and no GPU compiler reads the
// module flags that CMake 3.28 gives every C++20 file. The route names the language itself.
inline bool suits_no_gpu_compiler(std::string_view option) {
  return is_one_of(name_of(option), {"-flto", "-ffat-lto-objects", "-fno-fat-lto-objects",
                                     "-fmodules-ts", "-fmodule-mapper", "-fdeps-format", "-x"});
}

// nvcc reads an option's value as a list, in which these characters have a meaning.
inline std::string as_list_item(std::string_view text) {
  std::string item;
  for (const char letter : text) {
    if (letter == ',' || letter == '\\' || letter == '"') item += '\\';
    item += letter;
  }
  return item;
}

// nvcc pastes host options into a shell command as they are. It does the same with its own -D, in
// double quotes, so defines go this way too: nothing else keeps a `$` or a backtick as text.
inline std::string for_host_compiler(std::string_view word) {
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return "-Xcompiler=" + as_list_item(quoted + "'");
}

inline void append_for_nvcc(Words& command, const Argument& argument) {
  const auto& [word, value] = argument;
  // The standard and the host compiler are already on the command line. The pedantic warnings would
  // be about the C++ that nvcc generates.
  if (is_listed(name_of(word), "std") || names_host_compiler(word) ||
      is_one_of(word, {"-Wpedantic", "-Werror=pedantic", "-pedantic", "-pedantic-errors",
                       "-Wold-style-cast", "-Werror=old-style-cast"})) {
    return;
  }
  if (word == "-include" && value) {
    append(command, {word, as_list_item(*value)});
  } else if (!word.starts_with('-') || is_nvcc_option(word) ||
             is_one_of(word, {"-c", "-o", "-w", "-MD", "-MMD", "-MP", "-MF", "-MT"})) {
    append(command, argument);
  } else {
    command.push_back(for_host_compiler(word));
    if (value) command.push_back(for_host_compiler(*value));
  }
}

inline void append_for_clang(Words& command, const Argument& argument) {
  if (argument.word == "-include" && argument.value) {
    // -Xclang bypasses the driver, which would pick up a header precompiled by the host compiler.
    command.insert(command.end(), {"-Xclang", "-include", "-Xclang", *argument.value});
  } else {
    append(command, argument);
  }
}

// Projects that expect nvcc_wrapper give nvcc's options to every command, links included.
inline void append_for_host(Words& command, const Argument& argument) {
  const std::string& word = argument.word;
  if (carries_linker_options(word)) {
    command.push_back("-Wl," + argument.given_value());
  } else if (carries_host_options(word)) {
    std::string options = argument.given_value();
    std::replace(options.begin(), options.end(), ',', ' ');
    for (const std::string& option : split_response_file(options)) command.push_back(option);
  } else if (!is_nvcc_option(word)) {
    append(command, argument);
  }
}

}  // namespace kokkosctl::launcher

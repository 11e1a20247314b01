// Turns a command for the host compiler into the same command for a GPU compiler. Nothing here
// touches the system.
#pragma once

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace kokkosctl::launcher {

using Words = std::vector<std::string>;

// Kokkos::kokkos defines this. A later -U keeps a file with the host compiler.
inline constexpr std::string_view marker = "KOKKOSCTL_USE_GPU_COMPILER";

enum class Dialect { nvcc, clang };

struct Route {
  Dialect dialect = Dialect::nvcc;
  std::string gpu_compiler;
  std::string host_compiler;  // as the build system spells it in the command
  Words gpu_flags;            // in the GPU compiler's own dialect
};

// An option with its value, if that is a word of its own, or a file name.
struct Argument {
  std::string word;
  std::optional<std::string> value;
};

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), word) != choices.end();
}

inline std::string_view name_of(std::string_view option) {
  return option.substr(0, option.find('='));
}

// nvcc takes most of its options with one dash or two.
inline std::string_view without_dashes(std::string_view option) {
  if (!option.starts_with('-')) return {};
  return option.substr(option.starts_with("--") ? 2 : 1);
}

inline bool is_nvcc_option_with_value(std::string_view name) {
  return name == "--Werror" || is_one_of(without_dashes(name), {"Xcompiler",
                                                                "Xcudafe",
                                                                "Xptxas",
                                                                "arch",
                                                                "code",
                                                                "default-stream",
                                                                "diag-error",
                                                                "diag-suppress",
                                                                "diag-warn",
                                                                "fmad",
                                                                "ftz",
                                                                "gencode",
                                                                "generate-code",
                                                                "gpu-architecture",
                                                                "maxrregcount",
                                                                "prec-div",
                                                                "prec-sqrt",
                                                                "rdc",
                                                                "relocatable-device-code",
                                                                "split-compile",
                                                                "threads"});
}

inline bool is_nvcc_option(std::string_view option) {
  return is_nvcc_option_with_value(name_of(option)) ||
         is_one_of(without_dashes(option),
                   {"G", "Wext-lambda-captures-this", "Wno-deprecated-gpu-targets", "device-debug",
                    "expt-extended-lambda", "expt-relaxed-constexpr", "extended-lambda",
                    "generate-line-info", "keep", "lineinfo", "res-usage", "resource-usage",
                    "src-in-ptx", "use_fast_math"});
}

inline bool takes_next_word(std::string_view option) {
  return is_nvcc_option_with_value(option) ||
         is_one_of(option, {"-o",          "-x",         "-B",        "-D",
                            "-U",          "-I",         "-MF",       "-MT",
                            "-MQ",         "-include",   "-imacros",  "-isystem",
                            "-iquote",     "-idirafter", "-isysroot", "-Xpreprocessor",
                            "-Xassembler", "-Xlinker",   "-Xclang",   "-mllvm",
                            "-target",     "--param",    "--sysroot"});
}

// The host linker cannot read a GPU compiler's link-time objects, and no GPU compiler reads the
// module flags that CMake 3.28 gives every C++20 file. The route names the language itself.
inline bool suits_no_gpu_compiler(std::string_view option) {
  return is_one_of(name_of(option), {"-flto", "-ffat-lto-objects", "-fno-fat-lto-objects",
                                     "-fmodules-ts", "-fmodule-mapper", "-fdeps-format", "-x"});
}

inline std::vector<Argument> parse(Words::const_iterator word, Words::const_iterator end) {
  std::vector<Argument> arguments;
  while (word != end) {
    Argument argument{*word++, std::nullopt};
    if (takes_next_word(argument.word) && word != end) argument.value = *word++;
    arguments.push_back(argument);
  }
  return arguments;
}

// True for a command that makes an object file from a marked source.
inline bool is_for_gpu(const std::vector<Argument>& arguments) {
  bool marked = false;
  bool makes_object = false;
  for (const auto& [word, value] : arguments) {
    const std::string option = word + value.value_or("");
    if (option == "-xc++-header") return false;
    if (option == "-c") makes_object = true;
    if (!option.starts_with("-D") && !option.starts_with("-U")) continue;
    if (name_of(option).substr(2) == marker) marked = option[1] == 'D';
  }
  return marked && makes_object;
}

inline void append(Words& command, const Argument& argument) {
  command.push_back(argument.word);
  if (argument.value) command.push_back(*argument.value);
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
  // The route sets the standard. The warnings would be about the C++ that nvcc generates.
  if (word.starts_with("-std=") ||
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
    // Past the driver, which would pick up a header precompiled by the host compiler.
    command.insert(command.end(), {"-Xclang", "-include", "-Xclang", *argument.value});
  } else {
    append(command, argument);
  }
}

// The command to run in place of `[wrapper...] compiler arguments...`, or nothing if that command
// is not for the GPU. Wrappers such as ccache stay in front.
inline std::optional<Words> translate(const Route& route, const Words& original) {
  const auto named = std::find(original.begin(), original.end(), route.host_compiler);
  const auto search_from = named == original.end() ? original.begin() : named;
  // With CXX="ccache g++" the build system takes ccache for the compiler.
  const auto first_option = std::find_if(search_from, original.end(),
                                         [](const auto& word) { return word.starts_with('-'); });
  if (first_option == original.begin()) return std::nullopt;
  const auto compiler = first_option - 1;

  const std::vector<Argument> arguments = parse(first_option, original.end());
  if (!is_for_gpu(arguments)) return std::nullopt;

  const bool nvcc = route.dialect == Dialect::nvcc;
  Words command(original.begin(), compiler);
  command.push_back(route.gpu_compiler);
  if (nvcc) command.insert(command.end(), {"-ccbin", *compiler});
  command.insert(command.end(), route.gpu_flags.begin(), route.gpu_flags.end());
  for (const Argument& argument : arguments) {
    if (suits_no_gpu_compiler(argument.word)) continue;
    (nvcc ? append_for_nvcc : append_for_clang)(command, argument);
  }
  return command;
}

// The words of a response file, by GCC's rules: white space separates, quotes group, and a
// backslash makes the next character plain.
inline Words split_response_file(std::string_view text) {
  Words words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (letter == '\\' && at + 1 < text.size()) {
      words.back() += text[++at];
    } else if (quote != 0 && letter == quote) {
      quote = 0;
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else {
      words.back() += letter;
    }
  }
  return words;
}

// Replaces each @file by its words. `read` returns a file's text, or nothing if it cannot; that
// word then stays, as it does in GCC.
template <class Read>
Words expand_response_files(Words words, const Read& read) {
  constexpr int most_files = 2000;
  int files = 0;
  for (auto word = words.begin(); word != words.end();) {
    const std::optional<std::string> text =
        word->starts_with('@') ? read(word->substr(1)) : std::nullopt;
    if (!text) {
      ++word;
      continue;
    }
    if (++files > most_files) throw std::runtime_error(*word + " seems to include itself");
    const Words inner = split_response_file(*text);
    word = words.insert(words.erase(word), inner.begin(), inner.end());
  }
  return words;
}

struct Invocation {
  Route route;
  Words command;
};

// Reads the launcher's own command line.
inline Invocation parse_invocation(const Words& words) {
  Route route;
  auto word = words.begin();
  for (; word != words.end() && word->starts_with("--"); ++word) {
    const std::string_view name = name_of(*word);
    const std::string value = word->substr(std::min(name.size() + 1, word->size()));
    if (name == "--nvcc" || name == "--clang") {
      route.dialect = name == "--nvcc" ? Dialect::nvcc : Dialect::clang;
      route.gpu_compiler = value;
    } else if (name == "--host") {
      route.host_compiler = value;
    } else if (name == "--flag") {
      route.gpu_flags.push_back(value);
    } else {
      throw std::invalid_argument("unknown option " + *word);
    }
  }
  if (route.gpu_compiler.empty()) throw std::invalid_argument("no GPU compiler is named");
  if (word == words.end()) throw std::invalid_argument("there is no command to run");
  return {route, Words(word, words.end())};
}

}  // namespace kokkosctl::launcher

// Reads a compiler's command line: its response files, its options and its files.
#pragma once

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "nvcc_options.hpp"

namespace kokkosctl::launcher {

using Words = std::vector<std::string>;

// An option with its value, if that is a word of its own, or a file name.
struct Argument {
  std::string word;
  std::optional<std::string> value;

  // The value, whether it is the next word or follows a '='.
  std::string given_value() const { return value.value_or(word.substr(word.find('=') + 1)); }
};

inline std::string_view extension_of(std::string_view file) {
  const std::size_t dot = file.find_last_of("./");
  return file.starts_with('-') || dot == std::string_view::npos ? "" : file.substr(dot);
}

inline bool is_source(std::string_view word) {
  return is_one_of(extension_of(word), {".cpp", ".cc", ".cxx", ".c++", ".C", ".cu", ".hip"});
}

inline bool is_object_or_archive(std::string_view word) {
  return is_one_of(extension_of(word), {".o", ".a"});
}

inline bool is_for_linker(std::string_view word) {
  return word.starts_with("-l") || word.starts_with("-L") || word.starts_with("-Wl,") ||
         word.starts_with("-static") || word.starts_with("-fuse-ld=") ||
         is_one_of(word, {"-Xlinker", "-shared", "-rdynamic", "-pie", "-no-pie"});
}

inline bool takes_next_word(std::string_view option) {
  return is_nvcc_option_with_value(option) ||
         is_one_of(
             option,
             {"-L",          "-l",       "-o",      "-x",         "-B",        "-D",
              "-U",          "-I",       "-MF",     "-MT",        "-MQ",       "-include",
              "-imacros",    "-isystem", "-iquote", "-idirafter", "-isysroot", "-Xpreprocessor",
              "-Xassembler", "-Xlinker", "-Xclang", "-mllvm",     "-target",   "--param",
              "--sysroot",   "--std"});
}

inline std::vector<Argument> parse(Words::const_iterator word, Words::const_iterator end) {
  std::vector<Argument> arguments;
  while (word != end) {
    Argument argument{*word++, std::nullopt};
    if (argument.word == "-Werror" && word != end && is_nvcc_warning(*word))
      argument.word = "--Werror";
    if (takes_next_word(argument.word) && word != end) argument.value = *word++;
    arguments.push_back(argument);
  }
  return arguments;
}

inline void append(Words& command, const Argument& argument) {
  command.push_back(argument.word);
  if (argument.value) command.push_back(*argument.value);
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

}  // namespace kokkosctl::launcher

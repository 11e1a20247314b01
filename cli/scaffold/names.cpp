// Derives identifiers from a name, and puts them in place of the stand-ins.
#include "scaffold/names.hpp"

#include <dlfcn.h>

#include <cctype>

namespace kokkosctl {
namespace {

/// Targets that CMake makes itself, files beside which the program is built, and what it links.
constexpr std::string_view reserved_by_cmake =
    "all all_build clean cmake_check_build_system cmake_force cmakefiles default_target depend dl "
    "edit_cache help install kokkos list_install_components makefile package package_source "
    "preinstall rebuild_cache run_tests test testing zero_check";

/// The keywords, and the names that a compiler or a program has taken.
constexpr std::string_view reserved_by_cxx =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if inline int long mutable namespace new noexcept not "
    "not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "return short signed sizeof static static_assert static_cast struct switch template this "
    "thread_local throw true try typedef typeid typename union unsigned using virtual void "
    "volatile wchar_t while xor xor_eq cuda linux main std unix";

bool is_among(const std::string& word, std::string_view words) {
  return contains(split(words, ' '), word);
}

bool is_prose(const fs::path& file) {
  return is_among(lower(file.extension().string()), ".md .markdown .rst") ||
         is_among(lower(file.filename().string()), "readme readme.txt");
}

}  // namespace

std::string identifier_for(std::string_view name) {
  std::string words;
  for (const unsigned char letter : name) {
    const bool keep =
        std::isalnum(letter) != 0 || letter == '_' || (letter == '-' && !trim(words).empty());
    words += keep ? static_cast<char>(letter) : ' ';
  }
  const std::string identifier = join(split(words, ' '), "_");
  if (identifier.empty()) return "app";
  return is_among(lower(identifier), reserved_by_cmake) ? identifier + "_app" : identifier;
}

std::string namespace_for(std::string_view name) {
  std::string word = identifier_for(name);
  std::replace(word.begin(), word.end(), '-', '_');
  // The C library's functions, such as random and gamma, are in the global namespace too.
  const bool is_taken =
      is_among(word, reserved_by_cxx) || dlsym(RTLD_DEFAULT, word.c_str()) != nullptr;
  return is_taken || leading_number(word.substr(0, 1)) ? "lib" + word : word;
}

ProjectNames::ProjectNames(const std::string& name)
    : in_code_{{"My Project", identifier_for(name)},
               {"my_project", identifier_for(name)},
               {"my_namespace", namespace_for(name)},
               {"MY_PROJECT", upper(namespace_for(name))},
               {"my_kokkosctl_version", KOKKOSCTL_VERSION}},
      in_prose_(in_code_) {
  in_prose_.front().second = name;
}

std::string ProjectNames::in_path(const fs::path& path) const {
  return fill_in(path.string(), in_code_);
}

std::string ProjectNames::in_text(std::string_view text, const fs::path& file) const {
  return fill_in(text, is_prose(file) ? in_prose_ : in_code_);
}

/// One pass, so that a name which itself holds a stand-in stays as it was typed.
std::string ProjectNames::fill_in(std::string_view text, const StandIns& stand_ins) {
  std::string result;
  for (std::size_t next = 0; (next = text.find_first_of("mM")) != std::string_view::npos;) {
    result += text.substr(0, next);
    text.remove_prefix(next);
    const auto found = std::find_if(stand_ins.begin(), stand_ins.end(),
                                    [&](const auto& pair) { return text.starts_with(pair.first); });
    const bool replace = found != stand_ins.end();
    result += replace ? found->second : text.substr(0, 1);
    text.remove_prefix(replace ? found->first.size() : 1);
  }
  return result.append(text);
}

}  // namespace kokkosctl

// Sets each name, macro, header and option in a project against what the library offers.
#include "adopt/gaps.hpp"

#include "hardware/architectures.hpp"
#include "toolchain/cmake_files.hpp"
#include "toolchain/options.hpp"

namespace kokkosctl {
namespace {

/// Empty if there is none. `value` may be a variable, and then the option may be on.
std::string problem_of_option(const std::string& name, const std::string& value) {
  if (!parse_switch(value).value_or(!value.empty()) || contains(name, '$')) return {};
  if (constexpr std::string_view start = "Kokkos_ARCH_"; name.starts_with(start)) {
    const std::string arch = name.substr(start.size());
    const bool is_known = arch == "NATIVE" || architectures().cpu_named(arch) != nullptr ||
                          architectures().gpu_named(arch) != nullptr;
    return is_known ? "" : "no architecture " + name;
  }
  if (!name.starts_with("Kokkos_ENABLE_")) return {};
  const auto option = find_option(name);
  if (!option) return trim("no option " + name + ". " + suggest_option(name));
  if (option->support == Support::without_effect) return "no effect of the option " + name;
  return option->support == Support::refused ? "no option " + name : "";
}

/// Whether it has `namespace Kokkos {` or `using namespace Kokkos`, anywhere.
bool opens_kokkos(const CppSource& source) {
  const auto opens = [](const CppToken& word, const CppToken& name) {
    return word.text == "namespace" && (name.text + "::").starts_with("Kokkos::");
  };
  return std::ranges::adjacent_find(source.code, opens) != source.code.end();
}

class GapFinder {
 public:
  /// What the project declares itself is no gap, so it is added to the offer.
  GapFinder(const SourceTree& tree, Offer offer) : offer_(std::move(offer)) {
    for (const auto& file : tree.sources) {
      const CppSource source = read_cpp(read_file_or_nothing(tree.folder / file));
      offer_.declarations.add(source);
      own_.add(source);
      own_headers_.insert(file.extension() == ".in" ? file.stem() : file.filename());
    }
    for (const auto& call : tree.calls) cmake_text_ += join(call.arguments, " ") + " ";
  }

  void look_at(const fs::path& file, const CppSource& source) {
    for (const CppToken& include : source.includes) {
      note(problem_of_header(include.text), {file, include.line, include.condition});
    }
    const bool is_open = opens_kokkos(source);
    for (const auto* tokens : {&source.code, &source.macro_bodies}) {
      for (auto token = tokens->begin(); token != tokens->end(); ++token) {
        const bool is_pasted = token + 1 != tokens->end() && token[1].text == "#";
        if (is_pasted) continue;
        note(problem_of_name(token->text, is_open), {file, token->line, token->condition});
      }
    }
  }

  void look_at(const CMakeCall& call) {
    const Strings& words = call.arguments;
    const GapUse use{call.file, call.line};
    if (call.command == "set" && words.size() > 1) note(problem_of_option(words[0], words[1]), use);
    if (call.command == "option" && words.size() > 2)
      note(problem_of_option(words[0], words[2]), use);
    for (const auto& word : words) {
      note(problem_of_option(variable_defined_by(word), word.substr(word.find('=') + 1)), use);
    }
  }

  const std::vector<Gap>& gaps() const { return gaps_; }

 private:
  std::string problem_of_header(const std::string& path) const {
    const std::string name = fs::path(path).filename();
    const bool is_of_kokkos = starts_with_any(name, {"Kokkos_", "KokkosExp_", "KokkosCore_"}) ||
                              path.starts_with("desul/");
    const bool is_there = offer_.headers.contains(path) || own_headers_.contains(name);
    return is_of_kokkos && !is_there ? "no header " + path : "";
  }

  std::string problem_of_name(const std::string& text, bool is_kokkos_open) const {
    if (text.starts_with("KOKKOS_")) {
      const bool is_defined = starts_with_any(text, {"KOKKOS_ENABLE_", "KOKKOS_ARCH_"}) ||
                              offer_.declarations.has_constant(text) ||
                              cmake_text_.find(text) != std::string::npos;
      return is_defined ? "" : "no macro " + text;
    }
    const std::string name = own_.without_alias(text);
    const bool is_full = name.starts_with("Kokkos::");
    if (!is_full && !is_kokkos_open) return {};
    const auto missing = is_full ? offer_.declarations.missing_part(name)
                                 : offer_.declarations.missing_part_within_kokkos(name);
    return missing ? "no name " + *missing : "";
  }

  void note(const std::string& problem, const GapUse& use) {
    if (problem.empty()) return;
    const auto [found, is_new] = places_.emplace(problem, gaps_.size());
    if (is_new) gaps_.push_back({problem, {}});
    std::vector<GapUse>& uses = gaps_[found->second].uses;
    const auto is_unconditional = [](const GapUse& each) { return each.condition.empty(); };
    uses.insert(
        is_unconditional(use) ? std::ranges::partition_point(uses, is_unconditional) : uses.end(),
        use);
  }

  Offer offer_;
  Declarations own_;
  std::set<std::string> own_headers_;
  std::string cmake_text_;  // which may define a macro
  std::vector<Gap> gaps_;
  std::map<std::string, std::size_t> places_;  // of each problem in gaps_
};

}  // namespace

std::vector<Gap> find_gaps(const SourceTree& tree, Offer offer) {
  GapFinder finder(tree, std::move(offer));
  for (const auto& call : tree.calls) finder.look_at(call);
  for (const auto& file : tree.sources) {
    finder.look_at(file, read_cpp(read_file_or_nothing(tree.folder / file)));
  }
  return finder.gaps();
}

}  // namespace kokkosctl

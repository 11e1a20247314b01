// Turns a command for the host compiler into the commands that do the same with a GPU compiler.
// Nothing here touches the system.
#pragma once

#include <functional>

#include "dialects.hpp"
#include "wrapped_compiler.hpp"

namespace kokkosctl::launcher {

// Kokkos::kokkos defines this. A later -U keeps a file with the host compiler.
inline constexpr std::string_view marker = "KOKKOSCTL_USE_GPU_COMPILER";

enum class Dialect { nvcc, clang };

struct Route {
  Dialect dialect = Dialect::nvcc;
  std::string gpu_compiler;
  std::string host_compiler;    // as the build system spells it in the command
  Words gpu_flags;              // in the GPU compiler's own dialect
  Words link_flags = {};        // likewise; none unless device code is relocatable
  std::string real_compiler{};  // runs in place of a host compiler that is itself a wrapper
  // What a host compiler adds to its commands. It is asked only if Clang is to replace it.
  std::function<AddedOptions(const std::string& compiler)> added_by{};
};

struct Plan {
  std::vector<Words> commands;
  Words temporaries;  // files to remove afterwards
};

// One run of a compiler: `[wrapper...] compiler arguments...`.
struct Command {
  Words wrappers;
  std::string compiler;
  std::vector<Argument> arguments;

  template <class Test>
  bool any(const Test& test) const {
    return std::any_of(arguments.begin(), arguments.end(),
                       [&](const Argument& argument) { return test(argument.word); });
  }
  bool has_one_of(std::initializer_list<std::string_view> options) const {
    return any([&](std::string_view word) { return is_one_of(word, options); });
  }
  bool compiles_only() const { return has_one_of({"-c"}) || any(asks_for_device_output); }
  bool links() const {
    return !compiles_only() && !has_one_of({"-E", "-S", "-M", "-MM", "-fsyntax-only"});
  }

  std::string output() const {
    std::string file = "a.out";
    for (const auto& [word, value] : arguments)
      if (word == "-o" && value) file = *value;
    return file;
  }

  bool is_marked() const {
    if (any(asks_for_device_output)) return true;
    bool marked = any([](std::string_view word) { return extension_of(word) == ".cu"; });
    for (const auto& [word, value] : arguments) {
      const std::string option = word + value.value_or("");
      if (option == "-xc++-header") return false;
      if (!option.starts_with("-D") && !option.starts_with("-U")) continue;
      if (name_of(option).substr(2) == marker) marked = option[1] == 'D';
    }
    return marked;
  }

  bool links_gpu_runtime() const {
    return links() && any([](std::string_view word) {
             return is_one_of(word, {"-lcudart", "-lamdhip64", "-lsycl"}) ||
                    word.find("libsycl.") != std::string_view::npos ||
                    word.find("libcudart.") != std::string_view::npos ||
                    word.find("libamdhip64.") != std::string_view::npos;
           });
  }
};

inline std::optional<Command> read_command(const Route& route, const Words& words) {
  const auto named = std::find(words.begin(), words.end(), route.host_compiler);
  // With CXX="ccache g++" the build system takes ccache for the compiler.
  const auto first_argument =
      std::find_if(named == words.end() ? words.begin() : named, words.end(), [](const auto& word) {
        return word.starts_with('-') || is_source(word) || is_object_or_archive(word);
      });
  if (first_argument == words.begin()) return std::nullopt;
  const auto compiler = first_argument - 1;
  Command command{Words(words.begin(), compiler),
                  route.real_compiler.empty() ? *compiler : route.real_compiler,
                  parse(first_argument, words.end())};
  for (const Argument& argument : command.arguments) {
    if (route.dialect != Dialect::nvcc || !names_host_compiler(argument.word)) continue;
    // -ccbin may also name a folder, which the host's own commands could not run.
    const std::string chosen = argument.given_value();
    if (!chosen.empty() && !chosen.ends_with("bin") && !chosen.ends_with('/'))
      command.compiler = chosen;
  }
  return command;
}

inline Words on_host(const Route& route, const Command& command) {
  Words words = command.wrappers;
  words.push_back(command.compiler);
  for (const Argument& argument : command.arguments)
    (route.dialect == Dialect::nvcc ? append_for_host : append)(words, argument);
  return words;
}

// Wrappers such as ccache stay in front.
inline Words on_gpu(const Route& route, const Command& command, const Words& flags) {
  const bool nvcc = route.dialect == Dialect::nvcc;
  Words words = command.wrappers;
  words.push_back(route.gpu_compiler);
  if (nvcc) words.insert(words.end(), {"-ccbin", command.compiler});
  words.insert(words.end(), flags.begin(), flags.end());
  for (const Argument& argument : command.arguments) {
    if (suits_no_gpu_compiler(argument.word)) continue;
    (nvcc ? append_for_nvcc : append_for_clang)(words, argument);
  }
  // nvcc runs the host compiler, wrapper and all. Clang takes its place.
  if (!nvcc && route.added_by && command.compiler != route.gpu_compiler) {
    const AddedOptions added = route.added_by(command.compiler);
    const Words& options = command.links() ? added.link : added.compile;
    words.insert(words.end(), options.begin(), options.end());
  }
  return words;
}

// Compiles each source of a command that also links, and leaves its object in its place.
inline void compile_first(const Route& route, Command& link, Plan& plan) {
  Command options{link.wrappers, link.compiler, {}};
  for (const Argument& argument : link.arguments) {
    const std::string& word = argument.word;
    if (is_nvcc_option(word) || (word.starts_with('-') && word != "-o" && !is_for_linker(word)))
      options.arguments.push_back(argument);
  }
  std::erase_if(link.arguments, [](const Argument& argument) { return argument.word == "-x"; });
  for (Argument& argument : link.arguments) {
    if (!is_source(argument.word)) continue;
    const std::string object = link.output() + "." + std::to_string(plan.commands.size()) + ".o";
    Command compile = options;
    compile.arguments.insert(compile.arguments.end(), {{"-c", {}}, argument, {"-o", object}});
    plan.commands.push_back(on_gpu(route, compile, route.gpu_flags));
    plan.temporaries.push_back(object);
    argument.word = object;
  }
}

inline bool matters_to_device_link(std::string_view option) {
  return is_listed(name_of(option), "Xnvlink nvlink-options allow-unsupported-compiler");
}

// nvcc links the device code into one more object for the host linker.
inline void link_device_code_first(const Route& route, Command& link, Plan& plan) {
  const std::string object = link.output() + ".device.o";
  Words words{route.gpu_compiler, "-ccbin", link.compiler, "-o", object};
  words.insert(words.end(), route.link_flags.begin(), route.link_flags.end());
  for (const Argument& flag : parse(route.gpu_flags.begin(), route.gpu_flags.end()))
    if (matters_to_device_link(flag.word)) append(words, flag);
  for (const Argument& argument : link.arguments) {
    const std::string& word = argument.word;
    // The C library's archives of these names are empty, and nvcc warns of each.
    if (is_one_of(word, {"-ldl", "-lpthread", "-lrt", "-lm"})) continue;
    if (is_object_or_archive(word) || word.starts_with("-L") || matters_to_device_link(word) ||
        (word.starts_with("-l") && !is_nvcc_option(word)))
      append(words, argument);
  }
  plan.commands.push_back(words);
  plan.temporaries.push_back(object);
  link.arguments.insert(link.arguments.begin(), {object, {}});
}

// What to run in place of a command, or nothing if it is to run as it is.
inline std::optional<Plan> translate(const Route& route, const Words& original) {
  std::optional<Command> command = read_command(route, original);
  if (!command) return std::nullopt;
  if (command->is_marked() && command->compiles_only())
    return Plan{{on_gpu(route, *command, route.gpu_flags)}, {}};
  if (route.dialect == Dialect::nvcc && command->any(asks_for_device_link)) {
    Words targets = route.gpu_flags;
    std::erase_if(targets, [](const std::string& flag) { return name_of(flag) != "-gencode"; });
    return Plan{{on_gpu(route, *command, targets)}, {}};
  }

  Plan plan;
  if (command->is_marked() && command->links()) compile_first(route, *command, plan);
  const bool links_device_code = !route.link_flags.empty() && command->links_gpu_runtime();
  if (links_device_code && route.dialect == Dialect::clang) {
    plan.commands.push_back(on_gpu(route, *command, route.link_flags));
    return plan;
  }
  if (links_device_code) link_device_code_first(route, *command, plan);
  plan.commands.push_back(on_host(route, *command));
  if (plan.commands.front() == original) return std::nullopt;
  return plan;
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
    } else if (name == "--real") {
      route.real_compiler = value;
    } else if (name == "--link-flag") {
      route.link_flags.push_back(value);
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

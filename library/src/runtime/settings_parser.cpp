// One table of options gives the flags, the environment variables, the checks and the help text.
#include "runtime/settings_parser.hpp"

#include <kokkos/base/error.hpp>

#include <algorithm>
#include <cctype>

#include "base/edit_distance.hpp"

namespace Kokkos::detail {
namespace {

using Settings = InitializationSettings;
using Text = std::optional<std::string>;

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::string with_underscores(std::string name) {
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

std::string variable_for(const std::string& name) {
  std::string variable = "KOKKOS_" + with_underscores(name);
  for (char& c : variable) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return variable;
}

// A value as the user gave it.
struct Value {
  std::string source;  // the flag, variable or setting
  Text text;           // unset for a flag with no '='

  [[noreturn]] void reject(const std::string& expected, const char* example) const {
    const std::string given = text ? source + "=" + *text : source;
    throw_error("%s is not valid: the value must be %s. For example: %s=%s", given.c_str(),
                expected.c_str(), source.c_str(), example);
  }

  int integer(int least, const char* example) const {
    const auto number = to_int(text.value_or(""));
    if (!number || *number < least)
      reject("a whole number, " + std::to_string(least) + " or more", example);
    return *number;
  }

  bool boolean() const {
    const std::string word = lower_case(text.value_or("true"));
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    reject("true, yes, 1, false, no or 0", "true");
  }

  std::string strategy() const {
    if (!text || (*text != "mpi_rank" && *text != "random"))
      reject("mpi_rank or random", "mpi_rank");
    return *text;
  }

  // CTest and job scripts often leave the quotes on.
  std::string unquoted(const char* example) const {
    if (!text) reject("given after '='", example);
    const bool quoted = text->size() >= 2 && text->front() == '"' && text->back() == '"';
    return quoted ? text->substr(1, text->size() - 2) : *text;
  }
};

// The programming guide gives -1 as the value of a number that is not set.
Text as_text(int value) { return value == -1 ? Text() : std::to_string(value); }
Text as_text(bool value) { return value ? "true" : "false"; }
Text as_text(const std::string& value) { return value; }

struct Option {
  const char* name;
  const char* placeholder;
  const char* help;
  Text (*get)(const Settings&);
  void (*set)(Settings&, const Value&);
};

// An option's `get` and `set`. PARSE is the call on a Value that checks and converts it.
#define KOKKOSCTL_ACCESS(NAME, PARSE)                                                  \
  [](const Settings& s) { return s.has_##NAME() ? as_text(s.get_##NAME()) : Text(); }, \
      [](Settings& s, const Value& value) { s.set_##NAME(value.PARSE); }

constexpr Option options[] = {
    {"num-threads", "=N", "threads of the host back end",
     KOKKOSCTL_ACCESS(num_threads, integer(1, "4"))},
    {"device-id", "=N", "which of the visible GPUs to use, from 0",
     KOKKOSCTL_ACCESS(device_id, integer(0, "0"))},
    {"map-device-id-by", "=HOW", "otherwise, choose it by mpi_rank (default) or at random",
     KOKKOSCTL_ACCESS(map_device_id_by, strategy())},
    {"device-cache-mb", "=N", "MiB of freed GPU memory to keep for reuse; 0 for none",
     KOKKOSCTL_ACCESS(device_cache_mb, integer(0, "1024"))},
    {"pin-mb", "=N", "MiB of host Views to pin for faster copies to a GPU; 0 for none",
     KOKKOSCTL_ACCESS(pin_mb, integer(0, "4096"))},
    {"disable-tuning", "", "launch each GPU kernel in one fixed way, after the last has ended",
     KOKKOSCTL_ACCESS(disable_tuning, boolean())},
    {"disable-warnings", "", "print no warnings", KOKKOSCTL_ACCESS(disable_warnings, boolean())},
    {"print-configuration", "", "describe the build and the hardware at start-up",
     KOKKOSCTL_ACCESS(print_configuration, boolean())},
    {"tune-internals", "", "only sets what Kokkos::tune_internals() returns",
     KOKKOSCTL_ACCESS(tune_internals, boolean())},
    {"tools-libs", "=FILE", "load a profiling tool",
     KOKKOSCTL_ACCESS(tools_libs, unquoted("/path/to/libtool.so"))},
    {"tools-args", "=TEXT", "the tool's arguments, separated by spaces",
     KOKKOSCTL_ACCESS(tools_args, unquoted("\"-c input.txt\""))},
    {"tools-help", "", "print the tool's help and exit", KOKKOSCTL_ACCESS(tools_help, boolean())},
};

#undef KOKKOSCTL_ACCESS

std::string flag_for(const Option& option) { return std::string("--kokkos-") + option.name; }

std::string current_spelling(const std::string& flag) {
  if (flag == "--kokkos-threads") return "--kokkos-num-threads";
  if (flag == "--kokkos-device") return "--kokkos-device-id";
  if (flag == "--kokkos-tools-library") return "--kokkos-tools-libs";
  return flag;
}

const Option* find_option(const std::string& flag) {
  for (const Option& option : options)
    if (flag_for(option) == current_spelling(flag)) return &option;
  return nullptr;
}

std::string advice_for_unknown(const std::string& flag) {
  constexpr std::size_t most_typing_errors = 3;
  std::vector<std::string> known{"--kokkos-help"};
  for (const Option& option : options) known.push_back(flag_for(option));
  const auto distance = [&](const std::string& to) { return edit_distance(lower_case(flag), to); };
  const std::string& nearest = *std::min_element(
      known.begin(), known.end(), [&](auto& a, auto& b) { return distance(a) < distance(b); });
  if (distance(nearest) > most_typing_errors) return "--kokkos-help lists the flags.";
  return "Did you mean " + nearest + "?";
}

bool looks_like_ours(const std::string& flag) {
  const std::string word = lower_case(flag);
  return word.starts_with("--kokkos") || word.starts_with("-kokkos");
}

}  // namespace

CommandLine parse_command_line(const std::vector<std::string>& arguments) {
  CommandLine result;
  for (int position = 0; position < std::ssize(arguments); ++position) {
    const std::string& argument = arguments[position];
    const std::size_t equals = argument.find('=');
    const std::string flag = argument.substr(0, equals);
    if (const Option* option = find_option(flag)) {
      option->set(result.settings,
                  {flag, equals == std::string::npos ? Text() : argument.substr(equals + 1)});
    } else if (flag == "--kokkos-help") {
      result.help = result.help_only = true;
    } else {
      result.kept.push_back(position);
      if (argument == "--help") result.help = true;
      if (looks_like_ours(flag))
        result.warnings.push_back(argument + " is not a Kokkos flag. " + advice_for_unknown(flag));
    }
  }
  return result;
}

Settings complete_settings(const Settings& given, const Environment& environment) {
  Settings result;
  for (const Option& option : options) {
    const std::string variable = variable_for(option.name);
    if (const Text text = option.get(given))
      option.set(result, {with_underscores(option.name), text});
    else if (const std::string value = environment(variable); !value.empty())
      option.set(result, {variable, value});
  }
  const std::string older = environment("KOKKOS_PROFILE_LIBRARY");
  if (!result.has_tools_libs() && !older.empty()) result.set_tools_libs(older);
  return result;
}

std::string settings_help() {
  std::string help = "Kokkos flags:\n";
  const auto add = [&](std::string usage, const char* meaning) {
    usage.resize(31, ' ');
    help += "  " + usage + meaning + "\n";
  };
  for (const Option& option : options) add(flag_for(option) + option.placeholder, option.help);
  add("--kokkos-help", "print this and exit");
  return help +
         "Each setting is also an environment variable, such as KOKKOS_NUM_THREADS=4. The flag "
         "wins.\n";
}

}  // namespace Kokkos::detail

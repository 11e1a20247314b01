// Gathers the options from share/backends.json and share/options.json.
#include "toolchain/options.hpp"

#include <nlohmann/json.hpp>

#include "base/resources.hpp"

namespace kokkosctl {
namespace {

std::vector<KokkosOption> read_options() {
  std::vector<KokkosOption> options;
  const auto enable = [&](const std::string& name, Support support) {
    options.push_back({"Kokkos_ENABLE_" + upper(name), support});
  };
  const auto none = nlohmann::json::array();
  const auto backends = nlohmann::json::parse(read_file(resource("share/backends.json")));
  for (const auto& row : backends.at("backends")) {
    enable(row.at("name"), Support::backend);
    for (const auto& own : row.value("options", none)) enable(own.at("name"), Support::supported);
    for (const auto& implied : row.value("implies", none)) enable(implied, Support::supported);
  }

  const auto others = nlohmann::json::parse(read_file(resource("share/options.json")));
  for (const auto& [list, support] : {std::pair{"supported", Support::supported},
                                      {"without_effect", Support::without_effect},
                                      {"refused", Support::refused}}) {
    for (const auto& name : others.at(list)) options.push_back({name, support});
  }
  return options;
}

const std::vector<KokkosOption>& known_options() {
  static const std::vector<KokkosOption> options = read_options();
  return options;
}

}  // namespace

std::optional<KokkosOption> find_option(std::string_view name) {
  for (const auto& option : known_options()) {
    if (lower(option.name) == lower(name)) return option;
  }
  return std::nullopt;
}

std::string suggest_option(std::string_view name) {
  Strings names;
  for (const auto& option : known_options()) names.push_back(option.name);
  std::string suggestion = did_you_mean(name, names);

  // Kokkos_BOUNDS_CHECK has lost whole words.
  const std::string ending = upper(name.substr(name.find('_') + 1));
  const std::string words = ending.starts_with("ENABLE_") ? ending.substr(7) : ending;
  for (const auto& candidate : names) {
    if (suggestion.empty() && candidate.ends_with("_" + words)) {
      suggestion = did_you_mean(candidate, {candidate});
    }
  }
  return suggestion;
}

bool is_misspelt_option(std::string_view name) {
  if (name.starts_with("Kokkos_") || upper(name).starts_with("KOKKOS_ENABLE_")) return true;
  return std::any_of(known_options().begin(), known_options().end(), [&](const auto& option) {
    return !did_you_mean(name, {option.name}).empty();
  });
}

std::optional<bool> parse_switch(std::string_view word) {
  if (contains(Strings{"ON", "1", "TRUE", "YES", "Y"}, upper(word))) return true;
  if (contains(Strings{"OFF", "0", "FALSE", "NO", "N"}, upper(word))) return false;
  return std::nullopt;
}

}  // namespace kokkosctl

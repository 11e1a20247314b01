// What the user asks to have built, in flags or in the project's file, and how two such requests
// add up.
#pragma once

#include <optional>
#include <string>

#include "base/text.hpp"

namespace kokkosctl {

/// As typed. What is empty was left open.
struct Request {
  std::string backend{};
  Strings architectures{};
  std::string topology{};
  std::optional<bool> debug{};
  Strings sanitizers{};
  Strings cmake_arguments{};
  std::string name{};  // of a configuration in the project's file, in lower case

  bool operator==(const Request&) const = default;
};

/// The one definition that chooses a back end, and that users may give: for a GPU's host.
inline constexpr std::string_view without_openmp = "-DKokkos_ENABLE_OPENMP=OFF";

/// `below`, with each choice that `above` makes. Definitions add up. What suits only a back end
/// that `above` replaces, such as its GPUs, is dropped.
Request overlay(Request below, const Request& above);

}  // namespace kokkosctl

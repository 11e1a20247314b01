// Kokkos's CMake options, and what the library makes of each.
#pragma once

#include <optional>
#include <string>

#include "base/text.hpp"

namespace kokkosctl {

enum class Support { backend, supported, without_effect, refused };

struct KokkosOption {
  std::string name;
  Support support;
};

/// Takes any letter case. The Kokkos_ARCH_ options are not among these.
std::optional<KokkosOption> find_option(std::string_view name);

/// "Did you mean 'Kokkos_ENABLE_DEBUG'? " if an option is close to `name`; otherwise empty.
std::string suggest_option(std::string_view name);

/// Whether `name`, which is no option, was meant as one. A project's own, such as KOKKOS_IN_TREE or
/// KokkosFFT_ENABLE_TESTS, was not.
bool is_misspelt_option(std::string_view name);

/// What a word such as ON, no or True means. Nothing for any other word.
std::optional<bool> parse_switch(std::string_view word);

}  // namespace kokkosctl

// The suites of `kokkosctl bench`, by name.
#pragma once

#include <string_view>

#include "base/text.hpp"

namespace kokkosctl {

/// This suite has no program: kokkosctl times the compiler itself.
inline constexpr std::string_view compile_suite = "compile";

/// This suite always runs on MPI ranks, so "all" leaves it out.
inline constexpr std::string_view halo_suite = "halo";

/// False for the cases whose bytes cross a link, of which the memory's peak says nothing.
bool is_bound_by_memory(const std::string& suite, const std::string& name);

/// Every suite, then "all".
Strings suite_names();

/// The suites that `names` ask for, each once; the default ones if there is no name. Throws
/// UsageError for an unknown one.
Strings choose_suites(const Strings& names);

}  // namespace kokkosctl

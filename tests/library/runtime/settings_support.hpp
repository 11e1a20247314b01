// A made-up environment for the tests of settings.
#pragma once

#include <map>
#include <string>

#include "runtime/environment.hpp"
#include "support/catch.hpp"

using Variables = std::map<std::string, std::string>;

inline Kokkos::detail::Environment environment_of(Variables variables) {
  return [variables = std::move(variables)](const std::string& name) {
    return variables.contains(name) ? variables.at(name) : "";
  };
}

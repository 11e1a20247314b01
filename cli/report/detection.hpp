// What `kokkosctl detect` finds, for people and as JSON.
#pragma once

#include <string>

#include "hardware/binding.hpp"
#include "toolchain/recommendation.hpp"

namespace kokkosctl {

struct Detection {
  Machine machine;
  Toolchains toolchains;  // none for a machine in a dump
  Recommendation recommended;
  Binding binding;  // for the recommended back end
};

Detection make_detection(const Machine& machine);

std::string to_text(const Detection& detection);

/// Follows share/schemas/machine.json.
std::string to_json(const Detection& detection);

}  // namespace kokkosctl

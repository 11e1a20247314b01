// Lays one request over another.
#include "toolchain/request.hpp"

#include "toolchain/cmake_files.hpp"
#include "toolchain/configuration.hpp"

namespace kokkosctl {
namespace {

void change_backend(Request& request, const std::string& name) {
  request.backend = name;
  const auto backend = parse_backend(name);
  std::erase_if(request.architectures, [&](const std::string& architecture) {
    const auto* gpu = architectures().gpu_named(architecture);
    return gpu != nullptr && backend != backend_for(gpu->vendor);
  });
  if (!backend || !vendor_for(*backend)) std::erase(request.cmake_arguments, without_openmp);
}

}  // namespace

Request overlay(Request below, const Request& above) {
  if (!above.backend.empty()) {
    change_backend(below, above.backend);
  } else if (const auto implied = backend_chosen_by(above)) {
    change_backend(below, name_of(*implied));
  }
  if (!above.architectures.empty()) below.architectures = above.architectures;
  if (!above.topology.empty()) below.topology = above.topology;
  if (above.debug) below.debug = above.debug;
  if (!above.sanitizers.empty()) below.sanitizers = above.sanitizers;
  if (!above.name.empty()) below.name = above.name;

  const Strings arguments = normalised_cmake_arguments(above.cmake_arguments);
  for (const auto& argument : arguments) {
    const std::string variable = variable_defined_by(argument);
    if (!variable.empty()) take_definition(below.cmake_arguments, variable);
  }
  append(below.cmake_arguments, arguments);
  return below;
}

}  // namespace kokkosctl

// The life of a profiling tool, as initialisation, finalisation and the event functions see it.
#pragma once

#include <kokkos/runtime/settings.hpp>
#include <kokkos/runtime/tools_callbacks.hpp>

#include <string>

namespace Kokkos::detail::tool {

// Changed only through Tools::Experimental::set_callbacks, which keeps hooks::active true to it.
extern Tools::Experimental::EventSet callbacks;

// Takes the callbacks of the library that the settings name, if any. Throws std::runtime_error if
// it cannot be loaded.
void load(const InitializationSettings& settings);

void start(const InitializationSettings& settings, const std::string& program);
void print_help(std::string program);
void stop();

// Waits for all work, unless the tool has said that it does not need to.
void fence_if_required();

template <class... Parameters, class... Arguments>
void call(void (*callback)(Parameters...), const Arguments&... arguments) {
  if (callback) callback(arguments...);
}

}  // namespace Kokkos::detail::tool

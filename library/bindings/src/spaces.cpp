// Which spaces this build has.
#include "spaces.hpp"

#include <kokkos/runtime/space_traits.hpp>

#include "status.hpp"

#include <optional>
#include <string_view>

namespace Kokkos::detail::bindings {
namespace {

constexpr Backend default_backend = DefaultExecutionSpace::backend;
constexpr Backend host_backend = DefaultHostExecutionSpace::backend;

// The name of a back end's execution space, whether or not this build has it; empty for no back
// end.
const char* fixed_name(kokkos_execution_space space) {
  constexpr const char* names[] = {KOKKOSCTL_EXECUTION_SPACE_NAMES};
  const bool is_listed = space >= KOKKOS_SERIAL && space - KOKKOS_SERIAL < std::ssize(names);
  return is_listed ? names[space - KOKKOS_SERIAL] : "";
}

std::optional<Backend> find_backend(kokkos_execution_space space) {
  if (space == KOKKOS_DEFAULT_EXECUTION) return default_backend;
  if (space == KOKKOS_DEFAULT_HOST_EXECUTION) return host_backend;
  for (const Backend backend : {Serial::backend, host_backend, default_backend})
    if (std::string_view(name_of(backend)) == fixed_name(space)) return backend;
  return {};
}

std::optional<Memory> find_memory(kokkos_memory_space space) {
  switch (space) {
    case KOKKOS_DEFAULT_SPACE: return DefaultExecutionSpace::memory_space::memory;
    case KOKKOS_HOST_SPACE: return Memory::host;
    case KOKKOS_SHARED_SPACE: return SharedSpace::memory;
    case KOKKOS_PINNED_SPACE: return SharedHostPinnedSpace::memory;
    case KOKKOS_DEVICE_SPACE:
      if (is_host(default_backend)) return {};
      return default_backend.memory;
    default: return {};
  }
}

[[noreturn]] void reject_absent(const std::string& space) {
  reject("This build of Kokkos, for " + std::string(name_of(default_backend)) + ", has no " +
         space + ". Use the default space, or build for another back end.");
}

}  // namespace

Backend backend_of(kokkos_execution_space space) {
  if (const auto backend = find_backend(space)) return *backend;
  reject_absent("execution space " +
                (*fixed_name(space) ? fixed_name(space) : std::to_string(space)));
}

Memory memory_in(kokkos_memory_space space) {
  if (const auto memory = find_memory(space)) return *memory;
  reject_absent(space == KOKKOS_DEVICE_SPACE ? "device memory"
                                             : "memory space " + std::to_string(space));
}

kokkos_memory_space space_of(Memory memory) {
  if (memory == Memory::host) return KOKKOS_HOST_SPACE;
  if (memory == Memory::managed) return KOKKOS_SHARED_SPACE;
  return memory == Memory::pinned ? KOKKOS_PINNED_SPACE : KOKKOS_DEVICE_SPACE;
}

Backend backend_for(Memory memory) {
  if (memory == Memory::host || memory == Memory::pinned) return host_backend;
  return default_backend;
}

extern "C" const char* kokkos_execution_space_name(kokkos_execution_space space) {
  const auto backend = find_backend(space);
  return backend ? name_of(*backend) : nullptr;
}

extern "C" const char* kokkos_memory_space_name(kokkos_memory_space space) {
  const auto memory = find_memory(space);
  return memory ? name_of(*memory) : nullptr;
}

}  // namespace Kokkos::detail::bindings

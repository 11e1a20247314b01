// From what the user asked for to exactly what will be built, and with which tools.
#pragma once

#include <string>

#include "toolchain/recommendation.hpp"
#include "toolchain/request.hpp"

namespace kokkosctl {

struct Configuration {
  std::string name;  // in the project's file; empty for its top
  Machine machine;
  Toolchains toolchains;  // of the GPU compilers, only those that matter here were looked for
  Backend backend = Backend::serial;
  std::string reason;  // why, where the back end was left to us
  const CpuArchitecture* cpu = nullptr;
  bool native = false;  // compile for the CPU at hand, of which `cpu` is only the nearest name
  GpuArchitectures gpus;
  bool debug = false;
  Strings sanitizers;         // their flags are among the arguments
  bool is_for_check = false;  // it has a folder of its own, and a host back end as a GPU has
  Strings cmake_arguments;    // the user's, with one word for each option

  bool uses_openmp() const;
  std::string build_type() const { return debug ? "Debug" : "Release"; }
  std::string summary() const;  // "cuda, ZEN4 (native), HOPPER90"

  /// The options that choose the compilers, the host's first. Those in a Request override the
  /// search for them.
  Strings compiler_options() const;
};

/// The back end that `request` names, or that its GPUs imply. Throws UsageError for an unknown
/// name, and for a GPU that does not suit the back end.
std::optional<Backend> backend_chosen_by(const Request& request);

/// The checks of `configure` that need no look at the machine.
void require_known_names(const Request& request);

/// Throws UsageError for a request that makes no sense, and Error if it needs a GPU that is absent.
Configuration configure(const Request& request);

/// Throws Error unless CMake and the host compiler work.
void require_host_tools(const Toolchains& toolchains);

/// Throws Error unless the installed tools can build `configuration`.
void require_buildable(const Configuration& configuration);

}  // namespace kokkosctl

// The back ends, as share/backends.json describes them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hardware/architectures.hpp"

namespace kokkosctl {

/// In rising order of preference.
enum class BackendKind { serial, host, gpu, simulated };

/// A row of the table. Ask for its kind or vendor, unless a rule is about that one back end alone.
struct Backend {
  std::string_view name;

  bool operator==(const Backend&) const = default;

  static const Backend serial, openmp, threads, hpx;
};

inline constexpr Backend Backend::serial{"serial"};
inline constexpr Backend Backend::openmp{"openmp"};
inline constexpr Backend Backend::threads{"threads"};
inline constexpr Backend Backend::hpx{"hpx"};

std::string name_of(Backend backend);
BackendKind kind_of(Backend backend);

/// Nothing for a back end that runs on the host.
std::optional<GpuVendor> vendor_for(Backend backend);

/// The program that compiles a GPU back end's kernels: "nvcc".
std::string compiler_for(Backend backend);

Backend backend_for(GpuVendor vendor);

/// Takes any letter case. Gives nothing for a name that the table lacks.
std::optional<Backend> find_backend(std::string_view name);

/// The same, but gives nothing only for "auto", and throws UsageError for an unknown name.
std::optional<Backend> parse_backend(std::string_view name);

/// "auto", then every back end.
Strings backend_names();

}  // namespace kokkosctl

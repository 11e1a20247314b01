// The back ends and their names.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hardware/architectures.hpp"

namespace kokkosctl {

enum class Backend { serial, openmp, threads, cuda, hip, checked };

std::string name_of(Backend backend);

/// "auto", then every back end.
Strings backend_names();

/// Takes any letter case, and gives nothing for "auto". Throws UsageError for an unknown name.
std::optional<Backend> parse_backend(std::string_view name);

Backend backend_for(GpuVendor vendor);

/// Nothing for a back end that runs on the host.
std::optional<GpuVendor> vendor_for(Backend backend);

}  // namespace kokkosctl

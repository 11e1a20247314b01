// The back ends and their names.
#include "toolchain/backend.hpp"

#include <array>

namespace kokkosctl {
namespace {

constexpr std::array names{"serial", "openmp", "threads", "cuda", "hip", "checked"};

}  // namespace

std::string name_of(Backend backend) { return names[static_cast<std::size_t>(backend)]; }

Strings backend_names() {
  Strings all{"auto"};
  all.insert(all.end(), names.begin(), names.end());
  return all;
}

std::optional<Backend> parse_backend(std::string_view name) {
  if (lower(name) == "auto") return std::nullopt;
  const auto found = std::find(names.begin(), names.end(), lower(name));
  if (found == names.end()) throw unknown_name("back end", name, backend_names());
  return static_cast<Backend>(found - names.begin());
}

Backend backend_for(GpuVendor vendor) {
  return vendor == GpuVendor::amd ? Backend::hip : Backend::cuda;
}

std::optional<GpuVendor> vendor_for(Backend backend) {
  if (backend == Backend::cuda) return GpuVendor::nvidia;
  if (backend == Backend::hip) return GpuVendor::amd;
  return std::nullopt;
}

}  // namespace kokkosctl

// Reads the table of back ends and looks things up in it.
#include "toolchain/backend.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "base/resources.hpp"

namespace kokkosctl {
namespace {

struct BackendRow {
  std::string name;
  BackendKind kind;
  std::optional<GpuVendor> vendor;
  std::string compiler;
};

std::vector<BackendRow> read_backends() {
  const std::map<std::string, BackendKind> kinds{{"serial", BackendKind::serial},
                                                 {"host", BackendKind::host},
                                                 {"gpu", BackendKind::gpu},
                                                 {"simulated", BackendKind::simulated}};
  const auto table = nlohmann::json::parse(read_file(resource("share/backends.json")));
  std::vector<BackendRow> rows;
  for (const auto& row : table.at("backends")) {
    rows.push_back({row.at("name"), kinds.at(row.at("kind")), {}, row.value("compiler", "")});
    if (row.contains("vendor")) rows.back().vendor = vendor_named(row["vendor"].get<std::string>());
  }
  return rows;
}

const std::vector<BackendRow>& backend_rows() {
  static const std::vector<BackendRow> rows = read_backends();
  return rows;
}

const BackendRow& row_of(Backend backend) {
  for (const auto& row : backend_rows()) {
    if (row.name == backend.name) return row;
  }
  throw Error("share/backends.json lacks the back end " + name_of(backend));
}

}  // namespace

std::string name_of(Backend backend) { return std::string(backend.name); }
BackendKind kind_of(Backend backend) { return row_of(backend).kind; }
std::optional<GpuVendor> vendor_for(Backend backend) { return row_of(backend).vendor; }
std::string compiler_for(Backend backend) { return row_of(backend).compiler; }

Backend backend_for(GpuVendor vendor) {
  for (const auto& row : backend_rows()) {
    if (row.vendor == vendor) return {row.name};
  }
  throw Error("share/backends.json has no back end for " + name_of(vendor));
}

std::optional<Backend> find_backend(std::string_view name) {
  for (const auto& row : backend_rows()) {
    if (row.name == lower(name)) return Backend{row.name};
  }
  return std::nullopt;
}

std::optional<Backend> parse_backend(std::string_view name) {
  const auto backend = find_backend(name);
  if (!backend && lower(name) != "auto") throw unknown_name("back end", name, backend_names());
  return backend;
}

Strings backend_names() {
  Strings names{"auto"};
  for (const auto& row : backend_rows()) names.push_back(row.name);
  return names;
}

}  // namespace kokkosctl

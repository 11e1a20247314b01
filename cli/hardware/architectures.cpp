// Reads the architecture table and looks things up in it.
#include "hardware/architectures.hpp"

#include <cctype>
#include <nlohmann/json.hpp>

#include "base/resources.hpp"

namespace kokkosctl {
namespace {

using Json = nlohmann::json;

CpuArchitecture read_cpu(const Json& row) {
  CpuArchitecture cpu;
  row.at("name").get_to(cpu.name);
  row.at("aliases").get_to(cpu.aliases);
  row.at("isa").get_to(cpu.isa);
  cpu.model_prefixes = row.value("model_prefixes", Strings());
  for (const auto& x86 : row.value("x86", Json::array())) {
    cpu.models.push_back({x86.at("vendor"), x86.at("family"), NumberSet(x86.at("models"), 10)});
  }
  for (const auto& arm : row.value("arm", Json::array())) {
    cpu.models.push_back({arm.at("implementer"), 0, NumberSet(arm.at("parts"), 16)});
  }
  return cpu;
}

GpuArchitecture read_gpu(const Json& row) {
  GpuArchitecture gpu;
  row.at("name").get_to(gpu.name);
  row.at("aliases").get_to(gpu.aliases);
  row.at("target").get_to(gpu.target);
  gpu.aliases.push_back(gpu.target);
  gpu.vendor = vendor_named(row.at("vendor").get<std::string>());
  const Json cuda = row.value("cuda", Json::object());
  gpu.first_cuda = cuda.value("first", "");
  gpu.last_cuda = cuda.value("last", "");
  gpu.has_doubles = row.value("doubles", true);
  gpu.pci_ids = NumberSet(row.at("pci_ids"), 16);
  for (const auto& card : row.at("cards")) {
    gpu.cards.push_back({card.at("title"), NumberSet(card.at("pci_ids"), 16),
                         card.at("bandwidth_gbs"), card.value("devices", 1U)});
    gpu.aliases.push_back(card.at("name"));
  }
  return gpu;
}

template <class Row, class Predicate>
const Row* first_row(const std::vector<Row>& rows, Predicate matches) {
  const auto found = std::find_if(rows.begin(), rows.end(), matches);
  return found == rows.end() ? nullptr : &*found;
}

template <class Row>
const Row* row_named(const std::vector<Row>& rows, std::string_view name) {
  const auto is_name = [wanted = lower(name)](const auto& other) { return lower(other) == wanted; };
  return first_row(rows, [&](const Row& row) {
    return is_name(row.name) || std::any_of(row.aliases.begin(), row.aliases.end(), is_name);
  });
}

}  // namespace

std::string title_of(GpuVendor vendor) {
  constexpr std::array titles{"NVIDIA", "AMD", "Intel"};
  return titles.at(static_cast<std::size_t>(vendor));
}

std::string name_of(GpuVendor vendor) { return lower(title_of(vendor)); }

GpuVendor vendor_named(std::string_view name) {
  for (const GpuVendor vendor : gpu_vendors) {
    if (name == name_of(vendor)) return vendor;
  }
  throw Error("the GPU vendor '" + std::string(name) + "' is unknown");
}

NumberSet::NumberSet(const Strings& items, int base) {
  for (const auto& item : items) {
    const Strings ends = split(item, '-');
    ranges_.emplace_back(std::stoull(ends.front(), nullptr, base),
                         std::stoull(ends.back(), nullptr, base));
  }
}

bool NumberSet::includes(std::uint64_t number) const {
  return std::any_of(ranges_.begin(), ranges_.end(), [&](const auto& range) {
    return range.first <= number && number <= range.second;
  });
}

const GpuArchitecture::Card* find_card(const GpuArchitecture* arch, std::uint64_t pci_id) {
  if (arch == nullptr) return nullptr;
  return first_row(arch->cards, [&](auto& row) { return row.pci_ids.includes(pci_id); });
}

Architectures::Architectures(const fs::path& table) {
  const Json document = Json::parse(read_file(table));
  for (const auto& row : document.at("cpus")) cpus_.push_back(read_cpu(row));
  for (const auto& row : document.at("gpus")) gpus_.push_back(read_gpu(row));
}

const CpuArchitecture* Architectures::cpu_named(std::string_view name) const {
  return row_named(cpus_, name);
}

const CpuArchitecture* Architectures::cpu_identified_by(const CpuIdentity& identity) const {
  const auto is_listed = [&](const CpuArchitecture::Models& models) {
    // No two x86 vendors in the table share a family, so that is enough where a dump names none.
    const bool by_family = identity.vendor.empty() && identity.family != 0;
    return (by_family || models.vendor == identity.vendor) && models.family == identity.family &&
           models.numbers.includes(identity.model);
  };
  const auto starts_name = [name = upper(identity.model_name)](const std::string& prefix) {
    return name.starts_with(prefix);
  };
  return first_row(cpus_, [&](const CpuArchitecture& cpu) {
    return std::any_of(cpu.models.begin(), cpu.models.end(), is_listed) ||
           std::any_of(cpu.model_prefixes.begin(), cpu.model_prefixes.end(), starts_name);
  });
}

const GpuArchitecture* Architectures::gpu_named(std::string_view name) const {
  return row_named(gpus_, name);
}

const GpuArchitecture* Architectures::gpu_with_pci_id(GpuVendor vendor, std::uint64_t id) const {
  return first_row(gpus_, [&](const GpuArchitecture& gpu) {
    return gpu.vendor == vendor && gpu.pci_ids.includes(id);
  });
}

const GpuArchitecture* Architectures::gpu_mentioned_in(std::string_view model) const {
  constexpr std::size_t longest_model = 80;
  std::string letters(model.substr(0, longest_model));
  const auto is_separator = [](unsigned char letter) { return std::isalnum(letter) == 0; };
  std::replace_if(letters.begin(), letters.end(), is_separator, ' ');
  std::string previous;
  for (const auto& word : split(letters, ' ')) {
    if (const auto* gpu = gpu_named(previous + word)) return gpu;  // "RTX 4090"
    if (const auto* gpu = gpu_named(word)) return gpu;
    previous = word;
  }
  return nullptr;
}

Strings Architectures::names() const {
  Strings result;
  const auto add = [&](const auto& rows) {
    for (const auto& row : rows) {
      result.push_back(row.name);
      append(result, row.aliases);
    }
  };
  add(cpus_);
  add(gpus_);
  return result;
}

const Architectures& architectures() {
  static const Architectures table(resource("share/architectures.json"));
  return table;
}

}  // namespace kokkosctl

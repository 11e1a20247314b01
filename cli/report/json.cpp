// The JSON documents, whose schemas are in share/schemas.
#include <nlohmann/json.hpp>

#include "report/benchmark.hpp"
#include "report/detection.hpp"
#include "report/document.hpp"

namespace kokkosctl {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr int schema_version = 1;

template <class Architecture>
OrderedJson name_or_null(const Architecture* arch) {
  return arch != nullptr ? OrderedJson(arch->name) : OrderedJson();
}

OrderedJson cpu_json(const Cpu& cpu) {
  OrderedJson caches = OrderedJson::array();
  for (const auto& cache : cpu.caches) {
    caches.push_back(
        {{"level", cache.level}, {"count", cache.count}, {"total_bytes", cache.total_bytes}});
  }
  return {{"model", cpu.model},
          {"arch", name_or_null(cpu.arch)},
          {"isa", cpu.isa},
          {"packages", cpu.packages},
          {"numa_nodes", cpu.numa_nodes},
          {"cores", cpu.cores},
          {"threads", cpu.threads},
          {"caches", caches}};
}

OrderedJson gpus_json(const std::vector<Gpu>& gpus) {
  OrderedJson list = OrderedJson::array();
  for (const auto& gpu : gpus) {
    OrderedJson entry{
        {"vendor", name_of(gpu.vendor)}, {"name", gpu.name}, {"arch", name_or_null(gpu.arch)}};
    if (gpu.memory_bytes != 0) entry["memory_bytes"] = gpu.memory_bytes;
    if (gpu.card != nullptr) entry["peak_bandwidth_gbs"] = gpu.card->bandwidth_gbs;
    if (!gpu.driver_version.empty()) entry["driver"] = gpu.driver_version;
    list.push_back(entry);
  }
  return list;
}

OrderedJson toolchains_json(const Toolchains& tools) {
  OrderedJson found = OrderedJson::object();
  const auto add = [&](const std::string& key, const Tool& tool) {
    if (!tool.found()) return;
    found[key] = {{"name", tool.name}, {"version", tool.version}, {"path", tool.path.string()}};
  };
  add("cxx", tools.cxx);
  for (const GpuVendor vendor : gpu_vendors) add(name_of(backend_for(vendor)), tools.gpu(vendor));
  add("cmake", tools.cmake);
  if (tools.cxx.found()) found["cxx"]["openmp"] = tools.cxx.has_openmp;
  return found;
}

OrderedJson binding_json(const Binding& binding) {
  return {{"ranks_per_node", binding.ranks}, {"threads_per_rank", binding.threads},
          {"gpu_of_rank", binding.gpus},     {"environment", binding.environment()},
          {"mpirun", binding.mpirun()},      {"srun", binding.srun()}};
}

OrderedJson detection_json(const Detection& detection) {
  const auto& [machine, toolchains, recommended, binding] = detection;
  return {{"schema", schema_version},
          {"cpu", cpu_json(machine.cpu)},
          {"memory_bytes", machine.memory_bytes},
          {"gpus", gpus_json(machine.gpus)},
          {"toolchains", toolchains_json(toolchains)},
          {"recommended",
           {{"backend", name_of(recommended.backend)},
            {"arch", architecture_names(recommended.cpu, recommended.gpus)},
            {"reason", recommended.reason}}},
          {"binding", binding_json(binding)}};
}

OrderedJson build_json(const Report& report) {
  const Installation& kokkos = report.kokkos;
  OrderedJson build{{"backend", kokkos.backend()},
                    {"devices", kokkos.devices},
                    {"arch", kokkos.architectures},
                    {"compiler", report.compiler},
                    {"library", report.external ? "external" : "kokkosctl"},
                    {"kokkos_version", kokkos.version},
                    {"prefix", kokkos.prefix.string()},
                    {"benchmark_sources", report.benchmark_sources},
                    {"environment", report.build_environment}};
  if (!report.external) build["library_sources"] = report.library_sources;
  if (!report.gpu_compiler.empty()) build["gpu_compiler"] = report.gpu_compiler;
  return build;
}

OrderedJson run_json(const Report& report) {
  OrderedJson run{{"started", report.started},         {"host", report.host},
                  {"system", report.system},           {"effort", report.quick ? "quick" : "full"},
                  {"command", report.command},         {"arguments", report.arguments},
                  {"environment", report.environment}, {"programs", report.programs}};
  if (report.peak_bandwidth_gbs > 0) run["peak_bandwidth_gbs"] = report.peak_bandwidth_gbs;
  return run;
}

OrderedJson result_json(const Result& result) {
  if (!result.json.empty()) {
    OrderedJson printed = OrderedJson::parse(result.json);
    if (result.share_of_peak) printed["share_of_peak"] = *result.share_of_peak;
    return printed;
  }
  const auto& seconds = result.seconds;
  return {{"suite", result.suite},
          {"name", result.name},
          {"variant", result.variant},
          {"precision", result.precision},
          {"size", result.size},
          {"seconds",
           {{"median", seconds.median},
            {"min", seconds.min},
            {"max", seconds.max},
            {"q1", seconds.lower_quartile},
            {"q3", seconds.upper_quartile}}},
          {"bandwidth_gbs", result.bandwidth_gbs},
          {"valid", result.valid},
          {"samples", seconds.samples},
          {"peak_memory_bytes", result.peak_memory_bytes}};
}

OrderedJson report_json(const Report& report) {
  OrderedJson results = OrderedJson::array();
  for (const auto& result : report.results) results.push_back(result_json(result));
  return {{"schema", schema_version},
          {"kokkosctl", KOKKOSCTL_VERSION},
          {"machine", detection_json(report.machine)},
          {"build", build_json(report)},
          {"run", run_json(report)},
          {"results", results},
          {"warnings", report.warnings},
          {"errors", report.errors}};
}

}  // namespace

std::string to_json(const Detection& detection) { return document_text(detection_json(detection)); }

std::string to_json(const std::vector<Report>& reports) {
  OrderedJson list = OrderedJson::array();
  for (const Report& report : reports) list.push_back(report_json(report));
  return document_text(list.size() == 1 ? list.front() : list);
}

}  // namespace kokkosctl

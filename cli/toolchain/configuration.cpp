// Settles the back end, the architectures and the compilers.
#include "toolchain/configuration.hpp"
#include <fmt/format.h>

#include "toolchain/cmake_files.hpp"
#include "toolchain/sanitizers.hpp"

namespace kokkosctl {
namespace {

constexpr std::string_view host_compiler_variable = "CMAKE_CXX_COMPILER";
constexpr std::string_view gpu_compiler_variable = "KOKKOSCTL_GPU_COMPILER";

struct NamedArchitectures {
  const CpuArchitecture* cpu = nullptr;
  GpuArchitectures gpus;
};

NamedArchitectures parse_architectures(const Strings& typed) {
  NamedArchitectures named;
  for (const auto& name : typed) {
    if (lower(name) == "native") continue;  // what is not named is detected anyway
    if (const auto* cpu = architectures().cpu_named(name)) {
      if (named.cpu != nullptr && named.cpu != cpu) {
        throw UsageError(
            fmt::format("--arch names two CPUs, {} and {}", named.cpu->name, cpu->name),
            "Keep the older one: its programs run on the newer one too.");
      }
      named.cpu = cpu;
    } else if (const auto* gpu = architectures().gpu_named(name)) {
      if (!contains(named.gpus, gpu)) named.gpus.push_back(gpu);
    } else {
      throw UsageError("unknown architecture '" + name + "'",
                       did_you_mean(name, architectures().names()) +
                           "Give Kokkos's name (HOPPER90, ZEN3), the vendor's (sm_90, gfx90a), a "
                           "card's (h100, mi250x) or 'native'.");
    }
  }
  return named;
}

void require_suitable(const GpuArchitectures& gpus, Backend backend) {
  for (const auto* gpu : gpus) {
    if (backend_for(gpu->vendor) == backend) continue;
    throw UsageError(
        fmt::format("the {} back end cannot build for {}", name_of(backend), gpu->name),
        fmt::format("Use --backend={}, or drop {} from --arch.", name_of(backend_for(gpu->vendor)),
                    gpu->name));
  }
}

/// These would make the library differ from what its folder and its reports say that it is.
void refuse_own_options(const std::string& argument, Backend chosen) {
  if (argument == without_openmp && vendor_for(chosen)) return;
  const std::string variable = upper(variable_defined_by(argument));
  const auto refuse = [&](const std::string& flag) {
    throw UsageError("kokkosctl sets " + variable_defined_by(argument) + " itself",
                     fmt::format("Use {} in place of {}.", flag, argument));
  };
  if (variable.starts_with("KOKKOS_ARCH_")) refuse("--arch");
  for (const auto& backend : backend_names()) {
    if (variable == "KOKKOS_ENABLE_" + upper(backend)) refuse("--backend");
  }
}

/// The library is built with them too: they miss mistakes in code that is not.
void add_sanitizers(Configuration& configuration) {
  if (vendor_for(configuration.backend)) {
    throw UsageError("the compilers' sanitizers do not work with a GPU's runtime",
                     "Add --backend=openmp, or use 'kokkosctl check', or on an NVIDIA GPU "
                     "'kokkosctl run --under compute-sanitizer'.");
  }
  if (contains(configuration.sanitizers, "thread") && configuration.uses_openmp()) {
    throw UsageError("the thread sanitizer takes OpenMP's own barriers for races",
                     "Add --backend=threads.");
  }
  Strings& arguments = configuration.cmake_arguments;
  arguments.insert(arguments.begin(), "-DCMAKE_CXX_FLAGS=" + environment("CXXFLAGS"));
  const std::string flags = take_definition(arguments, "CMAKE_CXX_FLAGS") + " " +
                            join(sanitizer_flags(configuration.sanitizers), " ");
  arguments.push_back("-DCMAKE_CXX_FLAGS=" + trim(flags));
}

bool has_gpu(const Machine& machine, GpuVendor vendor) {
  return std::any_of(machine.gpus.begin(), machine.gpus.end(),
                     [&](const Gpu& gpu) { return gpu.vendor == vendor; });
}

Error no_gpu_error(const Machine& machine, GpuVendor vendor) {
  const std::string make = title_of(vendor);
  const std::string place = machine.is_local() ? "this machine" : in_quotes(machine.topology);
  const std::string backend = name_of(backend_for(vendor));
  return Error(
      has_gpu(machine, vendor)
          ? fmt::format("the architecture of the {} GPU in {} is unknown", make, place)
          : fmt::format("the {} back end needs an {} GPU, and {} shows none", backend, make, place),
      fmt::format("To build without seeing the GPU, name it: 'kokkosctl build --backend={} "
                  "--arch={}'. To run on the CPU, use --backend=openmp.",
                  backend, toolkit_of(vendor).common_card));
}

}  // namespace

bool Configuration::uses_openmp() const {
  if (!vendor_for(backend) && !is_for_check) return backend == Backend::openmp;
  return toolchains.cxx.has_openmp && !contains(cmake_arguments, without_openmp);
}

std::string Configuration::summary() const {
  Strings parts{name_of(backend)};
  if (cpu != nullptr) {
    parts.push_back(cpu->name + (native ? " (native)" : ""));
  } else {
    parts.emplace_back(native ? "native CPU" : "any CPU");
  }
  append(parts, architecture_names(nullptr, gpus));
  if (debug) parts.emplace_back("debug");
  if (!sanitizers.empty()) parts.push_back("sanitize " + join(sanitizers, "+"));
  return join(parts, ", ");
}

Strings Configuration::compiler_options() const {
  const auto option = [](std::string_view variable, const Tool& tool) {
    return fmt::format("-D{}={}", variable, tool.found() ? tool.path.string() : tool.wanted);
  };
  Strings options{option(host_compiler_variable, toolchains.cxx)};
  if (const auto vendor = vendor_for(backend)) {
    options.push_back(option(gpu_compiler_variable, toolchains.gpu(*vendor)));
  }
  return options;
}

std::optional<Backend> backend_chosen_by(const Request& request) {
  auto backend = request.backend.empty() ? std::nullopt : parse_backend(request.backend);
  const auto named = parse_architectures(request.architectures);
  if (!backend && !named.gpus.empty()) backend = backend_for(named.gpus.front()->vendor);
  if (backend) require_suitable(named.gpus, *backend);
  return backend;
}

void require_known_names(const Request& request) {
  backend_chosen_by(request);
  parse_sanitizers(request.sanitizers);
}

Configuration configure(const Request& request) {
  const auto backend = backend_chosen_by(request);
  const auto named = parse_architectures(request.architectures);

  Configuration result;
  result.name = request.name;
  result.debug = request.debug.value_or(false);
  result.sanitizers = parse_sanitizers(request.sanitizers);
  result.cmake_arguments = normalised_cmake_arguments(request.cmake_arguments);
  const auto& machine = result.machine = detect_machine(request.topology);

  auto& tools = result.toolchains;
  tools.cmake = find_cmake();
  tools.cxx = find_host_compiler(take_definition(result.cmake_arguments, host_compiler_variable));
  const auto gpu_compiler = take_definition(result.cmake_arguments, gpu_compiler_variable);
  for (const auto vendor : gpu_vendors) {
    if (backend ? backend == backend_for(vendor) : has_gpu(machine, vendor)) {
      tools.gpu(vendor) = find_gpu_compiler(vendor, gpu_compiler);
    }
  }

  if (backend) {
    result.backend = *backend;
  } else {
    const auto recommended = recommend(machine, tools);
    result.backend = recommended.backend;
    result.reason = recommended.reason;
  }

  for (const auto& argument : result.cmake_arguments) refuse_own_options(argument, result.backend);
  if (!result.sanitizers.empty()) add_sanitizers(result);

  // The CPU at hand is not built for by name: a virtual machine may hide some of its instructions.
  result.native = named.cpu == nullptr && machine.is_local();
  result.cpu = named.cpu != nullptr ? named.cpu : machine.cpu.arch;
  result.gpus = named.gpus;
  if (const auto vendor = vendor_for(result.backend); vendor && named.gpus.empty()) {
    result.gpus = gpu_architectures(machine, *vendor, tools.gpu(*vendor));
    // A SYCL program that was built for no GPU runs on whatever device it finds.
    if (result.gpus.empty() && vendor != GpuVendor::intel) throw no_gpu_error(machine, *vendor);
  }
  return result;
}

void require_host_tools(const Toolchains& toolchains) {
  if (!toolchains.cmake.found()) {
    throw Error("CMake is missing or does not run", "Install it: 'sudo apt install cmake'.");
  }
  if (const auto obstacle = host_obstacle(toolchains.cxx, false)) throw Error(*obstacle);
}

void require_buildable(const Configuration& configuration) {
  require_host_tools(configuration.toolchains);
  const HostCompiler& cxx = configuration.toolchains.cxx;
  if (const auto vendor = vendor_for(configuration.backend)) {
    const auto obstacle = gpu_obstacle(configuration.toolchains.gpu(*vendor), *vendor);
    if (obstacle) throw Error(*obstacle);
  }
  for (const auto* gpu : configuration.gpus) {
    const auto obstacle = gpu_obstacle(configuration.toolchains.gpu(gpu->vendor), *gpu);
    if (obstacle) throw Error(*obstacle);
  }
  if (const auto obstacle = host_obstacle(cxx, configuration.uses_openmp())) throw Error(*obstacle);
  const auto* cpu = configuration.cpu;
  const std::string isa = cpu != nullptr ? cpu->isa : configuration.machine.cpu.isa;
  if (!configuration.native && !isa.empty() && !cxx.isa.empty() && isa != cxx.isa) {
    throw Error(fmt::format("{} compiles for {}, but the CPU to build for is {}", cxx.title(),
                            cxx.isa, isa),
                "Build on such a machine, or set CXX to a cross compiler for it.");
  }
}

}  // namespace kokkosctl

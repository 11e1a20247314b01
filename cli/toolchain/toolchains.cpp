// Looks for tools and asks them about themselves.
#include "toolchain/toolchains.hpp"

#include <fmt/format.h>

#include "base/process.hpp"
#include "toolchain/backend.hpp"

namespace kokkosctl {
namespace {

constexpr std::string_view first_cuda_with_cxx20 = "12.0";
constexpr std::string_view first_usable_oneapi = "2025.1";

/// The tool that the user chose, found or not; without a choice, the first of `usual` that exists.
Tool locate(const Strings& choices, const Strings& usual) {
  const auto chosen = std::find_if_not(choices.begin(), choices.end(),
                                       [](const std::string& choice) { return choice.empty(); });
  const Strings candidates = chosen != choices.end() ? Strings{*chosen} : usual;
  for (const auto& candidate : candidates) {
    if (const auto path = find_program(candidate)) return {.wanted = candidate, .path = *path};
  }
  return {.wanted = candidates.front()};
}

/// What the tool prints for `arguments`. One that fails counts as missing from then on.
std::string interview(Tool& tool, Strings arguments) {
  arguments.insert(arguments.begin(), tool.path);
  const auto answer = ask(arguments);
  if (!answer) tool.path.clear();
  return answer.value_or("");
}

Strings toolkit_places(const std::string& program, const Toolkit& toolkit) {
  Strings places{program};
  for (const auto& variable : toolkit.root_variables) {
    const fs::path root = environment(variable.c_str());
    if (!root.empty()) places.push_back(root / "bin" / program);
  }
  places.push_back(toolkit.usual_root / "bin" / program);
  return places;
}

/// The hint for a compiler that will not do.
std::string install(const std::string& what, GpuVendor vendor) {
  return fmt::format("Install {}, and put its {} on PATH or in {}.", what,
                     compiler_for(backend_for(vendor)), toolkit_of(vendor).compiler_variable);
}

void read_macros(HostCompiler& compiler, const std::string& macros) {
  const auto macro = [&](const std::string& name) {
    return word_after(macros, "#define " + name + " ");
  };
  const bool is_clang = !macro("__clang__").empty();
  compiler.name = is_clang ? "Clang" : "GCC";
  compiler.version = is_clang ? fmt::format("{}.{}.{}", macro("__clang_major__"),
                                            macro("__clang_minor__"), macro("__clang_patchlevel__"))
                              : fmt::format("{}.{}.{}", macro("__GNUC__"), macro("__GNUC_MINOR__"),
                                            macro("__GNUC_PATCHLEVEL__"));
  compiler.has_openmp = !macro("_OPENMP").empty();
  if (!macro("__x86_64__").empty()) compiler.isa = "x86_64";
  if (!macro("__aarch64__").empty()) compiler.isa = "aarch64";
  if (!macro("__powerpc64__").empty()) compiler.isa = "ppc64le";
}

std::optional<Error> cuda_obstacle(const Tool& compiler, const GpuArchitecture& arch) {
  if (compiler.name != "CUDA") return std::nullopt;  // Clang's version says nothing of the toolkit
  const std::string card = fmt::format("{} ({})", arch.name, arch.target);
  if (is_older(compiler.version, arch.first_cuda)) {
    return Error(compiler.title() + " is too old for " + card,
                 install("CUDA " + arch.first_cuda + " or later", arch.vendor));
  }
  const std::string major = compiler.version.substr(0, compiler.version.find('.'));
  if (!arch.last_cuda.empty() && is_older(arch.last_cuda, major)) {
    return Error(compiler.title() + " has dropped " + card,
                 install("CUDA " + arch.last_cuda, arch.vendor));
  }
  return std::nullopt;
}

/// Support depends on the device libraries that are installed, so only the compiler can tell.
std::optional<Error> hip_obstacle(const Tool& compiler, const GpuArchitecture& arch) {
  static std::map<Strings, bool> answers;  // a node has many cards alike, and hipcc is slow
  const Strings trial{compiler.path, "--offload-arch=" + arch.target, "-fsyntax-only", "-x", "hip",
                      "/dev/null"};
  if (!answers.contains(trial)) answers[trial] = ask(trial).has_value();
  if (answers[trial]) return std::nullopt;
  return Error(
      fmt::format("{} cannot compile for {} ({})", compiler.title(), arch.name, arch.target),
      install("a ROCm that supports it", arch.vendor));
}

}  // namespace

const Toolkit& toolkit_of(GpuVendor vendor) {
  static const std::map<GpuVendor, Toolkit> toolkits{
      {GpuVendor::nvidia,
       {"the CUDA toolkit",
        "CUDACXX",
        {"CUDAToolkit_ROOT", "CUDA_ROOT", "CUDA_HOME", "CUDA_PATH"},
        "/usr/local/cuda",
        "nvidia-smi",
        "h100"}},
      {GpuVendor::amd, {"ROCm", "HIPCXX", {"ROCM_PATH"}, "/opt/rocm", "rocminfo", "mi250x"}},
      {GpuVendor::intel,
       {"oneAPI",
        "SYCLCXX",
        {"CMPLR_ROOT"},
        "/opt/intel/oneapi/compiler/latest",
        "sycl-ls",
        "max1550"}}};
  return toolkits.at(vendor);
}

Tool find_cmake() {
  Tool cmake = locate({}, {"cmake"});
  cmake.name = "CMake";
  cmake.version = word_after(interview(cmake, {"--version"}), "version");
  return cmake;
}

HostCompiler find_host_compiler(const std::string& chosen) {
  HostCompiler compiler{locate({chosen, environment("CXX")}, {"c++", "g++", "clang++"})};
  const Strings list_macros{"-std=c++20", "-E", "-dM", "-x", "c++", "/dev/null"};
  // Clang accepts -fopenmp even where its OpenMP package is missing; the header tells.
  Strings with_openmp{compiler.path, "-fopenmp", "-include", "omp.h"};
  append(with_openmp, list_macros);
  const auto macros = ask(with_openmp);
  read_macros(compiler, macros ? *macros : interview(compiler, list_macros));
  return compiler;
}

Tool find_gpu_compiler(GpuVendor vendor, const std::string& chosen) {
  const Toolkit& toolkit = toolkit_of(vendor);
  Tool compiler = locate({chosen, environment(toolkit.compiler_variable.c_str())},
                         toolkit_places(compiler_for(backend_for(vendor)), toolkit));
  const std::string banner = interview(compiler, {"--version"});
  for (const auto& [name, marker] : {std::pair{"CUDA", ", release"},
                                     {"HIP", "HIP version:"},
                                     {"oneAPI", "DPC++/C++ Compiler"},
                                     {"Clang", "clang version"}}) {
    compiler.version = word_after(banner, marker);
    if (compiler.version.empty()) continue;
    compiler.name = name;
    break;
  }
  return compiler;
}

Toolchains find_toolchains() {
  Toolchains tools{find_cmake(), find_host_compiler()};
  for (const GpuVendor vendor : gpu_vendors) tools.gpu(vendor) = find_gpu_compiler(vendor);
  return tools;
}

std::optional<Error> host_obstacle(const HostCompiler& compiler, bool with_openmp) {
  if (!compiler.found()) {
    return Error(
        fmt::format("the C++ compiler '{}' is missing or cannot compile C++20", compiler.wanted),
        "Install one ('sudo apt install g++'), or set CXX to the path of one.");
  }
  if (!with_openmp || compiler.has_openmp) return std::nullopt;
  return Error(compiler.title() + " has no OpenMP",
               "Install it (libomp-dev for Clang), set CXX=g++, or use --backend=serial.");
}

std::optional<Error> gpu_obstacle(const Tool& compiler, GpuVendor vendor) {
  if (!compiler.found()) {
    return Error(fmt::format("the {} compiler '{}' is missing or does not run",
                             upper(name_of(backend_for(vendor))), compiler.wanted),
                 install(toolkit_of(vendor).title, vendor));
  }
  if (compiler.name == "CUDA" && is_older(compiler.version, first_cuda_with_cxx20))
    return Error(compiler.title() + " cannot compile C++20", install("CUDA 12 or later", vendor));
  if (vendor == GpuVendor::intel &&
      (compiler.name != "oneAPI" || is_older(compiler.version, first_usable_oneapi))) {
    const std::string needed = fmt::format("oneAPI {} or later", first_usable_oneapi);
    return Error(fmt::format("'{}' is not the icpx of {}", compiler.wanted, needed),
                 install(needed, vendor));
  }
  return std::nullopt;
}

// An Intel GPU's own driver compiles for it.
std::optional<Error> gpu_obstacle(const Tool& compiler, const GpuArchitecture& arch) {
  auto obstacle = gpu_obstacle(compiler, arch.vendor);
  if (obstacle || arch.vendor == GpuVendor::intel) return obstacle;
  return arch.vendor == GpuVendor::nvidia ? cuda_obstacle(compiler, arch)
                                          : hip_obstacle(compiler, arch);
}

bool is_older(std::string_view version, std::string_view other) {
  const auto numbers = [](std::string_view text) {
    std::vector<std::uint64_t> parts;
    for (const auto& part : split(text, '.')) parts.push_back(leading_number(part).value_or(0));
    return parts;
  };
  return numbers(version) < numbers(other);
}

}  // namespace kokkosctl

// What is tried for each toolchain.
#include "doctor/checks.hpp"
#include <fmt/format.h>

#include "base/process.hpp"
#include "base/resources.hpp"
#include "doctor/causes.hpp"
#include "store/store.hpp"
#include "toolchain/recommendation.hpp"

namespace kokkosctl {
namespace {

constexpr std::string_view oldest_cmake = "3.22";
constexpr std::chrono::seconds time_limit{120};
constexpr std::size_t evidence_lines = 8;

Finding broken(const std::string& subject, const Error& error) {
  return {subject, Health::broken, error.what(), error.hint()};
}

/// One program to compile and run. It prints a line about what it ran on.
struct Trial {
  std::string subject;
  std::string tool;  // as it is named to the user
  Strings compiler;  // with its flags
  std::string source;
  bool can_run = true;
};

/// If `command` works, the detail is the last line that it printed.
Finding attempt(const Trial& trial, const Strings& command, const std::string& failure) {
  Strings lines;
  const auto status = run({.arguments = command, .time_limit = time_limit},
                          {[&](const std::string& line) { lines.push_back(printable(line)); }});
  if (status.succeeded()) return {trial.subject, Health::works, lines.empty() ? "" : lines.back()};

  Finding finding = broken(
      trial.subject,
      known_cause(join(lines, "\n"), trial.tool).value_or(Error(trial.tool + " " + failure)));
  lines.resize(std::min(lines.size(), evidence_lines));
  lines.insert(lines.begin(), to_string(Command{command}) + " " + status.describe());
  finding.evidence = join(lines, "\n");
  return finding;
}

Finding run_built(const Trial& trial, const fs::path& program) {
  Finding finding = attempt(trial, {program}, "built a small program, which fails");
  if (finding.health == Health::works) finding.detail = trial.tool + ": " + finding.detail;
  return finding;
}

Finding compile_and_run(const Trial& trial) {
  const TemporaryPath folder(fs::temp_directory_path(), "kokkosctl-doctor-");
  fs::create_directories(folder.path());
  const fs::path program = folder.path() / "trial";
  Strings compile = trial.compiler;
  append(compile, {"-std=c++20", resource("share/doctor") / trial.source, "-o", program});

  Finding finding = attempt(trial, compile, "cannot build a small program");
  if (finding.health != Health::works) return finding;
  if (!trial.can_run)
    return {trial.subject, Health::works, trial.tool + " compiles; there is no GPU to run on"};
  return run_built(trial, program);
}

Finding check_cmake(const Tool& cmake) {
  if (!cmake.found() || is_older(cmake.version, oldest_cmake)) {
    return broken(
        "CMake",
        Error(cmake.found() ? cmake.title() + " is too old" : "it is missing or does not run",
              fmt::format("Install {} or later: 'sudo apt install cmake'.", oldest_cmake)));
  }
  for (const std::string builder : {"ninja", "make"}) {
    if (find_program(builder)) return {"CMake", Health::works, cmake.title() + " with " + builder};
  }
  return broken("CMake", Error("there is neither ninja nor make",
                               "Install one: 'sudo apt install ninja-build'."));
}

Finding check_cxx(const HostCompiler& cxx) {
  if (const auto obstacle = host_obstacle(cxx, false)) return broken("C++", *obstacle);
  return compile_and_run({"C++", cxx.title(), {cxx.path}, "host.cpp"});
}

Finding check_openmp(const HostCompiler& cxx) {
  if (!cxx.found()) return {"OpenMP", Health::absent, "it needs the C++ compiler"};
  if (const auto obstacle = host_obstacle(cxx, true)) return broken("OpenMP", *obstacle);
  return compile_and_run({"OpenMP", cxx.title(), {cxx.path, "-fopenmp"}, "openmp.cpp"});
}

Strings gpu_compile_command(const Toolchains& tools, const GpuArchitecture& arch) {
  const GpuVendor vendor = arch.vendor;
  const Tool& compiler = tools.gpu(vendor);
  const bool is_nvcc = compiler.name == "CUDA";
  Strings command{compiler.path};
  if (vendor == GpuVendor::amd) append(command, {"-x", "hip"});
  if (is_nvcc && tools.cxx.found()) append(command, {"-ccbin", tools.cxx.path});
  if (vendor == GpuVendor::nvidia && !is_nvcc) command.emplace_back("-lcudart");
  command.push_back((is_nvcc ? "-arch=" : "--offload-arch=") + arch.target);
  return command;
}

/// Where the machine has no GPU, SYCL may still have the CPU as a device.
Finding check_sycl(const Tool& compiler, bool has_gpu) {
  const fs::path libraries = compiler.path.parent_path().parent_path() / "lib";
  Strings command{compiler.path, "-fsycl", "-Wl,-rpath," + libraries.string()};
  if (has_gpu) command.emplace_back("-DNEEDS_GPU");
  return compile_and_run({"SYCL", compiler.title(), command, "sycl.cpp"});
}

Finding check_gpu(GpuVendor vendor, const Machine& machine, const Toolchains& tools) {
  const std::string subject = upper(name_of(backend_for(vendor)));
  const Tool& compiler = tools.gpu(vendor);
  const bool has_gpu = std::any_of(machine.gpus.begin(), machine.gpus.end(),
                                   [&](const Gpu& gpu) { return gpu.vendor == vendor; });
  if (!has_gpu && !compiler.found()) {
    return {subject, Health::absent,
            fmt::format("no {} GPU, and no {}", title_of(vendor), compiler.wanted)};
  }

  // A login node has a toolkit and no card, so the check compiles for a common one.
  const auto* common = architectures().gpu_named(toolkit_of(vendor).common_card);
  const GpuArchitectures installed = gpu_architectures(machine, vendor, compiler);
  const auto* arch = installed.empty() ? common : installed.front();
  if (const auto obstacle = gpu_obstacle(compiler, *arch)) return broken(subject, *obstacle);
  if (vendor == GpuVendor::intel) return check_sycl(compiler, has_gpu);
  return compile_and_run(
      {subject, compiler.title(), gpu_compile_command(tools, *arch), "gpu.cu", has_gpu});
}

Finding check_mpi() {
  const auto compiler = find_program("mpicxx");
  if (!compiler)
    return {"MPI", Health::absent, "no mpicxx; only programs with several ranks need it"};
  return compile_and_run({"MPI", "mpicxx", {*compiler}, "mpi.cpp"});
}

/// HPX tells only CMake how to use it.
Finding check_hpx(const HostCompiler& cxx) {
  if (environment("HPX_ROOT").empty() && environment("HPX_DIR").empty())
    return {"HPX", Health::absent, "HPX_ROOT is not set; only --backend=hpx needs HPX"};
  if (!cxx.found()) return {"HPX", Health::absent, "it needs the C++ compiler"};
  const TemporaryPath folder(fs::temp_directory_path(), "kokkosctl-doctor-");
  const Trial trial{"HPX", cxx.title(), {}, {}};
  Strings configure{"cmake", "-S", resource("share/doctor/hpx"), "-B", folder.path()};
  append(configure, {"--log-level=ERROR", "-DCMAKE_CXX_COMPILER=" + cxx.path.string()});
  if (find_program("ninja")) configure.emplace_back("-GNinja");

  Finding finding = attempt(trial, configure, "finds no HPX 1.9 or later that it can use");
  if (finding.health != Health::works) {
    finding.hint = "Set HPX_ROOT to HPX's prefix, and CXX to the compiler that built it.";
    return finding;
  }
  finding = attempt(trial, {"cmake", "--build", folder.path()}, "cannot build a small program");
  return finding.health == Health::works ? run_built(trial, folder.path() / "trial") : finding;
}

Finding check_store() {
  try {
    const Store store;
    store.require_usable();
    require_writable_folder(store.root());
    return {"Store", Health::works, store.root()};
  } catch (const Error& error) {
    return broken("Store", Error(error.what(), "Set KOKKOSCTL_HOME to a folder of your own."));
  }
}

}  // namespace

void examine(const Machine& machine, const std::function<void(const Finding&)>& report) {
  const Toolchains tools = find_toolchains();
  report(check_cmake(tools.cmake));
  report(check_cxx(tools.cxx));
  report(check_openmp(tools.cxx));
  for (const GpuVendor vendor : gpu_vendors) report(check_gpu(vendor, machine, tools));
  report(check_mpi());
  report(check_hpx(tools.cxx));
  report(check_store());
}

}  // namespace kokkosctl

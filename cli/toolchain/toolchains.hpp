// Finds the compilers and CMake, and says what each can build.
#pragma once

#include <optional>
#include <string>

#include "hardware/architectures.hpp"

namespace kokkosctl {

struct Tool {
  std::string wanted{};  // the name or path that was looked for
  fs::path path{};       // empty if it is missing or does not answer
  std::string name{};    // "GCC", "CUDA"
  std::string version{};

  bool found() const { return !path.empty(); }
  std::string title() const { return name + " " + version; }
};

struct HostCompiler : Tool {
  std::string isa{};  // what it compiles for; empty for one that the table lacks
  bool has_openmp = false;
};

struct Toolchains {
  Tool cmake{};
  HostCompiler cxx{};
  std::array<Tool, gpu_vendors.size()> gpus{};

  const Tool& gpu(GpuVendor vendor) const { return gpus.at(static_cast<std::size_t>(vendor)); }
  Tool& gpu(GpuVendor vendor) { return gpus.at(static_cast<std::size_t>(vendor)); }
};

/// What a vendor ships for its GPUs.
struct Toolkit {
  std::string title;
  std::string compiler_variable;  // by which the user chooses its compiler
  Strings root_variables;
  fs::path usual_root;
  std::string lister;       // the program that shows the GPUs
  std::string common_card;  // for examples, and for trials where there is no GPU
};

const Toolkit& toolkit_of(GpuVendor vendor);

Tool find_cmake();

/// `chosen`, else $CXX, else the system's.
HostCompiler find_host_compiler(const std::string& chosen = {});

/// `chosen`, else the toolkit's variable, else the one on PATH or in the toolkit's usual folder.
Tool find_gpu_compiler(GpuVendor vendor, const std::string& chosen = {});

Toolchains find_toolchains();

/// Why `compiler` cannot build host code, if it cannot.
std::optional<Error> host_obstacle(const HostCompiler& compiler, bool with_openmp);

/// Why `compiler` cannot build for any of the vendor's GPUs, if it cannot.
std::optional<Error> gpu_obstacle(const Tool& compiler, GpuVendor vendor);

/// Why `compiler` cannot build for `arch`, if it cannot.
std::optional<Error> gpu_obstacle(const Tool& compiler, const GpuArchitecture& arch);

/// Compares dotted numbers: "12.10" is newer than "12.8".
bool is_older(std::string_view version, std::string_view other);

}  // namespace kokkosctl

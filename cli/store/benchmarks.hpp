// The benchmark programs as entries of the store, built against our library or another Kokkos.
#pragma once

#include <map>

#include "store/store.hpp"
#include "toolchain/configuration.hpp"

namespace kokkosctl {

/// An installed Kokkos, as its CMake package describes itself.
struct Installation {
  fs::path prefix;
  fs::path package;         // the folder of KokkosConfig.cmake
  std::string fingerprint;  // changes with the contents of its files
  std::string version;
  Strings devices;  // in lower case: "cuda", "openmp", "serial"
  Strings architectures;

  /// The device that kernels run on by default.
  std::string backend() const;
  std::string summary() const { return "for the Kokkos in " + prefix.string(); }
};

/// Throws UsageError if there is no Kokkos under `prefix`.
Installation examine_installation(const Store& store, const fs::path& prefix);

/// The CMake options that benchmarks are configured with.
Strings benchmark_options(const Installation& kokkos, const Configuration& configuration);

/// The name of the suite's program that runs on MPI ranks. The other has the suite's own name.
std::string with_mpi(const std::string& suite);

/// The path of each program, by its name. Those that the store lacks are built first.
std::map<std::string, fs::path> obtain_benchmarks(const Store& store, const Installation& kokkos,
                                                  const Configuration& configuration, Strings names,
                                                  unsigned jobs);

}  // namespace kokkosctl

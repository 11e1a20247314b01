// Builds the benchmarks against an installed Kokkos.
#include "store/benchmarks.hpp"

#include <fmt/format.h>

#include "base/digest.hpp"
#include "base/resources.hpp"
#include "store/library.hpp"
#include "toolchain/cmake.hpp"

namespace kokkosctl {
namespace {

/// Looks where CMake would: under lib/, lib64/, share/ and lib/<triplet>/.
fs::path find_package_folder(const fs::path& prefix) {
  std::vector<fs::path> parents{prefix / "lib", prefix / "lib64", prefix / "share"};
  append(parents, list_folder(prefix / "lib"));
  for (const auto& parent : parents) {
    std::error_code unreadable;
    fs::path folder = parent / "cmake/Kokkos";
    if (fs::exists(folder / "KokkosConfig.cmake", unreadable)) return folder;
  }
  throw UsageError("there is no Kokkos in " + in_quotes(prefix),
                   "Give --kokkos-root the prefix that holds lib/cmake/Kokkos/KokkosConfig.cmake.");
}

/// Of Kokkos's own files only: the prefix may be as large as /usr.
std::string fingerprint(const fs::path& prefix, const fs::path& package) {
  std::vector<fs::path> paths = list_folder(prefix / "include");
  append(paths, list_folder(package.parent_path().parent_path()));
  append(paths, list_folder(package));
  std::string listing;
  const auto add = [&](const fs::path& file) {
    listing += fmt::format("{} {}\n", digest_of_file(file), file.string());
  };
  for (const auto& path : paths) {
    if (lower(path.filename().string()).find("kokkos") == std::string::npos) continue;
    if (fs::is_regular_file(path)) add(path);
    for (const auto& file : list_files(path)) add(path / file);
  }
  return fmt::format("kokkos {} {}", package.string(), digest(listing));
}

constexpr std::string_view mpi_suffix = "_mpi";

std::string program_of(const std::string& name) { return "bench_" + name; }
bool needs_mpi(const std::string& name) { return name.ends_with(mpi_suffix); }

/// What tells one MPI from another, as when a module is swapped: CMake finds an MPI by these.
Strings mpi_settings() {
  Strings settings{"MPI_HOME=" + environment("MPI_HOME")};
  for (const char* name : {"mpiexec", "mpicxx"}) {
    if (const auto program = find_program(name)) settings.push_back(resolved(*program));
  }
  return settings;
}

}  // namespace

std::string Installation::backend() const {
  const auto rank = [](const std::string& device) {
    if (const auto known = find_backend(device)) return kind_of(*known);
    return BackendKind::gpu;  // another Kokkos may have more
  };
  std::string best = "serial";
  for (const auto& device : devices) {
    if (rank(device) > rank(best)) best = device;
  }
  return best;
}

Installation examine_installation(const Store& store, const fs::path& prefix) {
  Installation kokkos;
  kokkos.prefix = prefix;
  kokkos.package = find_package_folder(prefix);
  kokkos.fingerprint = fingerprint(prefix, kokkos.package);

  const Recipe recipe{"descriptions",
                      "kokkos",
                      {resource("share/describe")},
                      {kokkos.fingerprint},
                      kokkos.summary()};
  const fs::path answers = store.obtain(recipe, [&](const Workshop& workshop) {
    const Toolchains tools{.cmake = find_cmake(), .cxx = find_host_compiler()};
    require_host_tools(tools);
    CMakeBuild("a project with the Kokkos in " + in_quotes(prefix), workshop.scratch, workshop.log)
        .configure(recipe.sources.front(), {"-DCMAKE_CXX_COMPILER=" + tools.cxx.path.string(),
                                            "-DKokkos_DIR=" + kokkos.package.string(),
                                            "-DANSWERS=" + workshop.product.string()});
  });
  kokkos.version = read_file(answers / "version");
  kokkos.devices = split(lower(read_file(answers / "devices")), ';');
  kokkos.architectures = split(read_file(answers / "architectures"), ';');
  return kokkos;
}

Strings benchmark_options(const Installation& kokkos, const Configuration& configuration) {
  Strings options = configuration.compiler_options();
  append(options, {"-DCMAKE_BUILD_TYPE=Release", "-DKokkos_DIR=" + kokkos.package.string()});
  return options;
}

std::string with_mpi(const std::string& suite) { return suite + std::string(mpi_suffix); }

std::map<std::string, fs::path> obtain_benchmarks(const Store& store, const Installation& kokkos,
                                                  const Configuration& configuration, Strings names,
                                                  unsigned jobs) {
  const Strings options = benchmark_options(kokkos, configuration);
  Recipe common{
      "benchmarks", kokkos.backend(), {resource("benchmarks")}, options, kokkos.summary()};
  common.settings.push_back(kokkos.fingerprint);
  append(common.settings, toolchain_settings(configuration));
  const auto recipe_of = [&](const std::string& name) {
    Recipe recipe = common;
    recipe.label += "-" + name;
    if (needs_mpi(name)) append(recipe.settings, mpi_settings());
    return recipe;
  };

  // Each program is an entry, but the first that is missing builds the later ones too, so that they
  // compile side by side. In a fixed order, two processes never wait for each other's locks.
  std::sort(names.begin(), names.end());
  std::map<std::string, fs::path> programs;
  for (auto next = names.begin(); next != names.end(); ++next) {
    const auto make = [&](Workshop& workshop) {
      Strings missing(next, names.end());
      std::erase_if(missing, [&](const std::string& name) { return store.has(recipe_of(name)); });
      Strings targets;
      std::transform(missing.begin(), missing.end(), std::back_inserter(targets), program_of);

      print_status("Building",
                   fmt::format("the benchmarks ({}): {}", kokkos.backend(), join(missing, ", ")));
      CMakeBuild cmake("the benchmarks", workshop.scratch, workshop.log);
      Strings all_options = options;
      all_options.emplace_back(std::any_of(missing.begin(), missing.end(), needs_mpi)
                                   ? "-DCMAKE_REQUIRE_FIND_PACKAGE_MPI=ON"
                                   : "-DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON");
      cmake.note_files_read();
      cmake.configure(common.sources.front(), all_options);
      cmake.build(jobs, targets);
      const auto files_read = cmake.files_read();
      const auto deliver = [&](const std::string& name, Workshop& to) {
        to.files_read = files_read;
        fs::rename(workshop.scratch / program_of(name), to.product / program_of(name));
      };
      deliver(*next, workshop);
      std::erase(missing, *next);
      for (const auto& later : missing) {
        store.obtain(recipe_of(later), [&](Workshop& other) { deliver(later, other); });
      }
    };
    programs[*next] = store.obtain(recipe_of(*next), make) / program_of(*next);
  }
  return programs;
}

}  // namespace kokkosctl

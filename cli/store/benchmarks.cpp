// Builds the benchmarks against an installed Kokkos.
#include "store/benchmarks.hpp"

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

/// Goes by sizes and times, and only of Kokkos's own files: the prefix may be as large as /usr.
std::string fingerprint(const fs::path& prefix, const fs::path& package) {
  std::vector<fs::path> paths = list_folder(prefix / "include");
  append(paths, list_folder(package.parent_path().parent_path()));
  append(paths, list_folder(package));
  std::string listing;
  const auto add = [&](const fs::path& file) {
    listing += file.string() + " " + std::to_string(fs::file_size(file)) + " " +
               std::to_string(fs::last_write_time(file).time_since_epoch().count()) + "\n";
  };
  for (const auto& path : paths) {
    if (lower(path.filename().string()).find("kokkos") == std::string::npos) continue;
    if (fs::is_regular_file(path)) add(path);
    for (const auto& file : list_files(path)) add(path / file);
  }
  return "kokkos " + package.string() + " " + digest(listing);
}

}  // namespace

std::string Installation::backend() const {
  const auto rank = [](const std::string& device) {
    return device == "serial" ? 0 : contains(Strings{"openmp", "threads", "hpx"}, device) ? 1 : 2;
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

  const Recipe recipe{"descriptions", "kokkos", {resource("share/describe")}, {kokkos.fingerprint}};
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

fs::path obtain_benchmarks(const Store& store, const Installation& kokkos,
                           const Configuration& configuration, unsigned jobs) {
  Strings options = configuration.compiler_options();
  append(options, {"-DCMAKE_BUILD_TYPE=Release", "-DKokkos_DIR=" + kokkos.package.string()});
  Recipe recipe{"benchmarks", kokkos.backend(), {resource("benchmarks")}, options};
  recipe.settings.push_back(kokkos.fingerprint);
  append(recipe.settings, toolchain_settings(configuration));

  return store.obtain(recipe, [&](const Workshop& workshop) {
    print_status("Building", "the benchmarks (" + kokkos.backend() + ")");
    CMakeBuild cmake("the benchmarks", workshop.scratch, workshop.log);
    cmake.configure(recipe.sources.front(), options);
    cmake.build(jobs);
    for (const auto& file : list_folder(workshop.scratch)) {
      if (file.filename().string().starts_with("bench_") && fs::is_regular_file(file)) {
        fs::rename(file, workshop.product / file.filename());
      }
    }
  });
}

}  // namespace kokkosctl

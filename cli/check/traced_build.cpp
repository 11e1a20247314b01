// Chooses the library's options for a check, and other ones if the project cannot be built so.
#include "check/traced_build.hpp"

#include "base/terminal.hpp"
#include "project/history.hpp"
#include "project/project.hpp"
#include "store/library.hpp"
#include "toolchain/cmake_files.hpp"

namespace kokkosctl {
namespace {

constexpr const char* as_sycl = "Kokkos_ENABLE_CHECKED_AS_SYCL";

bool names_sanitizer(const std::string& flags) {
  constexpr std::string_view flag = "-fsanitize=";
  for (auto at = flags.find(flag); at != std::string::npos; at = flags.find(flag, at + 1)) {
    const auto begin = at + flag.size();
    const Strings names =
        split(flags.substr(begin, flags.find_first_of(" \";", begin) - begin), ',');
    if (contains(names, "address") || contains(names, "memory")) return true;
  }
  return false;
}

Request request_for_check(const fs::path& project, const std::string& name) {
  const bool has_own = name.empty() && was_built_for(project, "checked");
  Request last = recall_build(project, {.backend = has_own ? "checked" : "", .name = name});
  std::erase_if(last.cmake_arguments, [](const std::string& argument) {
    return starts_with_any(argument, {"-DKOKKOSCTL_GPU_", "-DKokkos_ENABLE_OPENMP"});
  });
  return {.backend = "checked", .cmake_arguments = last.cmake_arguments};
}

/// The library's options that depend on what the project turns out to be.
struct Manner {
  bool is_traced;
  bool poses_as_sycl;

  bool operator==(const Manner&) const = default;
};

/// By what the project's last build for a check has shown.
Manner manner_for(const fs::path& folder, const Request& request) {
  const std::string flags = join(request.cmake_arguments, " ") + " " + environment("CXXFLAGS");
  return {!names_sanitizer(flags) &&
              !names_sanitizer(read_file_or_nothing(folder / "compile_commands.json")),
          read_cmake_cache(folder)[as_sycl] != "OFF"};
}

TracedBuild build_with(const fs::path& project, Request request, Manner manner, unsigned jobs) {
  const auto option = [](const std::string& name, bool is_on) {
    return "-D" + name + (is_on ? "=ON" : "=OFF");
  };
  Strings& arguments = request.cmake_arguments;
  arguments.insert(arguments.begin(), option(as_sycl, manner.poses_as_sycl));  // the user's wins
  arguments.push_back(option("Kokkos_ENABLE_CHECKED_TRACING", manner.is_traced));
  if (!manner.is_traced) {  // addr2line 2.40 misses inlined calls in Clang's DWARF 5
    arguments.emplace_back("-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG -gdwarf-4 -g1");
  }
  Configuration configuration = configure(request);
  configuration.is_for_check = true;
  require_buildable(configuration);
  const fs::path library = obtain_library(Store(), configuration, jobs);
  return {build_project(project, configuration, library, jobs), library, manner.is_traced};
}

}  // namespace

TracedBuild build_for_check(const fs::path& project, const std::string& name, unsigned jobs) {
  const Request request = request_for_check(project, name);
  const fs::path folder = project / check_folder;
  Manner manner = manner_for(folder, request);
  // Each of the two can turn out wrong once.
  for (int attempts_left = 2;; --attempts_left) {
    Manner better = manner;
    try {
      TracedBuild build = build_with(project, request, manner, jobs);
      better.is_traced = manner_for(folder, request).is_traced;
      if (better == manner || attempts_left == 0) return build;
    } catch (const Error& error) {
      better.is_traced = manner_for(folder, request).is_traced;
      better.poses_as_sycl &= lower(error.what()).find("sycl") == std::string::npos;
      if (better == manner || attempts_left == 0) throw;
      if (better.poses_as_sycl != manner.poses_as_sycl) {
        print_status(
            "Retrying",
            "without KOKKOS_ENABLE_SYCL, since the project's code for that needs SYCL itself");
      }
    }
    manner = better;
  }
}

}  // namespace kokkosctl

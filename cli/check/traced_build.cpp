// Chooses the library's options for a check, and gives way to a sanitizer.
#include "check/traced_build.hpp"

#include "project/history.hpp"
#include "project/project.hpp"
#include "store/library.hpp"

namespace kokkosctl {
namespace {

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

Request request_for_check(const fs::path& project) {
  Request last = recall_build(project, "checked");
  if (last.cmake_arguments.empty()) last = recall_build(project, "");
  std::erase_if(last.cmake_arguments, [](const std::string& argument) {
    return starts_with_any(argument, {"-DKOKKOSCTL_GPU_", "-DKokkos_ENABLE_OPENMP"});
  });
  // First, so that the user's own setting wins.
  last.cmake_arguments.insert(last.cmake_arguments.begin(),
                              "-DKokkos_ENABLE_CHECKED_AS_OPENMPTARGET=ON");
  return {.backend = "checked", .cmake_arguments = last.cmake_arguments};
}

TracedBuild build_with(const fs::path& project, Request request, bool is_traced, unsigned jobs) {
  request.cmake_arguments.emplace_back(is_traced ? "-DKokkos_ENABLE_CHECKED_TRACING=ON"
                                                 : "-DKokkos_ENABLE_CHECKED_TRACING=OFF");
  if (!is_traced)
    request.cmake_arguments.emplace_back("-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG -g1");
  Configuration configuration = configure(request);
  configuration.is_for_check = true;
  require_buildable(configuration);
  const fs::path library = obtain_library(Store(), configuration, jobs);
  return {build_project(project, configuration, library, jobs), library, is_traced};
}

}  // namespace

TracedBuild build_for_check(const fs::path& project, unsigned jobs) {
  const Request request = request_for_check(project);
  const std::string flags = join(request.cmake_arguments, " ") + " " + environment("CXXFLAGS");
  // A project may add the sanitizer itself, which shows only once it has been configured.
  const auto can_trace = [&] {
    const fs::path commands = project / check_folder / "compile_commands.json";
    return !names_sanitizer(flags) && !names_sanitizer(read_file_or_nothing(commands));
  };
  const bool guess = can_trace();
  try {
    const TracedBuild build = build_with(project, request, guess, jobs);
    if (can_trace() == guess) return build;
  } catch (const Error&) {
    if (can_trace() == guess) throw;
  }
  return build_with(project, request, !guess, jobs);
}

}  // namespace kokkosctl

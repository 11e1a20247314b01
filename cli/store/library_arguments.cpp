// Parts the library's CMake arguments and compiler flags from the project's own.
#include "store/library_arguments.hpp"

#include "toolchain/cmake_files.hpp"

namespace kokkosctl {
namespace {

bool concerns_library(const std::string& argument) {
  const std::string variable = variable_defined_by(argument);
  const bool is_projects_own =
      starts_with_any(variable, {"CMAKE_C_", "CMAKE_Fortran_", "CMAKE_INSTALL_PREFIX",
                                 "CMAKE_MODULE_PATH", "CMAKE_POLICY_", "CMAKE_PROJECT_",
                                 "CMAKE_COMPILE_WARNING_AS_ERROR", "CMAKE_EXPORT_COMPILE_COMMANDS",
                                 "CMAKE_VERBOSE_MAKEFILE", "CMAKE_RUNTIME_OUTPUT_DIRECTORY"});
  const bool is_read =
      starts_with_any(variable, {"Kokkos_", "KOKKOS_ENABLE_", "KOKKOS_ARCH_", "KOKKOSCTL_",
                                 "CMAKE_", "CUDA", "BUILD_SHARED_LIBS", "ROCM", "OpenMP", "HPX"});
  return argument.starts_with("-C") || (is_read && !is_projects_own);
}

bool is_about_warnings(const std::string& flag) {
  // These three pass options on to the linker, the assembler and the preprocessor.
  if (starts_with_any(flag, {"-Wl,", "-Wa,", "-Wp,"})) return false;
  if (flag.find_first_of("\"'\\") != std::string::npos) return false;  // may be half of a word
  return flag == "-w" || starts_with_any(flag, {"-W", "-pedantic", "-fdiagnostics-",
                                                "-fmax-errors=", "-ferror-limit="});
}

}  // namespace

Strings library_arguments(const Strings& arguments) {
  Strings kept;
  for (std::string argument : arguments) {
    if (variable_defined_by(argument) == "CMAKE_CXX_FLAGS") {
      const std::string flags = without_warnings(argument.substr(argument.find('=') + 1));
      // Even an empty definition takes the place of $CXXFLAGS.
      if (flags == without_warnings(environment("CXXFLAGS"))) continue;
      argument = "-DCMAKE_CXX_FLAGS=" + flags;
    }
    if (concerns_library(argument)) kept.push_back(argument);
  }
  return kept;
}

std::string without_warnings(const std::string& flags) {
  const Strings words = split(flags, ' ');
  Strings kept;
  bool is_passed_on = false;  // by -Xcompiler or the like
  for (const auto& word : words) {
    if (is_passed_on || !is_about_warnings(word)) kept.push_back(word);
    is_passed_on = word.starts_with("-X");
  }
  return kept.size() == words.size() ? flags : join(kept, " ");
}

}  // namespace kokkosctl

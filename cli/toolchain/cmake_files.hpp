// The files that CMake is given, and those that it leaves in a build folder.
#pragma once

#include <set>
#include <vector>

#include "base/process.hpp"

namespace kokkosctl {

/// One word for each option: "-D", "X=1" become "-DX=1", and "--toolchain" becomes a definition.
/// The paths of scripts become absolute, since the options are used again from other folders.
Strings normalised_cmake_arguments(const Strings& arguments);

/// "NAME" of "-DNAME=value" or "-DNAME:TYPE=value"; empty for any other argument.
std::string variable_defined_by(const std::string& argument);

/// Removes the definitions of `variable`, and returns the value of the last.
std::string take_definition(Strings& arguments, std::string_view variable);

/// The -C files and the toolchain file that normalised `arguments` or the environment name.
std::vector<fs::path> cmake_scripts(const Strings& arguments);

/// The entries of CMakeCache.txt; none if there is no such file.
Variables read_cmake_cache(const fs::path& build_folder);

/// The scripts that ran, from the output of --trace-format=json-v1.
std::set<fs::path> scripts_in_trace(const fs::path& trace);

/// The sources and headers that the compilers' dependency files name by an absolute path.
std::set<fs::path> files_in_depfiles(const fs::path& build_folder);

}  // namespace kokkosctl

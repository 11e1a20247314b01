// kokkosctl flags: what a Makefile needs to use the library, which is built first if need be.
#include "base/process.hpp"
#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "project/project.hpp"
#include "project/project_file.hpp"
#include "store/library.hpp"
#include "store/pkg_config.hpp"
#include "toolchain/sanitizers.hpp"

namespace kokkosctl {

int execute(const FlagsOptions& options) {
  if (options.wanted.size() != 1) {
    throw UsageError("flags prints one of --cxx, --cflags, --libs and --prefix",
                     "In a Makefile, write CXXFLAGS += $(shell kokkosctl flags --cflags).");
  }
  const ProjectFile project = read_project_file(find_marked_project());
  const Configuration configuration = configure(project.under(options.request));
  require_buildable(configuration);
  const fs::path library = obtain_library(Store(), configuration, options.jobs);
  keep_for_current_folder(library);
  const PkgConfigFile file(library);
  const std::string& entry = options.wanted.front();
  Strings words = file.words(entry);
  if (entry == "Cflags" || entry == "Libs")
    append(words, sanitizer_flags(configuration.sanitizers));
  // The prefix is one path, which a script puts in its own quotes. The rest are parts of a command.
  print((entry == "prefix" ? words.front() : to_string(Command{words})) + "\n");
  return exit_success;
}

}  // namespace kokkosctl

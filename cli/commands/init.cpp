// kokkosctl init: gives an existing CMake project a .kokkosctl, and lists what the library lacks.
#include <fmt/format.h>

#include "adopt/gaps.hpp"
#include "adopt/routes.hpp"
#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "project/file_syntax.hpp"
#include "project/project.hpp"

namespace kokkosctl {
namespace {

void print_routes(const Routes& routes) {
  for (const auto& route : routes.descriptions) print_status("Found", printable(route));
  for (const auto& route : routes.obstacles) {
    print_warning(printable(route) + ", cannot be replaced. Turn it off with the project's option");
  }
  if (routes.descriptions.empty()) {
    print_warning(
        "found no find_package, FetchContent or copy of Kokkos. If add_subdirectory takes "
        "it from a variable, name that folder in .kokkosctl: bundled = \"FOLDER\"");
  }
}

void print_gaps(const std::vector<Gap>& gaps, const fs::path& project) {
  for (const Gap& gap : gaps) {
    const std::size_t shown = is_verbose() ? gap.uses.size() : 1;
    for (std::size_t index = 0; index < shown; ++index) {
      const GapUse& use = gap.uses[index];
      const fs::path file = (project / use.file).lexically_proximate(fs::current_path());
      Strings notes;
      if (!use.condition.empty()) notes.push_back("under " + use.condition);
      if (gap.uses.size() > shown) notes.push_back(counted(gap.uses.size() - shown, "more use"));
      print(printable(fmt::format("{}:{}: {}{}", file.string(), use.line, gap.problem,
                                  notes.empty() ? "" : " (" + join(notes, "; ") + ")")) +
            "\n");
    }
  }
}

std::string verdict(const std::vector<Gap>& gaps) {
  if (gaps.empty()) return "the library has every Kokkos name, header and option used";
  const auto guarded = std::ranges::count_if(
      gaps, [](const Gap& gap) { return !gap.uses.front().condition.empty(); });
  return counted(gaps.size(), "gap") +
         (guarded == 0 ? "" : fmt::format(", {} only under an #if", guarded));
}

void warn_of_unnamed(const char* key, const Strings& found, const Strings& named) {
  for (const auto& value : found) {
    if (contains(named, value)) continue;
    print_warning(printable(fmt::format("add {} to {} in .kokkosctl", as_value(value), key)));
  }
}

}  // namespace

int execute(const InitOptions& options) {
  const fs::path project = resolved(options.project);
  const fs::path file = project / project_marker;
  require_project(project);
  const Request request = as_stored(options.request, project);
  const bool has_file = fs::exists(fs::symlink_status(file));
  const Replaced named = read_project_file(project).replaced;
  if (has_file && options.request != Request{}) {
    throw UsageError(in_quotes(file) + " exists, and init does not change it",
                     "Put the back end, the architectures and the options there yourself.");
  }
  if (!has_file) require_writable_folder(project);

  const SourceTree tree = read_source_tree(project);
  const Routes routes = find_routes(tree);
  print_routes(routes);
  const std::vector<Gap> gaps = find_gaps(tree, read_offer());
  print_gaps(gaps, project);
  print_status("Read", counted(tree.sources.size(), "source file") + ": " + verdict(gaps));

  print_status(has_file ? "Kept" : "Writing",
               file.lexically_proximate(fs::current_path()).string());
  if (has_file) {
    warn_of_unnamed("bundled", routes.replaced.bundled, named.bundled);
    warn_of_unnamed("fetched", routes.replaced.fetched, named.fetched);
  } else {
    write_file(file, new_project_file({}, request, routes.replaced));
  }
  const bool is_here = project == resolved(".");
  const std::string folder = (options.project.starts_with('-') ? "./" : "") + options.project;
  print_status("Next", (is_here ? "" : "cd " + shell_quoted(folder) + " && ") + "kokkosctl run");
  return exit_success;
}

}  // namespace kokkosctl

// kokkosctl new: a project from a template.
#include <fmt/format.h>
#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "report/layout.hpp"
#include "scaffold/scaffold.hpp"
#include "toolchain/cmake.hpp"

namespace kokkosctl {

int execute(const NewOptions& options) {
  if (options.list) {
    std::vector<Strings> rows;
    for (const auto& entry : list_templates()) rows.push_back({entry.name, entry.summary});
    print(format_columns(rows, "ll"));
    return exit_success;
  }
  if (options.name.empty()) {
    throw UsageError("the project needs a name", "For example: 'kokkosctl new my-solver'.");
  }
  const Template pattern = find_template(options.template_name);
  const fs::path project = resolved(options.name);
  const Scaffolding made = create_project(pattern, project);

  const std::string folder = (options.name.starts_with('-') ? "./" : "") + options.name;
  print_status("Created", fmt::format("{} from the {} template", options.name, pattern.name));
  if (!made.left_out.empty()) {
    print_status("Left out", printable(join({made.left_out.begin(), made.left_out.end()}, ", ")));
  }
  if (!made.has_name) {
    print_warning("the template has no 'my_project' to replace, so the project keeps its names");
  }
  const bool has_cmake = fs::exists(project / "CMakeLists.txt");
  if (const auto letter = awkward_character(project); letter && has_cmake) {
    print_warning(printable(std::string("kokkosctl can build in a path with ") + *letter +
                            " in it, but plain CMake may not"));
  }
  print_status("Next",
               "cd " + shell_quoted(folder) + (has_cmake ? " && kokkosctl run" : " && make"));
  return exit_success;
}

}  // namespace kokkosctl

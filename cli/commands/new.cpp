// kokkosctl new: a project from a template.
#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "report/layout.hpp"
#include "scaffold/scaffold.hpp"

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
  create_project(pattern, resolved(options.name));

  const std::string folder = (options.name.starts_with('-') ? "./" : "") + options.name;
  print_status("Created", options.name + " from the " + pattern.name + " template");
  print_status("Next", "cd " + shell_quoted(folder) + " && kokkosctl run");
  return exit_success;
}

}  // namespace kokkosctl

// kokkosctl check: builds the current project for Checked, runs it, and reports its GPU mistakes.
#include <fcntl.h>

#include "base/terminal.hpp"
#include "check/findings.hpp"
#include "check/source_lines.hpp"
#include "check/traced_build.hpp"
#include "commands/commands.hpp"
#include "mpi/launcher.hpp"
#include "project/project.hpp"
#include "project/start.hpp"

namespace kokkosctl {
namespace {

/// While it lives, what programs print goes to standard error.
class OutputAside {
 public:
  OutputAside() { dup2(STDERR_FILENO, STDOUT_FILENO); }
  OutputAside(const OutputAside&) = delete;
  ~OutputAside() { dup2(original_.number(), STDOUT_FILENO); }

 private:
  Descriptor original_{fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)};
};

void require_sensible(const CheckOptions& options) {
  require_launcher(options.start.launcher);
  for (const auto& label : options.excused) {
    if (contains(label, '\n')) throw UsageError("--excuse cannot take a label with a line break");
  }
}

}  // namespace

int execute(const CheckOptions& options) {
  require_sensible(options);
  const fs::path project = find_current_project();
  const TracedBuild build = build_for_check(project, options.configuration, options.jobs);
  if (!build.is_traced) {
    print_warning("the project uses a sanitizer, so races, fences and stale data are not checked");
  }

  // In the project, since ranks on other nodes do not share /tmp.
  const TemporaryPath folder(build.folder, "findings-");
  fs::create_directories(folder.path());
  const Variables variables{{"KOKKOSCTL_CHECK_DIR", folder.path()},
                            {"KOKKOSCTL_CHECK_EXCUSE", join(options.excused, "\n")}};
  const Command command = options.tests
                              ? prepare_tests(build.folder, options.start.arguments, variables)
                              : prepare_program(build.folder, options.start, variables);
  // A simulation may run for hours, so what is found before Ctrl-C is reported too.
  ExitStatus status;
  std::optional<Interrupted> interruption;
  try {
    std::optional<OutputAside> aside;
    if (options.json) aside.emplace();
    status = run_attached(command);
  } catch (const Interrupted& caught) {
    interruption = caught;
    status.signal = caught.signal;
    forget_interruption();
  }

  std::vector<CheckRecord> records = read_records(folder.path());
  find_source_lines(records, project, build.library);
  const CheckOutcome findings = sort_out(records);
  if (!findings.kernels.empty()) write_file(build.folder / survey_file, to_survey(findings));
  print(options.json ? to_json(findings, status) : to_text(findings, status.succeeded()));
  std::fflush(stdout);
  if (interruption) throw Interrupted(*interruption);
  if (build.is_traced && findings.kernels.empty() && status.succeeded()) {
    print_warning("no kernel ran on the default execution space, so there was little to check");
  }
  if (!status.succeeded()) {
    throw Error(options.tests ? "the tests did not pass" : "the program " + status.describe(),
                "What it would have done after that is not checked.");
  }
  return findings.mistakes.empty() ? exit_success : exit_failure;
}

}  // namespace kokkosctl

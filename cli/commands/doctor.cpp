// kokkosctl doctor: tries each toolchain, and explains what does not work.
#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "doctor/checks.hpp"

namespace kokkosctl {
namespace {

constexpr std::size_t column_width = 8;

std::string padded(std::string text) {
  text.resize(column_width, ' ');
  return text;
}

std::string to_text(const Finding& finding) {
  const std::string verdict =
      finding.health == Health::works    ? styled(padded("ok"), Style::good, stdout)
      : finding.health == Health::broken ? styled(padded("FAILED"), Style::bad, stdout)
                                         : padded("absent");
  Strings lines{padded(finding.subject) + verdict + finding.detail};
  if (!finding.hint.empty()) lines.push_back(finding.hint);
  for (const auto& line : split(finding.evidence, '\n')) lines.push_back("| " + line);
  return join(lines, "\n" + std::string(2 * column_width, ' ')) + "\n";
}

}  // namespace

int execute(const DoctorOptions& /*options*/) {
  Strings broken;
  examine(detect_machine(), [&](const Finding& finding) {
    print(to_text(finding));
    if (finding.health == Health::broken) broken.push_back(finding.subject);
  });
  if (!broken.empty()) throw Error("these do not work: " + join(broken, ", "));
  return exit_success;
}

}  // namespace kokkosctl

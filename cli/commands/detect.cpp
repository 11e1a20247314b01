// kokkosctl detect: the hardware, the toolchains, and what to build with them.
#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "report/detection.hpp"

namespace kokkosctl {

int execute(const DetectOptions& options) {
  const Detection detection = make_detection(detect_machine(options.topology));
  print(options.json ? to_json(detection) : to_text(detection));
  return exit_success;
}

}  // namespace kokkosctl

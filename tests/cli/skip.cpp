// Catch2 2 cannot skip a test. So a run that lacked a tool, and had no failure, ends with the exit
// code that CTest shows as skipped.
#include "support/catch_listener.hpp"

#include <cstdlib>
#include <iostream>

#include "sandbox.hpp"

namespace kokkosctl {
namespace {

constexpr int exit_skipped = 77;
Strings missing_tools;

class SkipWithoutTools : public Listener {
 public:
  using Listener::Listener;

  void testRunEnded(const Catch::TestRunStats& run) override {
    if (missing_tools.empty() || run.totals.testCases.failed != 0) return;
    std::cout << "Skipped, for lack of " << join(missing_tools, ", ") << '\n' << std::flush;
    std::_Exit(exit_skipped);
  }
};

}  // namespace

CATCH_REGISTER_LISTENER(SkipWithoutTools)

bool skips_without(const std::string& tool) {
  if (find_program(tool)) return false;
  if (!contains(missing_tools, tool)) missing_tools.push_back(tool);
  return true;
}

}  // namespace kokkosctl

// Catch2 2 cannot skip a test. So a run that lacked a tool, and had no failure, ends with the exit
// code that CTest shows as skipped.
#define CATCH_CONFIG_EXTERNAL_INTERFACES

#include <cstdlib>
#include <iostream>

#include "sandbox.hpp"

#if KOKKOSCTL_CATCH_VERSION == 3
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#endif

namespace kokkosctl {
namespace {

#if KOKKOSCTL_CATCH_VERSION == 3
using Listener = Catch::EventListenerBase;
#else
using Listener = Catch::TestEventListenerBase;
#endif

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

// Initialises Kokkos before the first test and finalises it after the last. Listing the tests does
// neither, so it needs no GPU.
#include "support/catch_listener.hpp"

#include <Kokkos_Core.hpp>

#include "support/catch.hpp"

namespace {

class KokkosLifetime : public Listener {
 public:
  using Listener::Listener;

  void testRunStarting(const Catch::TestRunInfo& /*run*/) override { Kokkos::initialize(); }

  // Catch2 also ends the run from its signal handler, where finalising could hang.
  void testRunEnded(const Catch::TestRunStats& run) override {
    if (run.totals.testCases.failed == 0) Kokkos::finalize();
  }
};

}  // namespace

CATCH_REGISTER_LISTENER(KokkosLifetime)

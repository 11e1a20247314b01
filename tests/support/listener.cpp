// Initialises Kokkos before the first test and finalises it after the last. Listing the tests does
// neither, so it needs no GPU.
#define CATCH_CONFIG_EXTERNAL_INTERFACES

#include <Kokkos_Core.hpp>

#include "support/catch.hpp"

#if KOKKOSCTL_CATCH_VERSION == 3
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#endif

namespace {

#if KOKKOSCTL_CATCH_VERSION == 3
using Listener = Catch::EventListenerBase;
#else
using Listener = Catch::TestEventListenerBase;
#endif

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

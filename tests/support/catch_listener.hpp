// The base of a listener to a test run, in either version of Catch2. Include this first.
#pragma once

#define CATCH_CONFIG_EXTERNAL_INTERFACES
#include "support/catch.hpp"

#if KOKKOSCTL_CATCH_VERSION == 3
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
using Listener = Catch::EventListenerBase;
#else
using Listener = Catch::TestEventListenerBase;
#endif

// Experimental::ErrorReporter: collects a bounded number of reports from kernels.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/containers/error_reporter.hpp>

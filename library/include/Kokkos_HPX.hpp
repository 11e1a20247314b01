// Kokkos::Experimental::HPX with its senders and futures. Only this header includes HPX's own.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/backends/hpx_senders.hpp>

// Bars the device's memory while no kernel runs, which catches code that has no hooks.
#pragma once

#include "tracer/region.hpp"

namespace Kokkos::detail::tracer::guard {

// Memory is opened and closed in huge pages.
inline constexpr std::size_t chunk_bytes = std::size_t{2} << 20;

// Until the next close_all(). Memory outside the device's is always open.
void open(const Span& span);
void open_for_good(const Span& span);
void close_all();

// Has faults come here. Test frameworks and MPI install handlers of their own at any time.
void install_handler();

}  // namespace Kokkos::detail::tracer::guard

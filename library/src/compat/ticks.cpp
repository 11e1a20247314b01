// The host's side of Kokkos::Impl::clock_tic.
#include <kokkos/compat/impl.hpp>

#include <chrono>

std::uint64_t Kokkos::detail::host_ticks() noexcept {
  return static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
}

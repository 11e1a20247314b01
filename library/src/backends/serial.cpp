// The Serial back end: a job runs on the calling thread.
#include <kokkos/backends/serial.hpp>

#include "runtime/host_instance.hpp"

namespace Kokkos {

detail::Instance* Serial::impl_start(const detail::BackendSettings& /*settings*/) {
  return new detail::HostInstance(backend, 1);
}

}  // namespace Kokkos

// What the vendors' sorts need from the runtime.
#include <kokkos/algorithms/sort/gpu_sorts.hpp>

#include "runtime/bytes.hpp"
#include "runtime/driver.hpp"
#include "runtime/gpu_instance.hpp"

namespace Kokkos::detail::gpu {

void* begin_sort(InstanceRef where) { return GpuInstance::activate(where).stream; }

void check_sort(int status) { driver::check(static_cast<driver::Status>(status), "to sort"); }

void return_sorted(InstanceRef where, void* place, const void* result, std::size_t bytes) {
  copy_bytes(where, place, result, bytes);
}

}  // namespace Kokkos::detail::gpu

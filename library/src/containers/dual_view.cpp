// Checks the two Views that a program makes a DualView from.
#include <kokkos/base/error.hpp>
#include <kokkos/containers/dual_view.hpp>

#include "runtime/allocation_record.hpp"

#include <algorithm>

namespace Kokkos::detail {

void check_sides(const ArrayRef& device, const ArrayRef& host, bool one_array) {
  if (!std::equal(device.shape.extent, device.shape.extent + device.shape.rank, host.shape.extent))
    abort_with("Kokkos::DualView: %s has extents %s, but its host side %s has %s.",
               view_name(device.record).c_str(), extents_text(device.shape).c_str(),
               view_name(host.record).c_str(), extents_text(host.shape).c_str());
  if (one_array && device.data != host.data)
    abort_with(
        "Kokkos::DualView: the host can access %s, so both sides must be that array, and %s is "
        "another. Use create_mirror_view.",
        view_name(device.record).c_str(), view_name(host.record).c_str());
}

}  // namespace Kokkos::detail

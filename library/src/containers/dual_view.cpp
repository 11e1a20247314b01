// The parts of DualView that do not depend on its elements.
#include <kokkos/base/error.hpp>
#include <kokkos/containers/dual_view.hpp>
#include <kokkos/runtime/tools.hpp>

#include "runtime/allocation_record.hpp"

#include <algorithm>

namespace Kokkos::detail {
namespace {

struct SideRecord final : Record {
  Side side = Side::neither;
};

}  // namespace

NewerSide NewerSide::make() {
  auto* const record = new SideRecord;
  NewerSide made;
  made.owner_ = Tracker(record);
  made.side_ = &record->side;
  return made;
}

void NewerSide::mark(Side side, const Record* view, const void* data) const {
  if (!side_) return;
  if (*side_ != Side::neither && *side_ != side)
    abort_with(
        "Kokkos::DualView: both sides of %s are marked as modified. Call %s() before changing the "
        "%s side, or clear_sync_state() to give up the other's changes.",
        view_name(view).c_str(), side == Side::host ? "sync_host" : "sync_device",
        side == Side::host ? "host" : "device");
  *side_ = side;
  Tools::modifyDualView(label_of(view), data, side == Side::device);
}

void NewerSide::synchronised(Side side, const Record* view, const void* data) const {
  clear();
  Tools::syncDualView(label_of(view), data, side == Side::device);
}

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

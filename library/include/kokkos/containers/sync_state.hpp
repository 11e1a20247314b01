// SyncState: which elements of a DualView are newer on the host, and which on the device.
//
// A DualView, its copies and its subviews share one list of marks. Each mark is a box of the
// indices of the whole array, so synchronising one part leaves the marks on all other parts.
#pragma once

#include <kokkos/copy/arrays.hpp>
#include <kokkos/view/subview.hpp>

namespace Kokkos::detail {

enum class Side : unsigned char { host, device };

// It stands for a region: a whole array, or a part of one. Each call concerns that region alone.
class SyncState {
 public:
  // A default-constructed one ignores marks.
  SyncState() = default;
  static SyncState make();

  // The region of a subview. `shape` is this region's, and the arrays describe one slice for each
  // of its dimensions.
  SyncState part(const Shape& shape, const Slice* kinds, const Interval* intervals) const;

  // Whether any element is newer on that side.
  bool is_marked(Side side) const;
  void clear() const;

  // Both tell the tools. `view` is the allocation that names the DualView, and `data` is the
  // side's. Marking aborts if the other side is marked, as one of the two changes would be lost.
  void mark(Side side, const Record* view, const void* data) const;
  void synchronised(Side side, const Record* view, const void* data) const;

  // Copies only the elements that are marked on side `newer`, which `from` is.
  void copy_marked(Side newer, Order order, const ArrayRef& to, const ArrayRef& from,
                   const Assignment& how) const;

 private:
  Tracker region_;
};

}  // namespace Kokkos::detail

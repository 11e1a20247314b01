// Keeps the marks of a DualView as a list of boxes.
#include <kokkos/base/error.hpp>
#include <kokkos/containers/sync_state.hpp>
#include <kokkos/runtime/tools.hpp>

#include "runtime/allocation_record.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

namespace Kokkos::detail {
namespace {

// An interval for each dimension of the whole array, and [0, 1) beyond its rank.
using IndexBox = std::array<Interval, max_rank>;

IndexBox box_of(const Shape& shape) {
  IndexBox box;
  for (std::size_t r = 0; r < max_rank; ++r) box[r] = {0, r < shape.rank ? shape.extent[r] : 1};
  return box;
}

// The region of a whole array, whose extents a program may change by assigning to its two sides.
IndexBox all_indices() {
  IndexBox box;
  box.fill({0, SIZE_MAX});
  return box;
}

IndexBox intersection(IndexBox a, const IndexBox& b) {
  for (std::size_t r = 0; r < max_rank; ++r)
    a[r] = {std::max(a[r].begin, b[r].begin), std::min(a[r].end, b[r].end)};
  return a;
}

bool is_empty(const IndexBox& box) {
  return std::any_of(box.begin(), box.end(), [](Interval i) { return i.begin >= i.end; });
}

bool intersects(const IndexBox& a, const IndexBox& b) { return !is_empty(intersection(a, b)); }

bool contains(const IndexBox& outer, const IndexBox& inner) {
  return std::equal(outer.begin(), outer.end(), inner.begin(),
                    [](Interval a, Interval b) { return a.begin <= b.begin && b.end <= a.end; });
}

// Widens `box` over `next` if the two together are a box, as neighbouring rows are.
bool absorb(IndexBox& box, const IndexBox& next) {
  std::size_t differing = 0;
  IndexBox both = box;
  for (std::size_t r = 0; r < max_rank; ++r) {
    if (box[r].begin == next[r].begin && box[r].end == next[r].end) continue;
    if (++differing > 1 || next[r].begin > box[r].end || box[r].begin > next[r].end) return false;
    both[r] = {std::min(box[r].begin, next[r].begin), std::max(box[r].end, next[r].end)};
  }
  box = both;
  return true;
}

// Appends the boxes that cover `box` without `hole`.
void append_remainder(std::vector<IndexBox>& boxes, IndexBox box, const IndexBox& hole) {
  if (!intersects(box, hole)) {
    if (!is_empty(box)) boxes.push_back(box);
    return;
  }
  for (std::size_t r = 0; r < max_rank; ++r) {
    if (box[r].begin < hole[r].begin) boxes.emplace_back(box)[r].end = hole[r].begin;
    if (hole[r].end < box[r].end) boxes.emplace_back(box)[r].begin = hole[r].end;
    box[r] = {std::max(box[r].begin, hole[r].begin), std::min(box[r].end, hole[r].end)};
  }
}

// The marks of one array. Several host threads may work on parts of it at once.
class Marks {
 public:
  void set_extents(const Shape& shape) {
    const std::scoped_lock guard(lock_);
    array_ = box_of(shape);
  }

  bool any(Side side, const IndexBox& region) {
    const std::scoped_lock guard(lock_);
    return std::any_of(of(side).begin(), of(side).end(),
                       [&](const IndexBox& box) { return intersects(box, region); });
  }

  std::vector<IndexBox> within(Side side, const IndexBox& region) {
    const std::scoped_lock guard(lock_);
    std::vector<IndexBox> found;
    for (const IndexBox& box : of(side))
      if (intersects(box, region)) found.push_back(intersection(box, region));
    return found;
  }

  void add(Side side, const IndexBox& region) {
    const std::scoped_lock guard(lock_);
    std::vector<IndexBox>& boxes = of(side);
    const auto covers = [&](const IndexBox& box) { return contains(box, region); };
    if (is_empty(region) || std::any_of(boxes.begin(), boxes.end(), covers)) return;
    std::erase_if(boxes, [&](const IndexBox& box) { return contains(region, box); });
    if (boxes.empty() || !absorb(boxes.back(), region)) boxes.push_back(region);
  }

  void remove(Side side, const IndexBox& region) {
    const std::scoped_lock guard(lock_);
    std::vector<IndexBox>& boxes = of(side);
    std::vector<IndexBox> remainder;
    for (const IndexBox& box : boxes)
      if (intersects(box, region) && !contains(region, box))
        append_remainder(remainder, intersection(box, array_), region);
    std::erase_if(boxes, [&](const IndexBox& box) { return intersects(box, region); });
    boxes.insert(boxes.end(), remainder.begin(), remainder.end());
  }

 private:
  std::vector<IndexBox>& of(Side side) { return side == Side::host ? host_ : device_; }

  std::mutex lock_;
  std::vector<IndexBox> host_, device_;
  IndexBox array_ = all_indices();  // known from the first subview on
};

struct Region final : Record {
  std::shared_ptr<Marks> marks;
  bool is_whole = true;
  IndexBox box = all_indices();
  // The dimension of the whole array that each of the region's own is.
  std::array<std::size_t, max_rank> dimension{0, 1, 2, 3, 4, 5, 6, 7};
};

const Region* region_of(const Tracker& owner) { return static_cast<Region*>(owner.record()); }

Side other_than(Side side) { return side == Side::host ? Side::device : Side::host; }

// The elements of `piece` in an array that holds those of `region`.
ArrayRef narrowed(ArrayRef array, std::size_t element_bytes, const Region& region,
                  const IndexBox& piece) {
  for (std::size_t r = 0; r < array.shape.rank; ++r) {
    const std::size_t whole = region.dimension[r];
    const std::size_t end =
        std::min(piece[whole].end - region.box[whole].begin, array.shape.extent[r]);
    const std::size_t begin = std::min(piece[whole].begin - region.box[whole].begin, end);
    array.data =
        static_cast<const char*>(array.data) + begin * array.shape.stride[r] * element_bytes;
    array.shape.extent[r] = end - begin;
  }
  return array;
}

}  // namespace

SyncState SyncState::make() {
  SyncState made;
  auto* const region = new Region;
  made.region_ = Tracker(region);
  region->marks = std::make_shared<Marks>();
  return made;
}

SyncState SyncState::part(const Shape& shape, const Slice* kinds, const Interval* intervals) const {
  const Region* const parent = region_of(region_);
  if (!parent) return {};
  if (parent->is_whole) parent->marks->set_extents(shape);

  SyncState made;
  auto* const region = new Region;
  made.region_ = Tracker(region);
  region->marks = parent->marks;
  region->is_whole = false;
  region->box = parent->is_whole ? box_of(shape) : parent->box;
  for (std::size_t r = 0, kept = 0; r < shape.rank; ++r) {
    Interval& interval = region->box[parent->dimension[r]];
    interval = {interval.begin + intervals[r].begin, interval.begin + intervals[r].end};
    if (kinds[r] != Slice::index) region->dimension[kept++] = parent->dimension[r];
  }
  return made;
}

bool SyncState::is_marked(Side side) const {
  const Region* const region = region_of(region_);
  return region && region->marks->any(side, region->box);
}

void SyncState::clear() const {
  const Region* const region = region_of(region_);
  if (!region) return;
  region->marks->remove(Side::host, region->box);
  region->marks->remove(Side::device, region->box);
}

void SyncState::mark(Side side, const Record* view, const void* data) const {
  const Region* const region = region_of(region_);
  if (!region) return;
  if (is_marked(other_than(side))) {
    const char* const fix =
        side == Side::host
            ? "Call sync_host() before changing the host side, or clear_sync_state() to give up "
              "the other's changes."
            : "Call sync_device() before changing the device side, or clear_sync_state() to give "
              "up the other's changes.";
    observer::stop(
        {"stale", "Both sides of a DualView are marked as modified.", fix, view},
        "Kokkos::DualView: both sides of " + view_name(view) + " are marked as modified. " + fix);
  }
  region->marks->add(side, region->box);
  if constexpr (tracer::enabled) tracer::mark(data);
  Tools::modifyDualView(label_of(view), data, side == Side::device);
}

void SyncState::synchronised(Side side, const Record* view, const void* data) const {
  const Region& region = *region_of(region_);
  region.marks->remove(other_than(side), region.box);
  Tools::syncDualView(label_of(view), data, side == Side::device);
}

void SyncState::copy_marked(Side newer, Order order, const ArrayRef& to, const ArrayRef& from,
                            const Assignment& how) const {
  const Region& region = *region_of(region_);
  for (const IndexBox& piece : region.marks->within(newer, region.box))
    copy_array(order, narrowed(to, how.to_bytes, region, piece),
               narrowed(from, how.from_bytes, region, piece), how);
}

}  // namespace Kokkos::detail

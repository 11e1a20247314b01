// The check looks at a value as well as its age, so an old value that is still right is no mistake.
#include "tracer/values.hpp"

#include "tracer/arena.hpp"
#include "tracer/guard.hpp"
#include "tracer/reports.hpp"

#include <cstring>

namespace Kokkos::detail::tracer {
namespace values {
namespace {

void unpair(Region& region) {
  for (Region* side : {region.twin, &region}) {
    if (!side) continue;
    side->twin = nullptr;
    side->has_superseded = side->is_marked = false;
    side->first_write = nullptr;
  }
}

void mark_superseded(Region& region) {
  region.has_superseded = true;
  region.is_compared = false;
  region.gates = {};
}

void recount_superseded(Region& region) {
  const Age* const ages = &region.ages[0];
  if (region.has_superseded && !std::memchr(ages, int(Age::superseded), region.age_count())) {
    region.has_superseded = region.twin->is_marked = false;
    region.twin->first_write = nullptr;
    region.twin->gates = {};
  }
}

// Programs often give both sides the same values. Reads could then take the fast path.
void compare_with_twin(Region& region) {
  region.is_compared = true;
  guard::open(region.span());
  guard::open(region.twin->span());
  if (std::memcmp(pointer_to(region.begin), pointer_to(region.twin->begin), region.bytes) != 0)
    return;
  std::replace(&region.ages[0], &region.ages[0] + region.age_count(), Age::superseded, Age::copied);
  recount_superseded(region);
}

void report_stale(const Region& region, const Access& access, Address at) {
  if (!is_news("stale", &region, access.site)) return;
  const Region& newer = *region.twin;
  const bool on_host = region.memory == Memory::host;
  const std::string here = on_host ? "host" : "device";
  const std::string there = on_host ? "device" : "host";
  checked::Finding finding = finding_at("stale", region, at);
  finding.view = (on_host ? newer : region).label;  // and not its mirror's
  if (newer.first_write) finding.places = {{"write", {newer.first_write}}};
  const std::string problem =
      subject() + " reads the " + here + " side of a DualView, but the " + there + " side";
  if (newer.is_marked)
    submit_with(finding, access, problem + " has a newer value.",
                "Call sync_" + here + "() first.");
  else
    submit_with(
        finding, access, problem + " was changed and not marked as modified.",
        "Call modify_" + there + "() after the change, and sync_" + here + "() before this.");
}

}  // namespace

void begin_writing(Region& region, const void* site) {
  if (!region.twin) return;
  if (!region.twin->has_superseded) mark_superseded(*region.twin);
  if (!region.first_write) region.first_write = site;
}

void check_staleness(Region& region, const Access& access) {
  if (region.has_superseded && !region.is_compared) compare_with_twin(region);
  if (!region.has_superseded) return;
  const std::size_t end = access.at + access.bytes - region.begin;
  for (std::size_t offset = access.at - region.begin; offset < end; ++offset) {
    if (region.ages[offset / bytes_per_age] != Age::superseded) continue;
    guard::open({region.twin->begin + offset, 1});
    if (*pointer_to(region.begin + offset) != *pointer_to(region.twin->begin + offset))
      return report_stale(region, access, region.begin + offset);
  }
}

void copied(Region& region, const Span& run, const Region* source) {
  if (source && source->may_be_uninitialised) keep_ages(region);
  if (!region.ages) return;
  const std::size_t offset = run.begin - region.begin;
  set_age(region, offset, run.bytes, Age::copied);
  if (region.twin && region.twin != source) {
    set_age(*region.twin, offset, run.bytes, Age::superseded);
    mark_superseded(*region.twin);
  } else if (region.twin && region.twin->has_superseded) {
    set_age(*region.twin, offset, run.bytes, Age::copied);
  }
}

void end_copy(Region& region, Region* source, bool is_whole) {
  const bool from_uninitialised = source && source->may_be_uninitialised;
  region.may_be_uninitialised = from_uninitialised || (region.may_be_uninitialised && !is_whole);
  region.gates = {};
  if (!region.twin) {
    if (!region.may_be_uninitialised) region.ages.drop();
    return;
  }
  recount_superseded(region);
  if (region.twin == source) recount_superseded(*source);
}

void forget(Region& region) {
  unpair(region);
  region.ages.drop();
}

}  // namespace values

// The two must be laid out alike, since elements are matched by their offsets.
void pair(const void* host, const void* device) {
  const Exclusive alone;
  Region* const a = arena.find(host);
  Region* const b = arena.find(device);
  if (!a || !b || a == b || a->twin == b || !a->is_live() || !b->is_live() ||
      a->bytes != b->bytes || address_of(host) - a->begin != address_of(device) - b->begin)
    return;
  for (Region* side : {a, b}) {
    values::unpair(*side);
    values::keep_ages(*side);
    side->gates = {};
  }
  a->twin = b;
  b->twin = a;
}

void supersede(const void* side) {
  const Exclusive alone;
  Region* const region = arena.find(side);
  if (!region || !region->twin || region->bytes == 0) return;
  values::set_age(*region, 0, region->bytes, Age::superseded);
  values::mark_superseded(*region);
}

void mark(const void* side) {
  const Exclusive alone;
  if (Region* const region = arena.find(side)) region->is_marked = true;
}

}  // namespace Kokkos::detail::tracer

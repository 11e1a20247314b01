// Decides whether the caller may touch that memory at all, and passes it on to the other checks.
#include "tracer/access.hpp"

#include "tracer/arena.hpp"
#include "tracer/guard.hpp"
#include "tracer/launch.hpp"
#include "tracer/queues.hpp"
#include "tracer/races.hpp"
#include "tracer/reports.hpp"
#include "tracer/unwritten.hpp"
#include "tracer/values.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace Kokkos::detail::tracer {
namespace {

constexpr const char* mirror_fix =
    "Copy the View to a mirror with create_mirror_view_and_copy, and use that.";
constexpr const char* kernel_fix =
    "Copy it to the kernel's memory space with create_mirror_view_and_copy, and use that.";

void report_wrong_side(const Region& region, const Access& access) {
  if (!is_news("wrong-side", &region, access.site)) return;
  const std::string deed = subject() + verb_of(access);
  const checked::Finding finding = finding_at("wrong-side", region, access.at);
  if (self.launch)
    submit_with(finding, access, deed + " a View in host memory.", kernel_fix);
  else
    submit_with(finding, access, deed + " the device's memory.", mirror_fix);
}

bool is_mapped(Address at) {
  const auto page = static_cast<Address>(sysconf(_SC_PAGESIZE));
  return msync(pointer_to(at / page * page), 1, MS_ASYNC) == 0;
}

// A kernel has left the arena, and all that it was given.
void report_host_pointer(const Access& access) {
  if (!is_news("host-pointer", nullptr, access.site)) return;
  checked::Finding finding{"host-pointer", "", "", "", "", self.launch->name};
  if (!is_mapped(access.at)) {
    finding.kind = "bounds";
    return submit_with(finding, access, "A kernel follows a pointer to no memory.",
                       "Check where the pointer, or the offset that is added to it, comes from.");
  }
  // If it is loading a View's own pointer, that tells which View.
  const bool loads_pointer = access.use == Use::read && access.bytes == sizeof(void*);
  const Region* const view = loads_pointer ? arena.find(*pointer_to<void*>(access.at)) : nullptr;
  if (view) finding.view = view->label;
  submit_with(
      finding, access,
      "A kernel" + verb_of(access) +
          " host memory, through a captured `this`, a pointer, a reference or a container.",
      "Capture members by KOKKOS_CLASS_LAMBDA or as local copies, and keep arrays in Views.");
}

void note_value(Region& region, const Access& access) {
  if (!modifies(access.use) || access.use == Use::sum) {
    values::check_staleness(region, access);
    unwritten::check_read(region, access);
  }
  if (!modifies(access.use)) return;
  unwritten::note_write(region, access);
  values::begin_writing(region, access.site);
  values::written(region, access.at - region.begin, access.bytes);
}

void examine_on_host(Region& region, const Access& access) {
  if (!host_reaches(region.memory)) return report_wrong_side(region, access);
  const bool is_in_use = queues::check_host_access(region, access);
  note_value(region, access);
  if (is_in_use) return;
  if (modifies(access.use))
    region.gates.writes_pass = host_key;
  else if (!region.has_superseded)
    region.gates.reads_pass = host_key;
}

void examine_in_kernel(Region& region, const Access& access) {
  if (region.memory == Memory::host) {
    if (self.in_host_code == 0) report_wrong_side(region, access);
    if (modifies(access.use)) note_value(region, access);
    return;
  }
  Launch& launch = *self.launch;
  launch.visit(region, access.use);
  if (region.visit.recorded) races::record(region, access);
  note_value(region, access);
  if (launch.survey.sample(region, access) || self.key != launch.key) return;
  if (modifies(access.use))
    region.gates.writes_recorded = self.key + region.granule;
  else if (region.visit.recorded && !region.has_superseded)
    region.gates.reads_recorded = self.key + region.granule;
  else if (!region.has_superseded)
    region.gates.reads_pass = self.key;
}

}  // namespace

bool is_allocated(const Region& region, Access& access) {
  const bool begins_inside = region.is_live() && region.span().holds(access.at);
  if (begins_inside && access.at + access.bytes <= region.span().end()) return true;
  guard::open({access.at, access.bytes});
  if (region.state == Region::State::freed) {
    if (!is_news("freed", &region, access.site)) return false;
    checked::Finding finding = finding_at("freed", region, access.at);
    finding.places = {{"freed", region.freed_at}};
    submit_with(finding, access, subject() + verb_of(access) + " memory that has been freed.",
                "Keep the View that owns it for as long as any unmanaged View or pointer is used.");
    return false;
  }
  // In a gap, the nearest allocation is the one below.
  const Region& near = region.is_live()
                           ? region
                           : arena.region_at(std::max(access.at - Arena::unit, arena.span.begin));
  if (is_news("bounds", &near, access.site)) {
    checked::Finding finding =
        finding_at("bounds", near, begins_inside ? near.span().end() : access.at);
    if (!near.is_live()) finding.view = finding.index = "";
    submit_with(finding, access, subject() + verb_of(access) + " outside any allocation.",
                "Keep pointers, sizes and unmanaged Views within the memory that they refer to.");
  }
  if (begins_inside) access.bytes = region.span().end() - access.at;
  return begins_inside;
}

void examine(Access access) {
  if (self.muted > 0 || access.bytes == 0) return;
  if (self.in_atomic > 0 && !is_atomic(access.use))
    access.use = modifies(access.use) ? Use::swap : Use::peek;

  if (self.launch) {  // which holds the lock
    const Muted muted;
    if (!arena.holds(access.at)) {
      if (!self.launch->reaches(access.at) && self.in_host_code == 0) report_host_pointer(access);
    } else if (Region& region = arena.region_at(access.at); is_allocated(region, access)) {
      examine_in_kernel(region, access);
    }
    return;
  }
  const Exclusive alone;
  if (!arena.holds(access.at)) return queues::check_host_access(access);
  guard::open({access.at, access.bytes});
  if (Region& region = arena.region_at(access.at); is_allocated(region, access))
    examine_on_host(region, access);
}

void examine_for_mpi(const Access& access) {
  if (self.muted > 0 || !arena.device.holds(access.at)) return examine(access);
  const Exclusive alone;
  Region& region = arena.region_at(access.at);
  // Another process may read or write it at any time until the transfer is complete.
  guard::open_for_good({region.begin, region.room});
  region.given_to_mpi = true;
  Access part = access;
  if (part.bytes == 0 || !is_allocated(region, part)) return;
  if (is_news("mpi", nullptr, nullptr))
    submit_with(finding_at("mpi", region, access.at), access,
                "MPI is given the device's memory, which only a GPU-aware MPI can use.",
                "Where the MPI is not GPU-aware, send and receive through a mirror.");
  queues::check_host_access(region, part);
  note_value(region, part);
}

void report_unseen_access(Address at) {
  const Region& region = arena.region_at(at);
  if (!is_news("unseen", &region, nullptr)) return;
  checked::Finding finding = finding_at("wrong-side", region, at);
  finding.problem = "A library that the host calls accesses the device's memory.";
  finding.fix = mirror_fix;
  finding.places = {{"at", checked::current_stack()}};
  checked::submit(finding);
}

// The hook that follows says more, but a load whose value is never used has none.
bool out_of_reach(const volatile void* element) noexcept {
  const void* const site = __builtin_return_address(0);
  if (self.muted > 0 || (self.launch && self.in_host_code > 0)) return false;
  const Exclusive alone;
  const Region* const region = arena.find(element);
  if ((region ? !region->is_live() : self.launch != nullptr) ||
      !is_news("wrong-side", region, site))
    return true;
  checked::Finding finding{"wrong-side", "", "", "", "", self.launch ? self.launch->name : ""};
  if (region) finding = finding_at("wrong-side", *region, address_of(element));
  finding.problem = self.launch ? "A kernel accesses a View of host memory."
                                : "The host accesses a View of the device's memory.";
  finding.fix = self.launch ? kernel_fix : mirror_fix;
  finding.places = {{"at", checked::current_stack(site)}};
  checked::submit(finding);
  return true;
}

}  // namespace Kokkos::detail::tracer

// A value counts as uninitialised only while it has the pattern, so a write that no hook has seen,
// as by a Fortran routine, raises no alarm.
//
// Kernels that exchange halos or grow arrays often copy such values, to no harm. So a kernel's read
// is held back until its strand ends. If the pattern has turned up where the strand wrote, the
// report waits for whatever uses it there.
#include "tracer/unwritten.hpp"

#include "tracer/arena.hpp"
#include "tracer/guard.hpp"
#include "tracer/launch.hpp"
#include "tracer/reports.hpp"
#include "tracer/strands.hpp"
#include "tracer/values.hpp"

#include <vector>

namespace Kokkos::detail::tracer {
namespace unwritten {
namespace {

struct Touch {
  Region* region;
  Access access;
  bool is_relayed = false;
};

struct Held {
  std::vector<Touch> reads, writes;
};

bool is_pattern(const Access& access) {
  for (Address at = access.at; at < access.at + access.bytes; at += bytes_per_age)
    if (word_at(at) != lower_word && word_at(at) != upper_word) return false;
  return true;
}

Age age_at(const Region& region, Address at) {
  return region.ages[(at - region.begin) / bytes_per_age];
}

checked::Stack stack_of(const Touch& read) {
  return self.launch ? self.launch->stack_at(read.access.site)
                     : checked::current_stack(read.access.site);
}

// It is about the first read, wherever the value has gone since.
checked::Finding finding_for(const Touch& read) {
  const Region& region = *read.region;
  if (read.is_relayed && region.origin) return *region.origin;
  checked::Finding finding = finding_at("uninitialised", region, read.access.at);
  finding.problem = subject() + " reads an element that nothing has written.";
  finding.fix = region.is_scratch
                    ? "Write it first: scratch memory starts with no values, in every team."
                    : "Write it first, or allocate the View with no WithoutInitializing.";
  finding.places = {{"read", stack_of(read)}};
  return finding;
}

void report(const Touch& read) {
  if (!is_news("uninitialised", read.region, read.access.site)) return;
  checked::Finding finding = finding_for(read);
  if (read.is_relayed) finding.places.push_back({"used", stack_of(read)});
  if (self.launch)
    self.launch->submit_unless_raced(*read.region, std::move(finding));
  else
    checked::submit(finding);
}

void relay(const Touch& read, const Touch& write) {
  Region& region = *write.region;
  if (!region.origin) region.origin = finding_for(read);
  values::keep_ages(region);
  values::set_age(region, write.access.at - region.begin, write.access.bytes, Age::relayed);
  region.may_be_uninitialised = true;
}

}  // namespace

void poison(Region& region) {
  guard::open({region.begin, region.room});
  const bool has_doubles = region.element_bytes % sizeof(double) == 0;
  const std::uint64_t pair =
      std::uint64_t{has_doubles ? upper_word : lower_word} << 32 | lower_word;
  std::fill_n(pointer_to<std::uint64_t>(region.begin), (region.bytes + 7) / 8, pair);
  if (region.ages) std::fill_n(&region.ages[0], region.age_count(), Age::copied);
  values::keep_ages(region);
  region.may_be_uninitialised = true;
}

// Anything wider than a number is being copied as a whole.
void check_read(Region& region, const Access& access) {
  constexpr std::size_t most_held = 1 << 16;
  if (!region.may_be_uninitialised || access.bulk || access.bytes > sizeof(double) ||
      !is_pattern(access) || age_at(region, access.at) == Age::written)
    return;
  const Touch read{&region, access, region.origin && age_at(region, access.at) == Age::relayed};
  if (!self.launch) return report(read);
  self.launch->note_stack(access.site);
  if (is_atomic(access.use)) return report(read);
  if (lasting<Held>().reads.size() == most_held) settle();
  lasting<Held>().reads.push_back(read);
  now.has_loose_ends = true;
  self.key = no_key;  // so that each write comes here
}

void note_write(Region& region, const Access& access) {
  if (self.launch && self.key == no_key) lasting<Held>().writes.push_back({&region, access});
}

void settle() {
  if (self.key != no_key) return;
  auto& [reads, writes] = lasting<Held>();
  std::erase_if(writes, [](const Touch& write) { return !is_pattern(write.access); });
  for (const Touch& write : writes) relay(reads.front(), write);
  if (writes.size() < reads.size())
    for (const Touch& read : reads) report(read);
  reads.clear();
  writes.clear();
  self.key = self.launch->key;
}

}  // namespace unwritten

void leave_uninitialised(void* allocation) {
  const Exclusive alone;
  unwritten::poison(*arena.find(allocation));
  guard::close_all();
  guard::install_handler();
}

}  // namespace Kokkos::detail::tracer

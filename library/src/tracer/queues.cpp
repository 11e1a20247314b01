// Work leaves its queue when the host waits for the instance. Until then, the cells that it has
// left tell exactly which elements it uses.
#include "tracer/queues.hpp"

#include "tracer/launch.hpp"
#include "tracer/reports.hpp"
#include "tracer/strands.hpp"

#include <algorithm>
#include <chrono>
#include <deque>

namespace Kokkos::detail::tracer {
namespace queues {
namespace {

// A GPU's queue is shorter than this, so older work has finished there too.
constexpr std::size_t most_queued = 4096;

struct Queued : Work {
  std::chrono::steady_clock::time_point submitted = std::chrono::steady_clock::now();

  std::string title() const { return code ? "kernel \"" + kernel + "\"" : "an asynchronous copy"; }
};

struct Queues {
  std::deque<Queued> work;  // of all instances, oldest first
  bool has_several = false;
  Span targets{};  // covers each `target`
};

Queues& all() { return lasting<Queues>(); }

void cover_targets() {
  Address begin = UINTPTR_MAX;
  Address end = 0;
  for (const Work& work : all().work) {
    if (work.target.bytes == 0) continue;
    begin = std::min(begin, work.target.begin);
    end = std::max(end, work.target.end());
  }
  all().targets = begin < end ? Span{begin, end - begin} : Span{};
  if (!self.launch) self.stack = free_for_host();
}

const Queued* work_with(Cell cell) {
  const auto& work = all().work;
  const auto found = std::partition_point(work.begin(), work.end(),
                                          [&](const Work& each) { return each.end <= cell; });
  return found != work.end() && found->first <= cell ? &*found : nullptr;
}

// From then on the work counts as finished, so that one missing fence is one report.
void report(checked::Finding finding, const Access& access, const Queued& work, Use use,
            checked::Stack stack) {
  const std::string deed = verb_of(access);
  const std::string other =
      work.title() + " may still be " + (modifies(use) ? "writing" : "reading");
  if (finding.kernel.empty()) finding.kernel = work.kernel;
  finding.places = {{role_of(use), std::move(stack)}};
  if (self.launch)
    submit_with(finding, access,
                subject() + deed + " an element that " + other + " on another instance.",
                "Fence the first instance before this launch, or give both to one instance.");
  else
    submit_with(finding, access, subject() + deed + " an element that " + other + ".",
                "Call fence() on that instance, or Kokkos::fence(), first.");
}

}  // namespace

void add(Work work) {
  if (all().work.size() == most_queued) all().work.pop_front();
  all().work.push_back({std::move(work)});
  if (all().work.back().target.bytes > 0) cover_targets();
}

bool needs_order(const Region& region) {
  return !region.is_scratch &&
         (host_reaches(region.memory) || region.given_to_mpi || all().has_several);
}

Cell oldest() {
  if (!all().work.empty()) return all().work.front().first;
  return self.launch ? now.launch : now.strand;
}

bool check_order(const Region& region, const Access& access, Cell earlier) {
  const Queued* const work = work_with(earlier);
  if (!work) return false;
  if (self.launch && self.launch->instance == work->instance) return true;
  if (!clash(use_of(earlier), access.use)) return true;
  if (is_news("fence", &region, access.site, site_bits_of(earlier)))
    report(finding_at("fence", region, access.at), access, *work, use_of(earlier),
           site_bits_of(earlier) == 0
               ? work->stack
               : checked::Stack{site_with(site_bits_of(earlier), work->code)});
  finished(work->instance);
  return false;
}

bool check_host_access(const Region& region, const Access& access) {
  if (!region.cells || region.last_use < oldest()) return false;
  if (is_atomic(access.use)) return true;  // as in polling a flag
  const std::size_t first = (access.at - region.begin) / region.granule;
  const std::size_t last = (access.at + access.bytes - 1 - region.begin) / region.granule;
  for (std::size_t n = first; n <= last; ++n) {
    const Cell cell = region.cells[n];
    const Access part{region.begin + n * region.granule, region.granule, access.use, access.site};
    check_order(region, part, cell);
    if ((cell & with_reader) != 0 && region.readers) check_order(region, part, region.readers[n]);
  }
  return true;
}

void check_host_access(const Access& access) {
  self.stack = free_for_host();
  for (const Queued& work : all().work) {
    if (!work.target.holds(access.at)) continue;
    if (is_news("fence", nullptr, access.site))
      report({"fence", "", ""}, access, work, Use::write, work.stack);
    return finished(work.instance);
  }
}

Span free_for_host() {
  const Span& targets = all().targets;
  return targets.bytes == 0 ? everywhere : Span{targets.end(), 0 - targets.bytes};
}

void forget_strands() {
  for (Work& work : all().work) work.first = work.end = strand_step;
}

}  // namespace queues

void finished(unsigned instance) {
  const Exclusive alone;
  std::erase_if(queues::all().work, [=](const auto& work) { return work.instance == instance; });
  if (queues::all().targets.bytes > 0) queues::cover_targets();
}

void finished_all() {
  const Exclusive alone;
  queues::all().work.clear();
  queues::cover_targets();
}

void new_instance() {
  const Exclusive alone;
  queues::all().has_several = true;
}

void read_timer(std::int64_t start_nanoseconds) {
  const Exclusive alone;
  if (queues::all().work.empty()) return;
  const auto& work = queues::all().work.back();
  if (work.submitted.time_since_epoch() < std::chrono::nanoseconds(start_nanoseconds)) return;
  const checked::Stack stack = checked::current_stack();
  std::uint64_t callers = 0;
  for (const void* frame : stack) callers = callers * 31 + address_of(frame);
  if (!is_news("timer", nullptr, nullptr, callers)) return;
  checked::submit({"timer",
                   "A timer is read while " + work.title() +
                       " may still be running, so it shows too little time.",
                   "Call Kokkos::fence() before you read it.",
                   "",
                   "",
                   work.kernel,
                   {{"at", stack}}});
}

}  // namespace Kokkos::detail::tracer

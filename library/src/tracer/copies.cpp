// Checks a deep_copy or a fill as a whole, before the library does it.
#include "tracer/access.hpp"
#include "tracer/arena.hpp"
#include "tracer/guard.hpp"
#include "tracer/launch.hpp"
#include "tracer/queues.hpp"
#include "tracer/races.hpp"
#include "tracer/values.hpp"
#include "tracer/wrapped.hpp"

#include <algorithm>
#include <vector>

namespace Kokkos::detail::tracer {
namespace {

// One side of a copy, as unbroken runs of bytes.
class Runs {
 public:
  explicit Runs(const Elements& elements)
      : region(arena.find(elements.data)), begin_(address_of(elements.data)) {
    if (!elements.data) return;
    for (std::size_t r = 0; r < elements.shape->rank; ++r) {
      const Step step{elements.shape->stride[r] * elements.bytes_each, elements.shape->extent[r]};
      if (step.bytes > 0 && step.count > 1) steps_.push_back(step);
    }
    std::sort(steps_.begin(), steps_.end(), [](Step a, Step b) { return a.bytes > b.bytes; });
    for (run_ = elements.bytes_each; !steps_.empty() && steps_.back().bytes == run_;
         steps_.pop_back())
      run_ *= steps_.back().count;
  }

  bool is_unbroken() const { return steps_.empty(); }

  Span span() const {
    Span all{begin_, run_};
    for (const Step& step : steps_) all.bytes += step.bytes * (step.count - 1);
    return all;
  }

  // As accesses to the arena, if that is where they are.
  template <class Visit>
  void each(Use use, const Visit& visit) const {
    if (region) from(0, begin_, [&](Address at) { visit(Access{at, run_, use, nullptr, true}); });
  }

  Region* region;

 private:
  struct Step {
    std::size_t bytes, count;
  };

  template <class Visit>
  void from(std::size_t depth, Address at, const Visit& visit) const {
    if (depth == steps_.size()) return visit(at);
    for (std::size_t n = 0; n < steps_[depth].count; ++n)
      from(depth + 1, at + n * steps_[depth].bytes, visit);
  }

  Address begin_;
  std::size_t run_ = 0;
  std::vector<Step> steps_;
};

Memory memory_of(const Runs& side) { return side.region ? side.region->memory : Memory::host; }

void require_allocated(Runs& side, Use use) {
  const Span all = side.span();
  Access access{all.begin, all.bytes, use, nullptr, true};
  if (!side.region) return wrapped::check(access);
  guard::open(all);
  if (!is_allocated(*side.region, access) || access.bytes < all.bytes) side.region = nullptr;
}

// A GPU's driver has read a source in ordinary host memory by the time that the call returns.
void enqueue(InstanceRef where, const Runs& to, const Runs& from) {
  Launch copy(where);
  const auto record = [&](const Runs& side, Use use) {
    if (!side.region) return;
    copy.visit(*side.region, use);
    if (queues::needs_order(*side.region))
      side.each(use, [&](const Access& access) { races::record(*side.region, access); });
  };
  if (memory_of(from) != Memory::host) record(from, Use::read);
  record(to, Use::write);
  if (!arena.holds(to.span().begin) && to.is_unbroken()) copy.writes_outside(to.span());
}

}  // namespace

void before_copy(const Order& order, const Elements& to_elements, const Elements& from_elements) {
  if (self.launch) return;  // which is about to be reported
  const Exclusive alone;
  Runs to(to_elements);
  Runs from(from_elements);
  require_allocated(to, Use::write);
  require_allocated(from, Use::read);

  const bool by_device = order.instance.backend.has_own_memory();
  if (!order.blocking && by_device) {
    if (memory_of(to) != Memory::host || memory_of(from) != Memory::host)
      enqueue(order.instance, to, from);
  } else if (!order.blocking && host_reaches(memory_of(to)) && host_reaches(memory_of(from))) {
    from.each(Use::read, [&](const Access& run) { queues::check_host_access(*from.region, run); });
    to.each(Use::write, [&](const Access& run) { queues::check_host_access(*to.region, run); });
  }

  if (from.region && from.region->has_superseded && from.region->twin != to.region)
    from.each(Use::read, [&](const Access& run) { values::check_staleness(*from.region, run); });
  if (!to.region) return;
  to.each(Use::write,
          [&](const Access& run) { values::copied(*to.region, {run.at, run.bytes}, from.region); });
  values::end_copy(*to.region, from.region,
                   to.is_unbroken() && to.span().bytes == to.region->bytes);
}

}  // namespace Kokkos::detail::tracer

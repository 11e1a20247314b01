// Begins and ends a launch, and decides how closely each allocation is watched in it.
#include "tracer/launch.hpp"

#include "checked/device.hpp"
#include "checked/fiber.hpp"
#include "tracer/guard.hpp"
#include "tracer/queues.hpp"
#include "tracer/reports.hpp"
#include "tracer/strands.hpp"

#include <algorithm>
#include <functional>

namespace Kokkos::detail::tracer {
namespace {

constexpr std::size_t kernel_stack_bytes = std::size_t{8} << 20;

// What any kernel may use, outside the arena.
struct Commons {
  std::map<Address, std::size_t> shared;
  std::vector<Span> constant;
  Key last_key = host_key;

  std::optional<Span> span_with(Address at) const {
    for (const Span& span : constant)
      if (span.holds(at)) return span;
    const auto next = shared.upper_bound(at);
    if (next == shared.begin()) return {};
    const Span span{std::prev(next)->first, std::prev(next)->second};
    return span.holds(at) ? std::optional(span) : std::nullopt;
  }
};

}  // namespace

Launch::Launch(InstanceRef where, const KernelFacts& facts)
    : key(lasting<Commons>().last_key += key_step),
      instance(self.graph_instance != 0 ? self.graph_instance : id_of(where)),
      name(facts.code ? checked::running_kernel() : ""),
      name_hash(std::hash<std::string>()(name)),
      survey(name, facts),
      facts_(facts) {
  self.launch = this;
  self.key = key;
  self.stack = {address_of(facts.frame) - kernel_stack_bytes, kernel_stack_bytes};
  self.functor = facts.functor;
  allowed_.push_back(self.stack);
  strands::begin_launch(facts.team_size, facts.vector_length);
}

Launch::Launch(InstanceRef where) : Launch(where, {"copy", nullptr, {}, nullptr, 0}) {}

Launch::~Launch() {
  strands::end_launch();
  submit_held();
  survey.finish(visited_);
  for (Region* region : visited_) {
    region->gates = {};
    if (is_copy() || !region->visit.read) continue;
    const auto known = region->only_read_by.emplace(facts_.code, true).first;
    known->second &= !region->visit.written;
  }
  queues::add({instance, now.launch, now.strand, name, facts_.code,
               is_copy() || stores_results_ ? checked::current_stack() : checked::Stack(),
               target_});
  self.launch = nullptr;
  self.key = host_key;
  self.functor = self.recent = {};
  self.stack = queues::free_for_host();
  if (awaited_) finished(instance);
}

void Launch::allow(const void* memory, std::size_t bytes) {
  allowed_.push_back({address_of(memory), bytes});
}

bool Launch::reaches(Address at) {
  const std::span<const char> fibers = checked::Fiber::stacks();
  for (const Span& stack : {allowed_.front(), Span{address_of(fibers.data()), fibers.size()}})
    if (stack.holds(at)) return self.stack = stack, true;
  for (const Span& span : allowed_)
    if (span.holds(at)) return self.recent = span, true;

  auto& commons = lasting<Commons>();
  std::optional<Span> span = commons.span_with(at);
  if (!span && !std::exchange(has_read_program_, true)) {  // a library may have been loaded
    commons.constant = constant_memory();
    span = commons.span_with(at);
  }
  if (span) self.recent = *span;
  return span.has_value();
}

// Reads go unrecorded while a kernel does as it always has, and leaves the allocation unwritten.
void Launch::visit(Region& region, Use use) {
  if (region.visit.launch != key) {
    guard::open({region.begin, region.room});
    const bool needs_order = queues::needs_order(region);
    const auto known = region.only_read_by.find(facts_.code);
    const bool is_input = known != region.only_read_by.end() && known->second;
    region.visit = {key, needs_order || !is_input || survey.is_on()};
    region.gates = {};
    if (!region.is_scratch) region.horizon = needs_order ? queues::oldest() : now.launch;
    region.last_use = now.launch;
    visited_.push_back(&region);
  }
  (modifies(use) ? region.visit.written : region.visit.read) = true;
  if (modifies(use) && !std::exchange(region.visit.recorded, true)) region.gates = {};
}

void Launch::note_stack(const void* site) {
  if (!stacks_.contains(site)) stacks_[site] = checked::current_stack(site);
}

checked::Stack Launch::stack_at(const void* site) const {
  const auto found = stacks_.find(site);
  return found != stacks_.end() ? found->second : checked::Stack{site};
}

checked::Stack Launch::stack_of(Cell earlier) const {
  return stack_at(site_with(site_bits_of(earlier), facts_.code));
}

void Launch::submit_unless_raced(const Region& region, checked::Finding finding) {
  held_.emplace_back(&region, std::move(finding));
  if (!has_teams()) submit_held();
}

void Launch::submit_held() {
  for (const auto& [region, finding] : held_)
    if (!region->visit.raced) checked::submit(finding);
  held_.clear();
}

std::optional<std::int64_t> Launch::index_of(Cell strand) const {
  const auto iteration = facts_.first_index ? strands::iteration_of(strand) : std::nullopt;
  if (!iteration) return {};
  return *facts_.first_index + static_cast<std::int64_t>(*iteration);
}

void before_stop() {
  if (!self.launch) return;
  strands::settle();
  self.launch->submit_held();
}

void share_with_kernels(const void* memory, std::size_t bytes) {
  const Exclusive alone;
  auto& shared = lasting<Commons>().shared;
  shared.erase(shared.lower_bound(address_of(memory)),
               shared.upper_bound(address_of(memory) + std::max<std::size_t>(bytes, 1) - 1));
  if (bytes > 0) shared.emplace(address_of(memory), bytes);
}

}  // namespace Kokkos::detail::tracer

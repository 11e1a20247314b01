// A block is known by its start, so this misses a View that wraps only a later part of one.
#include "tracer/wrapped.hpp"

#include "tracer/arena.hpp"
#include "tracer/launch.hpp"
#include "tracer/reports.hpp"

#include <atomic>
#include <deque>
#include <map>

namespace Kokkos::detail::tracer {
namespace wrapped {
namespace {

constexpr std::size_t most_known = 1 << 16;
constexpr std::size_t most_blocks_held = 64;
constexpr std::size_t most_bytes_held = std::size_t{64} << 20;

struct Freed {
  Span span;
  void (*release)(void*);
  checked::Stack stack;
};

struct Heap {
  std::map<Address, std::size_t> known;
  std::deque<Freed> held;
  std::size_t held_bytes = 0;
};

// These spare every other program the lock.
constinit std::atomic<bool> any_known{false};
constinit std::atomic<bool> any_held{false};

}  // namespace

bool hold(void* block, void (*release)(void*)) {
  if (!any_known || self.muted > 0 || self.launch) return false;
  const Exclusive alone;
  auto& heap = lasting<Heap>();
  const auto entry = heap.known.extract(address_of(block));
  any_known = !heap.known.empty();
  if (!entry) return false;
  while (heap.held.size() >= most_blocks_held || heap.held_bytes > most_bytes_held) {
    heap.held_bytes -= heap.held.front().span.bytes;
    heap.held.front().release(pointer_to(heap.held.front().span.begin));
    heap.held.pop_front();
  }
  heap.held.push_back({{entry.key(), entry.mapped()}, release, checked::current_stack()});
  heap.held_bytes += entry.mapped();
  any_held = true;
  return true;
}

void check(const Access& access) {
  if (!any_held || self.launch) return;
  const Exclusive alone;
  for (const Freed& block : lasting<Heap>().held) {
    if (!block.span.holds(access.at) || !is_news("freed", nullptr, access.site)) continue;
    checked::Finding finding{"freed", "", "", "",
                             "byte " + std::to_string(access.at - block.span.begin)};
    finding.places = {{"at", checked::current_stack(access.site)}, {"freed", block.stack}};
    finding.problem = "An unmanaged View is used after the memory that it wraps has been freed.";
    finding.fix =
        "Keep that memory for as long as the View is used, or copy it to a View of its own.";
    checked::submit(finding);
  }
}

}  // namespace wrapped

void wrap(const volatile void* memory, std::size_t bytes) noexcept {
  if (self.launch || !memory || arena.find(memory)) return;
  const Exclusive alone;
  auto& known = lasting<wrapped::Heap>().known;
  if (known.size() == wrapped::most_known) known.clear();
  known[address_of(memory)] = bytes;
  wrapped::any_known = true;
}

bool use_unmanaged(const volatile void* element) noexcept {
  if (!arena.find(element))
    wrapped::check({address_of(element), 1, Use::read, __builtin_return_address(0)});
  return true;
}

}  // namespace Kokkos::detail::tracer

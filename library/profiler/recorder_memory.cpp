// Allocations: how much is held, what making it costs, and what is made again and again.
#include <utility>

#include "recorder.hpp"

namespace profiler {

void Recorder::begin_allocation() { thread_->memory_since = thread_->now; }

void Recorder::allocate(const Block& block, std::uint64_t bytes) {
  const auto since = std::exchange(thread_->memory_since, std::nullopt);
  if (bytes == 0) return;  // empty Views share the null address
  release(block.address);  // in case it was freed while the tools were paused
  auto& [space_name, space] = entry(profile_.spaces, block.space);
  auto& [name, view] = entry(space.views, block.label);
  if (thread_->outer.empty()) {  // otherwise its time is that of a copy or a call
    view.seconds += thread_->now - since.value_or(thread_->now);
    if (std::exchange(view.was_freed, false) && bytes <= view.largest_bytes) ++view.remade;
  }
  view.largest_bytes = std::max(view.largest_bytes, bytes);
  view.add(bytes);
  space.all.add(bytes);
  thread_->latest_view = &view;
  thread_->latest_view_name = name;
  const Allocation allocation{space_name, &space, &view, bytes};
  allocations_.emplace(block.address, allocation);
  note_memory(allocation);
}

// Freeing a GPU's memory waits for all its work. That wait is made here, to tell it from the cost
// of the release itself.
void Recorder::deallocate(const void* address) {
  const auto found = allocations_.find(address);
  if (found == allocations_.end()) return;
  const Allocation allocation = found->second;
  release(address);
  if (outside_.library == nullptr || !thread_->outer.empty()) return;
  if (allocation.space_name != "Host" && !details().in_graph) {
    allocation.view->wait_seconds += wait_for_gpu();
  }
  thread_->latest_view = allocation.view;
  thread_->latest_view_name = {};
  thread_->memory_since = thread_->now;
}

void Recorder::end_release() {
  if (const auto since = std::exchange(thread_->memory_since, std::nullopt)) {
    if (thread_->latest_view != nullptr) thread_->latest_view->seconds += thread_->now - *since;
  }
}

void Recorder::release(const void* address) {
  const auto found = allocations_.extract(address);
  if (!found) return;
  const Allocation& allocation = found.mapped();
  allocation.space->all.bytes -= allocation.bytes;
  allocation.view->bytes -= allocation.bytes;
  allocation.view->was_freed = true;
  copy_watch_.forget(static_cast<const char*>(address), allocation.bytes);
  note_memory(allocation);
}

// Its end is not reported. Several Views with one label may get their mirrors in a row, so it
// counts as made again only if work has run since.
void Recorder::share_mirror(std::string_view label) {
  if (!thread_->outer.empty()) return;
  SharedMirror& mirror = entry(profile_.shared_mirrors, label).second;
  if (std::exchange(mirror.launches_before, kernel_count_) < kernel_count_) ++mirror.remade;
}

bool Recorder::is_owned(const void* address) const {
  const auto next = allocations_.upper_bound(address);
  if (next == allocations_.begin()) return false;
  const auto& [start, allocation] = *std::prev(next);
  return std::less<>()(address, static_cast<const char*>(start) + allocation.bytes);
}

void Recorder::note_memory(const Allocation& changed) {
  if (outside_.timeline != nullptr) {
    outside_.timeline->memory(changed.space_name, changed.space->all.bytes, now_);
  }
}

}  // namespace profiler

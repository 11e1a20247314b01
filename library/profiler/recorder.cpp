// The clock is read last when something begins and first when it ends, so that the time of the
// bookkeeping is not included.
#include "recorder.hpp"

#include <utility>

namespace profiler {
namespace {

template <class Value>
std::pair<const std::string, Value>& entry(ByName<Value>& table, std::string_view name) {
  const auto found = table.find(name);
  return found != table.end() ? *found : *table.emplace(name, Value{}).first;
}

}  // namespace

std::uint64_t Recorder::begin_kernel(int thread, std::string_view kind, std::string_view label) {
  auto& [category, tallies] = entry(profile_.kernels, kind);
  Open& kernel = kernels_[++kernel_count_];
  kernel = open(thread, category, tallies, label);
  return kernel_count_;
}

void Recorder::end_kernel(std::uint64_t id) {
  const double end = clock_();
  if (const auto kernel = kernels_.extract(id)) close(kernel.mapped(), end);
}

void Recorder::push_region(int thread, std::string_view name) {
  auto& stack = regions_[thread];
  const std::string outer = stack.empty() ? "" : std::string(stack.back().name) + "/";
  stack.push_back(open(thread, "region", profile_.regions, outer + std::string(name)));
}

void Recorder::pop_region(int thread) { close_last(regions_[thread]); }

std::uint32_t Recorder::create_section(std::string_view name) {
  sections_.push_back({std::string(name), std::nullopt});
  return static_cast<std::uint32_t>(sections_.size() - 1);
}

void Recorder::start_section(int thread, std::uint32_t id) {
  if (id >= sections_.size() || sections_[id].open) return;
  sections_[id].open = open(thread, "section", profile_.regions, sections_[id].name);
}

void Recorder::stop_section(std::uint32_t id) {
  if (id >= sections_.size()) return;
  if (const auto section = std::exchange(sections_[id].open, {})) close(*section, clock_());
}

void Recorder::begin_copy(int thread, std::string_view from, std::string_view to,
                          std::uint64_t bytes) {
  const Open copy = open(thread, "copy", entry(profile_.copies, from).second, to);
  copy.tally->bytes += bytes;
  copies_[thread].push_back(copy);
}

void Recorder::end_copy(int thread) { close_last(copies_[thread]); }

void Recorder::allocate(std::string_view space, std::string_view label, const void* address,
                        std::uint64_t bytes) {
  if (bytes == 0) return;  // empty Views share the null address
  deallocate(address);     // in case it was freed while the tools were paused
  auto& [name, holdings] = entry(profile_.spaces, space);
  const Allocation allocation{name, &holdings, &entry(holdings.views, label).second, bytes};
  holdings.all.add(bytes);
  allocation.view->add(bytes);
  allocations_.emplace(address, allocation);
  note_memory(allocation);
}

void Recorder::deallocate(const void* address) {
  const auto found = allocations_.extract(address);
  if (!found) return;
  const Allocation& allocation = found.mapped();
  allocation.space->all.bytes -= allocation.bytes;
  allocation.view->bytes -= allocation.bytes;
  note_memory(allocation);
}

void Recorder::mark(int thread, std::string_view name) {
  if (timeline_ != nullptr) timeline_->mark(name, thread, clock_());
}

const Profile& Recorder::finish() {
  for (auto& thread : regions_) {
    while (!thread.second.empty()) close_last(thread.second);
  }
  for (std::uint32_t id = 0; id < sections_.size(); ++id) stop_section(id);
  profile_.seconds = clock_();
  return profile_;
}

Recorder::Open Recorder::open(int thread, std::string_view category, ByName<Tally>& tallies,
                              std::string_view name) {
  auto& [kept_name, tally] = entry(tallies, name);
  return {category, kept_name, &tally, thread, clock_()};
}

void Recorder::close(const Open& event, double end) {
  event.tally->add(end - event.start);
  if (timeline_ != nullptr) {
    timeline_->span(event.category, event.name, event.thread, event.start, end);
  }
}

void Recorder::close_last(std::vector<Open>& stack) {
  if (stack.empty()) return;
  close(stack.back(), clock_());
  stack.pop_back();
}

void Recorder::note_memory(const Allocation& changed) {
  if (timeline_ != nullptr)
    timeline_->memory(changed.space_name, changed.space->all.bytes, clock_());
}

}  // namespace profiler

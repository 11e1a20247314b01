// The recorder's clocks, its regions and its end. Operations and memory have files of their own.
#include "recorder.hpp"

#include <utility>

namespace profiler {

Recorder::Recorder(Surroundings surroundings)
    : outside_(std::move(surroundings)), gpu_(outside_.library), copy_watch_(outside_.library) {
  profile_.timed_by_events = outside_.times_by_events;
  if (const extension::Library* library = outside_.library) {
    profile_.backend = library->backend;
    profile_.gpu = library->gpu != nullptr ? library->gpu : "";
    profile_.threads = library->threads;
  }
}

void Recorder::enter(Thread& thread) {
  thread_ = &thread;
  entered_ = outside_.clock();
  now_ = entered_ - left_out_;
  const double before = std::exchange(thread.now, entered_ - thread.tool_seconds);
  const std::uint64_t calls = outside_.watched_calls ? outside_.watched_calls() : 0;
  const std::uint64_t calls_before = std::exchange(thread.watched_calls, calls);
  if (thread.operations == 0 && !thread.memory_since && thread.number == working_thread_) {
    fence_watch_.host_worked({thread.now - before, calls - calls_before});
  }
}

// The run's clock stops only if the whole program does: no GPU and no other thread works meanwhile.
void Recorder::leave() {
  if (outside_.watched_calls) thread_->watched_calls = outside_.watched_calls();
  const double spent = outside_.clock() - entered_;
  thread_->tool_seconds += spent;
  profile_.tool_seconds += spent;
  if (gpu_.empty() && !several_work_) left_out_ += spent;
}

// The clocks run during the wait, since it is for the program's own work.
double Recorder::wait_for_gpu() {
  gpu_.collect();
  if (gpu_.empty()) return 0;
  Thread& waiting = *thread_;
  const double start = waiting.now;
  ++waiting.operations;
  leave();
  for (const std::uint64_t last = gpu_.added(); gpu_.collected() < last; gpu_.collect()) {
    if (outside_.let_others_in) outside_.let_others_in();
  }
  enter(waiting);
  --waiting.operations;
  return waiting.now - start;
}

void Recorder::push_region(std::string_view name) {
  auto& stack = thread_->regions;
  const std::string outer = stack.empty() ? "" : std::string(stack.back().name) + "/";
  stack.push_back(open_region("region", outer + std::string(name)));
}

void Recorder::pop_region() {
  if (thread_->regions.empty()) return;
  close_region(thread_->regions.back());
  thread_->regions.pop_back();
}

std::uint32_t Recorder::create_section(std::string_view name) {
  sections_.push_back({std::string(name), std::nullopt});
  return static_cast<std::uint32_t>(sections_.size() - 1);
}

void Recorder::start_section(std::uint32_t id) {
  if (id >= sections_.size() || sections_[id].open) return;
  sections_[id].open = open_region("section", sections_[id].name);
}

void Recorder::stop_section(std::uint32_t id) {
  if (id >= sections_.size()) return;
  if (const auto section = std::exchange(sections_[id].open, {})) close_region(*section);
}

void Recorder::mark(std::string_view name) {
  if (outside_.timeline != nullptr) outside_.timeline->mark(name, thread_->number, now_);
}

Recorder::Region Recorder::open_region(std::string_view category, std::string_view name) {
  auto& [kept_name, tally] = entry(profile_.regions, name);
  const auto start = std::make_shared<double>();
  gpu_.when_idle(now_, [start](double time) { *start = time; });
  return {category, kept_name, &tally, thread_->number, start};
}

void Recorder::close_region(const Region& region) {
  gpu_.when_idle(now_, [region, timeline = outside_.timeline](double time) {
    const double end = std::max(time, *region.start);
    region.tally->add(end - *region.start);
    if (timeline != nullptr) {
      timeline->span(region.category, region.name, region.thread, *region.start, end);
    }
  });
}

void Recorder::interrupt() {
  fence_watch_.lose_track();
  copy_watch_.forget_all();
}

Profile& Recorder::finish() {
  wait_for_gpu();
  for (auto& [number, thread] : threads_) {
    for (; !thread.regions.empty(); thread.regions.pop_back()) close_region(thread.regions.back());
  }
  for (std::uint32_t id = 0; id < sections_.size(); ++id) stop_section(id);
  profile_.seconds = now_;

  // A fence may then be for another thread's sake, or wait for a graph that Kokkos did not launch.
  if (several_work_ || saw_graph_ || !outside_.watched_calls) {
    for (auto& [place, fence] : profile_.fences) {
      fence.idle = fence.before_wait = fence.before_launch = 0;
    }
  }
  return profile_;
}

}  // namespace profiler

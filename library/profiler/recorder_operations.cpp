// Kernels, fences, copies and the library's calls: whose each is, and how it is timed.
#include <array>

#include "recorder.hpp"

namespace profiler {
namespace {

using extension::Completion;

// Each look at the timers that finds one unfinished is wasted, so they are read in batches.
constexpr std::uint64_t launches_between_collections = 64;

bool is_of_library(std::string_view fence) {
  return fence.starts_with("Kokkos::") && fence.find("Unnamed") == std::string_view::npos;
}

/// Any other Kokkos tells only where each kernel runs, in the top 8 bits of its device number.
void add_backend(std::string& list, std::uint32_t queue) {
  constexpr std::array names{"Serial", "OpenMP",  "Cuda", "HIP",    "OpenMPTarget",
                             "HPX",    "Threads", "SYCL", "OpenACC"};
  const std::uint32_t type = queue >> 24;
  if (type >= names.size() || list.find(names.at(type)) != std::string::npos) return;
  list.append(list.empty() ? "" : " and ").append(names.at(type));
}

}  // namespace

extension::Details Recorder::details() {
  if (outside_.library == nullptr) return {};
  const extension::Details details = outside_.library->details();
  saw_graph_ |= details.in_graph;
  return details;
}

void Recorder::take_step(Step step) {
  thread_->latest_step = step;
  if (working_thread_ == 0) working_thread_ = thread_->number;
  several_work_ |= working_thread_ != thread_->number;
}

void Recorder::name_kernel(Operation& operation, std::string_view kind, std::string_view label) {
  auto& [category, kernels] = entry(profile_.kernels, kind);
  auto& [name, kernel] = entry(kernels, label);
  operation.category = category;
  operation.name = name;
  operation.tally = &kernel;
}

// The label is "Kokkos::View::initialization [NAME]" or "Kokkos::View::destruction [NAME]".
View* Recorder::view_of_kernel(std::string_view label) {
  const std::size_t open = label.find('[');
  const std::size_t close = label.rfind(']');
  if (!label.starts_with("Kokkos::View::") || close == std::string_view::npos || open > close) {
    return nullptr;
  }
  const std::string_view name = label.substr(open + 1, close - open - 1);
  if (thread_->latest_view_name == name) return thread_->latest_view;
  for (auto& [space_name, space] : profile_.spaces) {
    if (const auto view = space.views.find(name); view != space.views.end()) return &view->second;
  }
  return nullptr;
}

std::uint64_t Recorder::begin_kernel(std::string_view kind, std::string_view label,
                                     std::uint32_t queue) {
  Operation operation{.details = details()};
  const std::uint64_t points = operation.details.points;
  if (operation.details.in_graph) return 0;

  if (!thread_->outer.empty()) {
    // A call takes its kind and its size from its first kernel, as other tools know it by those.
    Operation& outer = thread_->outer.front();
    if (outer.kind == Operation::call && outer.tally == nullptr) {
      name_kernel(outer, kind, outer.name);
      outer.details.points = points;
    }
    if (outer.kind == Operation::call) fence_watch_.queued(queue, operation.details.completion);
  } else if (View* view = view_of_kernel(label)) {
    operation.kind = Operation::on_view;
    operation.category = "view";
    operation.name = kept(label);
    operation.total = &view->seconds;
    fence_watch_.queued(queue, Completion::queued);
  } else {
    operation.kind = Operation::kernel;
    name_kernel(operation, kind, label);
    const Step step{"kernel", operation.name};
    if (thread_->latest_step == step) ++static_cast<Kernel*>(operation.tally)->back_to_back;
    take_step(step);
    ++kernel_count_;
    fence_watch_.begin_work(queue);
    fence_watch_.queued(queue, operation.details.completion);
    if (outside_.library == nullptr) add_backend(profile_.backend, queue);
  }
  operations_[++operation_count_] = started(operation);
  return operation_count_;
}

std::uint64_t Recorder::begin_fence(std::string_view label, std::uint32_t queue) {
  Operation operation;
  if (!thread_->outer.empty()) {
    fence_watch_.waited(queue);
  } else if (!is_of_library(label)) {
    operation = {Operation::fence, "fence", kept(label)};
    Fence& fence = profile_.fences[{operation.name, thread_->latest_step}];
    operation.tally = &fence;
    take_step({"fence", operation.name});
    fence_watch_.begin_fence(fence, label, queue);
  } else if (label.starts_with("Kokkos::View::") && thread_->latest_view != nullptr) {
    if (outside_.times_by_events) operation.total = &thread_->latest_view->wait_seconds;
    thread_->latest_step = {"allocation", thread_->latest_view_name};
    fence_watch_.waited(queue);
  } else {
    if (FenceWatch::is_global(queue)) fence_watch_.begin_wait_for_all();
    thread_->latest_step = {"call", kept(label)};
    fence_watch_.waited(queue);
  }
  operations_[++operation_count_] = started(operation);
  return operation_count_;
}

void Recorder::end(std::uint64_t id) {
  if (const auto operation = operations_.extract(id)) close(operation.mapped());
}

void Recorder::begin_copy(const Block& to, const Block& from, std::uint64_t bytes) {
  Operation operation{.details = details()};
  const extension::Details& known = operation.details;
  if (!thread_->outer.empty() || known.in_graph) {
    thread_->outer.push_back(started(operation));
    return;
  }
  const CopyPlace place{kept(to.label), kept(to.space), kept(from.label), kept(from.space),
                        thread_->latest_step};
  Copy& copy = profile_.view_copies[place];
  operation.kind = Operation::copy;
  operation.category = "copy";
  operation.name = place.to;
  operation.tally = &copy;
  operation.by_space = &entry(entry(profile_.copies, from.space).second, to.space).second;
  operation.by_space->bytes += bytes;
  copy.bytes += bytes;
  copy.aliased = to.address == from.address && bytes > 0;
  take_step({"copy", place.to});

  const bool blocks = known.completion == Completion::finished;
  if (blocks) {
    fence_watch_.begin_wait_for_all();
  } else {
    fence_watch_.begin_work(known.queue);
    fence_watch_.queued(known.queue, known.completion);
  }

  const Bytes target{static_cast<const char*>(to.address), bytes, known.to_on_gpu};
  const Bytes source{static_cast<const char*>(from.address), bytes, known.from_on_gpu};
  // A wait could ruin a capture that is under way, and other threads may be writing.
  const bool compares = known.comparable && !saw_graph_ && !several_work_ &&
                        copy_watch_.samples(copy, target, source);
  if (blocks) copy.wait_seconds += wait_for_gpu();
  if (compares) {
    wait_for_gpu();
    copy_watch_.compare(copy, target, source, is_owned(from.address));
  }
  thread_->outer.push_back(started(operation));
}

void Recorder::begin_call(std::string_view label) {
  Operation operation{.details = details()};
  if (thread_->outer.empty() && !operation.details.in_graph) {
    operation.kind = Operation::call;
    operation.name = kept(label);
    take_step({"call", operation.name});
    fence_watch_.begin_work(operation.details.queue);
  }
  thread_->outer.push_back(started(operation));
}

void Recorder::end_outer() {
  if (thread_->outer.empty()) return;
  Operation operation = thread_->outer.back();
  thread_->outer.pop_back();
  if (operation.kind == Operation::call && operation.tally == nullptr) {
    name_kernel(operation, "for", operation.name);
  }
  close(operation);
}

// A copy that blocks is over when it returns, so the host's clock serves for it.
Recorder::Operation Recorder::started(Operation operation) {
  ++thread_->operations;
  operation.thread = thread_->number;
  operation.start = thread_->now;
  operation.run_start = now_;
  if (operation.kind == Operation::inner || operation.kind == Operation::fence) return operation;

  const bool blocks =
      operation.kind == Operation::copy && operation.details.completion == Completion::finished;
  if (outside_.times_by_events && operation.details.on_gpu && !blocks) {
    if (gpu_.added() % launches_between_collections == 0) gpu_.collect();
    operation.timer = outside_.library->start_timer();
  }
  return operation;
}

void Recorder::close(const Operation& operation) {
  Thread& owner = threads_.at(operation.thread);
  --owner.operations;
  if (operation.timer != nullptr) {
    const auto next_track = Timeline::first_stream + static_cast<int>(stream_tracks_.size());
    const int track = stream_tracks_.try_emplace(operation.details.queue, next_track).first->second;
    gpu_.add(operation.timer, operation.details.queue, operation.run_start,
             [=, this](double start, double end) { tally(operation, end - start, track, start); });
    return;
  }
  const double seconds = std::max(0.0, entered_ - owner.tool_seconds - operation.start);
  tally(operation, seconds, operation.thread, operation.run_start);
  if (operation.kind == Operation::fence) {
    fence_watch_.end_fence(seconds);
    gpu_.collect();
  } else if (operation.kind != Operation::inner && !several_work_) {
    copy_watch_.look_for_writes();
  }
}

void Recorder::tally(const Operation& operation, double seconds, int track, double start) {
  if (operation.total != nullptr) *operation.total += seconds;
  if (operation.tally != nullptr) operation.tally->add(seconds);
  if (operation.by_space != nullptr) operation.by_space->add(seconds);
  if (operation.kind == Operation::kernel || operation.kind == Operation::call) {
    auto& kernel = static_cast<Kernel&>(*operation.tally);
    kernel.points += operation.details.points;
    if (!operation.details.of_teams) {
      kernel.most_points = std::max(kernel.most_points, operation.details.points);
    }
  }
  if (outside_.timeline != nullptr && operation.kind != Operation::inner) {
    outside_.timeline->span(operation.category, operation.name, track, start, start + seconds);
  }
}

}  // namespace profiler

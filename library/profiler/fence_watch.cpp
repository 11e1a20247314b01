// The evidence for each of the three ways in which a fence is needless.
#include "fence_watch.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace profiler {
namespace {

constexpr std::uint32_t instance_bits = (1U << 17) - 1;
constexpr std::uint32_t unknown_queue = instance_bits;

// Time enough to build a policy and copy a lambda's Views with cold caches. Host code that takes
// longer may be reading results. A build without optimisation needs more, which shows in the time
// between launches that have no fence between them.
constexpr double brief_host_work = 2e-6;
constexpr double longest_brief_host_work = 20e-6;

// A fence that takes longer has waited for work that Kokkos did not launch, such as a library's.
constexpr double longest_idle_fence = 20e-6;

bool covers(std::uint32_t fenced, std::uint32_t queue) {
  return FenceWatch::is_global(fenced) || fenced == queue;
}

/// One read of shared memory leaves no other trace in a build for the host.
bool names_host(std::string_view label) {
  const auto alike = [](unsigned char a, unsigned char b) { return std::tolower(a) == b; };
  return !std::ranges::search(label, std::string_view("host"), alike).empty() &&
         std::ranges::search(label, std::string_view("ghost"), alike).empty();
}

}  // namespace

bool FenceWatch::is_global(std::uint32_t queue) { return (queue & instance_bits) == 0; }

void FenceWatch::host_worked(const HostWork& work) {
  since_.seconds += work.seconds;
  since_.watched_calls += work.watched_calls;
}

// A fence before a clock or MPI is a sound habit even where it happens to find nothing queued. Two
// in a row are not.
std::optional<FenceWatch::Unjudged> FenceWatch::unused_wait() {
  const HostWork since = std::exchange(since_, {});
  const auto fence = std::exchange(latest_, std::nullopt);
  if (!fence) return std::nullopt;
  if (fence->idle && (since.watched_calls == 0 || fence->doubles_fence)) ++fence->fence->idle;
  const double brief =
      std::clamp(2 * least_between_launches_.value_or(0), brief_host_work, longest_brief_host_work);
  const bool used = since.watched_calls > 0 || since.seconds > brief || fence->serves_host;
  return fence->idle || used ? std::nullopt : fence;
}

void FenceWatch::begin_work(std::uint32_t queue) {
  if (!latest_ && busy_.contains(queue) && since_.watched_calls == 0) {
    least_between_launches_ =
        std::min(since_.seconds, least_between_launches_.value_or(since_.seconds));
  }
  const auto wait = unused_wait();
  if (wait && wait->only_queue == queue && !wait->states_purpose) ++wait->fence->before_launch;
}

void FenceWatch::begin_wait_for_all() {
  if (const auto wait = unused_wait()) ++wait->fence->before_wait;
  busy_.clear();
}

void FenceWatch::begin_fence(Fence& fence, std::string_view label, std::uint32_t queue) {
  Unjudged next{&fence, true, latest_ && since_.watched_calls == 0, false, names_host(label), {}};
  unused_wait();
  for (const auto& [busy, for_host] : busy_) {
    if (!covers(queue, busy)) continue;
    next.only_queue = next.idle ? std::optional(busy) : std::nullopt;
    next.idle = false;
    next.serves_host |= for_host;
  }
  next.idle &= !busy_.contains(unknown_queue);
  latest_ = next;
  waited(queue);
}

void FenceWatch::end_fence(double seconds) {
  if (latest_ && latest_->idle && seconds > longest_idle_fence) latest_.reset();
}

void FenceWatch::queued(std::uint32_t queue, extension::Completion completion) {
  if (completion == extension::Completion::finished) return waited(queue);
  busy_[queue] |= completion == extension::Completion::queued_for_host;
}

void FenceWatch::waited(std::uint32_t queue) {
  std::erase_if(busy_, [&](const auto& busy) { return covers(queue, busy.first); });
}

void FenceWatch::lose_track() {
  latest_.reset();
  busy_[unknown_queue] = true;
}

}  // namespace profiler

// One rule for each kind of advice. None but the launch rule asks that much time be at stake: what
// is free on a laptop may be dear on a GPU.
#include "report/advice.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/grouping.hpp"

namespace kokkosctl {
namespace {

using AdviceList = std::vector<Advice>;

/// Anything rarer is a part of the setup, or of a study of a few sizes.
bool is_in_loop(const ProfiledRun& run, std::uint64_t times) { return times >= 8 * run.processes; }

double ratio_of(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
}

/// The host may read such memory after a fence, and that leaves no trace. A build for the host does
/// not even tell it from other memory, so only a survey can.
bool may_share_with_host(const ProfiledRun& run, const Total& fence) {
  for (const char* kind : {"for", "reduce", "scan"}) {
    const SurveyedKernel* kernel = find_surveyed(run.survey, fence.after_kernel, kind);
    if (kernel != nullptr && kernel->shared) return *kernel->shared;
  }
  return std::ranges::any_of(run.views, [](const Total& view) {
    constexpr std::array shared{"UVM", "Managed", "Pinned", "SharedUSM", "HostUSM"};
    return !view.name.starts_with("Kokkos::") &&
           std::ranges::any_of(shared, [&](const char* end) { return view.detail.ends_with(end); });
  });
}

// A few calls lack the evidence: the last, which comes before a timer, and any during which the
// system took the processor away.
void advise_on_fence(const ProfiledRun& run, const Total& fence, AdviceList& list) {
  if (!is_in_loop(run, fence.count)) return;
  const std::uint64_t unused_waits =
      may_share_with_host(run, fence) ? 0 : fence.before_wait + fence.before_launch;
  const std::uint64_t needless = fence.idle + unused_waits;
  if (!is_in_loop(run, needless) || ratio_of(needless, fence.count) < 0.8) return;

  const std::uint64_t most = std::max({fence.idle, fence.before_wait, fence.before_launch});
  const char* reason = most == fence.idle ? "had nothing to wait for"
                       : most == fence.before_wait
                           ? "came just before a call that waits by itself"
                           : "came just before more work on the same instance";
  const char* fix = most == fence.idle ? "Remove it: all earlier work has finished by then."
                    : most == fence.before_wait
                        ? "Remove it: a deep_copy without an instance waits for all earlier work."
                        : "Remove it, unless the host reads shared memory there: an instance keeps "
                          "its work in order.";
  // The work that a fence waits for must be done anyway. Only the gap after it is lost.
  double seconds = fence.seconds * ratio_of(needless, fence.count);
  if (const double gap = run.platform.round_trip_seconds; !run.platform.gpu.empty() && gap > 0) {
    seconds = std::min(seconds, static_cast<double>(needless) * gap);
  }
  const std::string subject =
      fence.name == no_label ? "The unlabelled fence" : "Fence " + quoted_label(fence.name);
  list.push_back({"fence", fence.name, fence.after, seconds,
                  fmt::format("{} {} {} in {} of {} calls.", subject, fence.after, reason, needless,
                              fence.count),
                  fix});
}

void advise_on_copy(const ProfiledRun& run, const Total& copy, AdviceList& list) {
  if (!is_in_loop(run, copy.count) || copy.compared < 4 || copy.unchanged < copy.compared) return;
  list.push_back(
      {"copy", copy.name, copy.after, copy.seconds,
       fmt::format(
           "The deep_copy of {} {} ran {} times, and its data were unchanged in all {} that "
           "were compared.{}",
           quoted_label(copy.name), copy.after, copy.count, copy.compared,
           copy.detail == same_array
               ? fmt::format(" It moves nothing here, but would move {} to or from a GPU.",
                             format_bytes(copy.bytes))
               : ""),
       "Copy once, before the loop, or only when the data have changed."});
}

/// A mirror for the output of every tenth step is not worth a mention.
bool is_made_each_step(const ProfiledRun& run, const Total& mirror) {
  std::uint64_t most_launches = 0;
  for (const Total& kernel : run.kernels) most_launches = std::max(most_launches, kernel.count);
  return ratio_of(mirror.remade, most_launches) > 0.15 || mirror.seconds > 0.1 * run.seconds;
}

void advise_on_view(const ProfiledRun& run, const Total& view, AdviceList& list) {
  if (!is_in_loop(run, view.remade) || view.name.starts_with("Kokkos::")) return;
  if (view.name.ends_with("_mirror") && !is_made_each_step(run, view)) return;
  list.push_back({"allocation", view.name, "", view.seconds,
                  fmt::format("View {} was freed and allocated again {} times.",
                              quoted_label(view.name), view.remade),
                  "Allocate it once, before the loop, and use it again."});
}

void advise_on_mirror(const ProfiledRun& run, const Total& mirror, AdviceList& list) {
  if (!is_in_loop(run, mirror.remade) || !is_made_each_step(run, mirror)) return;
  list.push_back({"allocation", mirror.name + "_mirror", "", 0,
                  fmt::format("The mirror of View {} was made again {} times. It is free here, but "
                              "each would be an allocation in a build for a GPU.",
                              quoted_label(mirror.name), mirror.remade),
                  "Make the mirror once, before the loop, and deep_copy into it."});
}

/// Whether the host loops over the parts of an array, and launches the kernel for each.
bool is_piecemeal(const ProfiledRun& run, const Total& kernel) {
  std::uint64_t whole = 0;
  for (const Total& other : run.kernels) whole = std::max(whole, other.most_points);
  for (const Total& view : run.views) whole = std::max(whole, view.most_bytes / sizeof(double));
  return ratio_of(kernel.back_to_back, kernel.count) > 0.85 && kernel.most_points > 0 &&
         kernel.most_points <= whole / 64;
}

// Every kernel is short on a small input, which is no fault of the program's. So the launches must
// be piecemeal, or cost a time that a person would notice.
void advise_on_launches(const ProfiledRun& run, const Total& kernel, AdviceList& list) {
  const Platform& platform = run.platform;
  const auto launches = static_cast<double>(kernel.count);
  const double mean = kernel.seconds / launches;
  const double seconds = launches * platform.launch_seconds;
  if (run.is_oversubscribed() || kernel.count < 1000 * run.processes ||
      seconds < 0.1 * run.seconds || mean > platform.launch_seconds + platform.round_trip_seconds) {
    return;
  }
  const bool piecemeal = is_piecemeal(run, kernel);
  if (!piecemeal && seconds < 0.5 * static_cast<double>(run.processes)) return;
  list.push_back(
      {"launch", kernel.name, "", std::min(seconds, run.seconds),
       fmt::format("Kernel {} took {} on average in {} launches, and a launch alone costs {}.",
                   quoted_label(kernel.name), format_seconds(mean), kernel.count,
                   format_seconds(platform.launch_seconds)),
       piecemeal
           ? "Move the loop around it into the kernel, with an MDRangePolicy or a TeamPolicy."
           : "Give each launch more work: fuse it with its neighbours, or run a larger case."});
}

void advise_on_loop_order(const ProfiledRun& run, const Total& kernel, AdviceList& list) {
  const SurveyedKernel* surveyed = find_surveyed(run.survey, kernel.name, kernel.detail);
  if (surveyed == nullptr || !surveyed->strided) return;
  const auto& [view, stride_bytes, file, line] = *surveyed->strided;
  const std::string place =
      file.empty() ? "" : fmt::format(" ({}{})", file, line > 0 ? fmt::format(":{}", line) : "");
  list.push_back({"loop order", kernel.name, "", kernel.seconds,
                  fmt::format("Kernel {} will not coalesce on a GPU: in the checked run, "
                              "neighbouring threads were {} apart in View {}{}.",
                              quoted_label(kernel.name), format_bytes(stride_bytes),
                              quoted_label(view), place),
                  "Let the fastest parallel index run along the View's contiguous dimension: swap "
                  "the indices, or change its layout."});
}

}  // namespace

std::vector<Advice> advise(const ProfiledRun& run) {
  AdviceList list;
  for (const Total& kernel : run.kernels) {
    advise_on_loop_order(run, kernel, list);
    advise_on_launches(run, kernel, list);
  }
  for (const Total& view : run.views) advise_on_view(run, view, list);
  for (const Total& copy : run.copy_places) advise_on_copy(run, copy, list);
  for (const Total& fence : run.fence_places) advise_on_fence(run, fence, list);
  for (const Total& mirror : run.shared_mirrors) advise_on_mirror(run, mirror, list);
  rank_by(list, [](const Advice& item) { return item.seconds; });
  return list;
}

}  // namespace kokkosctl

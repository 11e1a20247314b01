// Merges the processes' rows.
#include "report/profiled_run.hpp"

#include <map>
#include <tuple>

#include "report/grouping.hpp"
#include "report/layout.hpp"

namespace kokkosctl {
namespace {

constexpr double clock_tick = 1e-9;  // of the tool; a division by less could overflow

void add_to_total(Total& total, const ProfileRow& row) {
  for (const auto counter :
       {&ProfileRow::count, &ProfileRow::bytes, &ProfileRow::points, &ProfileRow::back_to_back,
        &ProfileRow::idle, &ProfileRow::before_wait, &ProfileRow::before_launch,
        &ProfileRow::compared, &ProfileRow::unchanged, &ProfileRow::remade}) {
    total.*counter += row.*counter;
  }
  total.seconds += row.seconds;
  total.wait_seconds += row.wait_seconds;
  total.most_points = std::max(total.most_points, row.most_points);
}

enum class Order { by_time, by_place, by_size };

Totals merge(const std::vector<Profile>& profiles, ProfileRows Profile::* rows,
             Order order = Order::by_time) {
  std::map<Strings, Total> by_name;
  for (const auto& profile : profiles) {
    std::map<Strings, double> seconds;  // of this process
    for (const auto& row : profile.*rows) {
      const Strings key{row.name, row.detail, order == Order::by_place ? row.after : ""};
      Total& total = by_name[key];
      std::tie(total.name, total.detail, total.after) = std::tie(key[0], key[1], key[2]);
      total.after_kernel = row.after_kernel;
      add_to_total(total, row);
      total.most_seconds = std::max(total.most_seconds, seconds[key] += row.seconds);
      total.most_bytes = std::max(total.most_bytes, row.bytes);
    }
  }
  Totals totals;
  for (const auto& entry : by_name) totals.push_back(entry.second);
  rank_by(totals, [&](const Total& total) {
    return order == Order::by_size ? static_cast<double>(total.most_bytes) : total.seconds;
  });
  return totals;
}

/// Over the processes that have the figure.
template <class Figure>
double mean_figure(const std::vector<Profile>& profiles, const Figure& figure) {
  double sum = 0;
  int count = 0;
  for (const Profile& profile : profiles) {
    sum += figure(profile.platform);
    count += figure(profile.platform) > 0 ? 1 : 0;
  }
  return count > 0 ? sum / count : 0;
}

}  // namespace

ProfiledRun::ProfiledRun(const std::vector<Profile>& profiles)
    : processes(profiles.size()),
      ranks(profiles.front().ranks),
      has_evidence(profiles.front().has_evidence),
      platform(profiles.front().platform),
      kernels(merge(profiles, &Profile::kernels)),
      regions(merge(profiles, &Profile::regions)),
      fences(merge(profiles, &Profile::fences)),
      copies(merge(profiles, &Profile::copies)),
      view_copies(merge(profiles, &Profile::view_copies)),
      spaces(merge(profiles, &Profile::spaces, Order::by_size)),
      views(merge(profiles, &Profile::views, Order::by_size)),
      shared_mirrors(merge(profiles, &Profile::shared_mirrors)),
      fence_places(merge(profiles, &Profile::fences, Order::by_place)),
      copy_places(merge(profiles, &Profile::view_copies, Order::by_place)) {
  for (const Profile& profile : profiles) {
    seconds += profile.seconds;
    survey.insert(profile.survey.begin(), profile.survey.end());
  }
  platform.launch_seconds = mean_figure(profiles, [](auto& of) { return of.launch_seconds; });
  platform.round_trip_seconds =
      mean_figure(profiles, [](auto& of) { return of.round_trip_seconds; });
  platform.stream.gbs = mean_figure(profiles, [](auto& of) { return of.stream.gbs; });
}

std::optional<Throughput> ProfiledRun::throughput(const Total& kernel) const {
  const SurveyedKernel* surveyed = find_surveyed(survey, kernel.name, kernel.detail);
  if (surveyed == nullptr || surveyed->points == 0 || kernel.points == 0 ||
      kernel.seconds < clock_tick) {
    return std::nullopt;
  }
  const double bytes_for_point =
      (static_cast<double>(surveyed->read_bytes) + static_cast<double>(surveyed->written_bytes)) /
      static_cast<double>(surveyed->points);
  return Throughput{
      1e-9 * bytes_for_point * static_cast<double>(kernel.points) / kernel.seconds,
      kernel.points != kernel.count * surveyed->points || kernel.most_points > surveyed->points};
}

std::string ProfiledRun::share_of(double part) const {
  return format_percent(seconds >= clock_tick ? part / seconds : 0);
}

double seconds_in(const Totals& totals) {
  double seconds = 0;
  for (const Total& total : totals) seconds += total.seconds;
  return seconds;
}

std::string shown_label(const std::string& label) { return shortened(label, 100); }
std::string quoted_label(const std::string& label) { return '"' + shown_label(label) + '"'; }

}  // namespace kokkosctl

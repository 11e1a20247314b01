// A profile, or two side by side, as a web page.
#include <fmt/format.h>

#include "compare/page_parts.hpp"
#include "compare/plots.hpp"
#include "compare/profile_comparison.hpp"
#include "report/grouping.hpp"

namespace kokkosctl {
namespace {

constexpr std::size_t most_bars = 12;

/// A kind of work, and its colour. The time in fences is not one: a GPU spends it on the others.
struct Part {
  const char* name;
  const char* prefix;  // of a bar's label
  Totals ProfiledRun::* totals;
  std::size_t colour;
};

std::array<Part, 3> parts_of(const ProfiledRun& run) {
  return {{{"kernels", "", &ProfiledRun::kernels, 0},
           {"copies", "copy ",
            run.view_copies.empty() ? &ProfiledRun::copies : &ProfiledRun::view_copies, 1},
           {"allocation", "allocate ", &ProfiledRun::views, 2}}};
}

double length_of(const ProfiledRun& run) {
  double busy = 0;
  for (const Part& part : parts_of(run)) busy += seconds_in(run.*part.totals);
  return std::max({run.seconds, busy, 1e-9});  // work on several streams may overlap
}

/// The run as one bar, in which `full_width` seconds would fill the page.
Markup time_stack(const ProfiledRun& run, double full_width) {
  Markup pieces;
  Markup keys;
  const auto add = [&](const std::string& name, std::size_t colour, double seconds) {
    if (seconds <= 0) return;
    pieces += element("i", {{"class", colour_class(colour)},
                            {"style", fmt::format("width:{:.2f}%", 100 * seconds / full_width)},
                            {"title", name}});
    keys +=
        element("li", {{"class", "key " + colour_class(colour)}},
                fmt::format("{} {} ({})", name, format_seconds(seconds), run.share_of(seconds)));
  };
  double rest = run.seconds;
  for (const Part& part : parts_of(run)) {
    const double seconds = seconds_in(run.*part.totals);
    add(part.name, part.colour, seconds);
    rest -= seconds;
  }
  constexpr std::size_t grey = 7;
  add(run.platform.gpu.empty() ? "the host's own code" : "host code and an idle GPU", grey, rest);
  return element("div", {{"class", "stack"}}, pieces) + element("ul", {{"class", "keys"}}, keys);
}

Bar time_bar(std::size_t colour, double seconds) {
  return {colour, seconds, seconds, seconds, format_seconds(seconds)};
}

Markup longest_chart(const std::string& title, std::vector<BarGroup> groups) {
  std::erase_if(groups, [](const BarGroup& group) {
    return std::ranges::none_of(group.bars, [](const Bar& bar) { return bar.value > 0; });
  });
  groups.resize(std::min(groups.size(), most_bars));
  return bar_chart(title, groups);
}

Markup run_charts(const ProfiledRun& run) {
  std::vector<BarGroup> work;
  for (const Part& part : parts_of(run)) {
    for (const Total& total : run.*part.totals) {
      work.push_back(
          {part.prefix + shown_label(total.name), {time_bar(part.colour, total.seconds)}});
    }
  }
  rank_by(work, [](const BarGroup& group) { return group.bars.front().value; });
  std::vector<BarGroup> speeds;
  for (const Total& kernel : run.kernels) {
    const auto speed = run.throughput(kernel);
    if (!speed || speeds.size() == most_bars) continue;
    const std::string text = (speed->is_estimate ? "~" : "") + format_bandwidth(speed->gbs);
    speeds.push_back({shown_label(kernel.name), {{0, speed->gbs, speed->gbs, speed->gbs, text}}});
  }
  const double stream = run.platform.stream.gbs;
  return side_by_side(
      longest_chart("The longest", work) +
          (stream > 0 ? bar_chart(fmt::format("GB/s, with a line at the stream bandwidth of {}",
                                              format_bandwidth(stream)),
                                  speeds, stream)
                      : longest_chart("GB/s", speeds)),
      "charts");
}

Markup advice_list(const std::vector<Advice>& list) {
  Markup items;
  for (const Advice& item : list) {
    items += element("li", {},
                     element("p", {},
                             element("b", {}, format_seconds(item.seconds)) + " " + item.finding) +
                         element("p", {{"class", "fix"}}, item.fix)) +
             "\n";
  }
  return list.empty() ? Markup() : element("ol", {{"class", "advice"}}, items);
}

/// The name comes first here, so that a narrow screen shows it. Empty columns are left out.
Markup table_section(const ProfileTable& shown) {
  if (shown.rows.empty()) return {};
  const std::size_t name = shown.headings.size() - 1;
  const auto cells_of = [&](const Strings& row, const char* tag) {
    Markup cells = element("th", {{"class", "label"}}, row[name]);
    for (std::size_t i = 0; i < name; ++i) {
      if (std::ranges::all_of(shown.rows, [&](const Strings& any) { return any[i].empty(); })) {
        continue;
      }
      cells += element(tag, {{"class", i + 1 == name ? "detail" : "number"}}, row[i]);
    }
    return cells;
  };
  Markup rows = element("tr", {{"class", "headings"}}, cells_of(shown.headings, "th"));
  for (const Strings& row : shown.rows) rows += element("tr", {}, cells_of(row, "td")) + "\n";
  const std::string more = shown.left_out > 0 ? fmt::format("And {} more. ", shown.left_out) : "";
  return element("h2", {}, shown.title) +
         element("div", {{"class", "wide"}}, element("table", {}, rows)) +
         element("p", {}, more + shown.note) + "\n";
}

Markup page_heading(const std::string& title, const Strings& summary) {
  Markup lines;
  for (const auto& line : summary) lines += element("li", {}, line);
  return element("h1", {}, title) + element("ul", {{"class", "summary"}}, lines) + "\n";
}

Markup run_article(const std::string& title, const ProfiledRun& run) {
  Markup body = page_heading(title, summary_of(run)) + element("h2", {}, "Where the time goes") +
                time_stack(run, length_of(run)) + run_charts(run);
  const std::vector<Advice> list = advise(run);
  if (!list.empty() || run.has_evidence) {
    body += element("h2", {}, "Advice") +
            element("p", {}, list.empty() ? "None." : "By the time at stake in this run.") +
            advice_list(list);
  }
  for (const ProfileTable& each : tables_of(run)) body += table_section(each);
  return element("article", {}, body);
}

}  // namespace

std::string to_page(const std::vector<Profile>& profiles) {
  const auto runs = group_by_run(profiles);
  Markup body;
  for (const auto& ranks : runs) {
    const std::string name = runs.size() > 1 ? ": " + shown_label(ranks.front().file) : "";
    body += run_article("Kokkos profile" + name, ProfiledRun(ranks));
  }
  return whole_page("profile_head.html", body);
}

std::string to_html(const ProfileComparison& comparison) {
  const auto& [labels, runs] = comparison;
  Markup body =
      page_heading("Two profiles", comparison.summary()) + element("h2", {}, "Where the time goes");
  const double longer = std::max(length_of(runs[0]), length_of(runs[1]));
  constexpr std::array<std::size_t, 2> run_colours{3, 4};  // apart from those of the parts
  for (std::size_t i = 0; i < runs.size(); ++i) {
    body += element("b", {{"class", "key " + colour_class(run_colours.at(i))}}, labels.at(i)) +
            time_stack(runs.at(i), longer);
  }
  std::vector<BarGroup> kernels;
  for (const PairedTotals& pair : comparison.paired(&ProfiledRun::kernels)) {
    BarGroup& group = kernels.emplace_back();
    for (std::size_t i = 0; i < pair.size(); ++i) {
      if (pair.at(i) == nullptr) continue;
      group.label = shown_label(pair.at(i)->name);
      group.bars.push_back(time_bar(run_colours.at(i), pair.at(i)->seconds));
    }
  }
  body += side_by_side(longest_chart("The longest kernels", kernels), "charts");
  for (const auto& [heading, list] : comparison.advice()) {
    body += element("h2", {}, heading) + advice_list(list);
  }
  for (const ProfileTable& each : comparison.tables()) body += table_section(each);
  return whole_page("profile_head.html", body);
}

}  // namespace kokkosctl

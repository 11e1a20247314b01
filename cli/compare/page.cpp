// A comparison as a web page: which plots and tables it has, and what goes into each.
#include <fmt/format.h>
#include <functional>

#include "compare/comparison.hpp"
#include "compare/page_parts.hpp"
#include "compare/plots.hpp"

namespace kokkosctl {
namespace {

using Reports = std::vector<SavedReport>;

/// A twin is drawn beside each variant of its case. Without a limit, the size of a page could grow
/// as the square of the number of results.
constexpr std::size_t most_copies_of_twin = 4;

Markup name_with_colour(const Reports& reports, std::size_t index) {
  return element("b", {{"class", "key " + colour_class(index)}}, reports[index].label);
}

std::string label_of(const Result& result) {
  return result.variant == "kokkos" ? result.title() : result.title() + ", " + result.variant;
}

/// Results that are shown together, each with the index of its report.
using Shown = std::vector<std::pair<std::size_t, const Result*>>;

bool have_one_size(const Shown& shown) {
  return std::ranges::all_of(
      shown, [&](const auto& each) { return each.second->size == shown.front().second->size; });
}

/// A small array may fit in a cache, so each speed comes with its size. Work on no array has 0
/// or 1.
Markup sizes_of(const Shown& shown) {
  const auto note = [](const Markup& text) { return element("div", {{"class", "size"}}, text); };
  const std::uint64_t first = shown.front().second->size;
  if (have_one_size(shown)) return first <= 1 ? Markup() : note(counted(first, "element"));
  Markup sizes;
  for (const auto& [index, result] : shown) {
    sizes +=
        element("span", {{"class", "key " + colour_class(index)}}, std::to_string(result->size)) +
        " ";
  }
  return note(sizes + "elements");
}

/// A chart for each suite, of the library's valid headline results that `make_bar` has a bar for.
Markup charts(const Reports& reports, std::optional<double> reference,
              const std::function<std::optional<Bar>(std::size_t, const Result&)>& make_bar) {
  Groups<Groups<std::pair<Shown, std::vector<Bar>>>> suites;
  for (std::size_t index = 0; index < reports.size(); ++index) {
    for (const Result& result : reports[index].results) {
      if (!result.valid || !result.standing.is_headline || result.variant == twin_variant) continue;
      const auto bar = make_bar(index, result);
      if (!bar) continue;
      const bool is_time = !reference && result.bandwidth_gbs <= 0;
      const std::string title = result.suite + (is_time ? ": time, so shorter is better" : "");
      auto& [shown, bars] = suites[title][label_of(result)];
      shown.emplace_back(index, &result);
      bars.push_back(*bar);
    }
  }
  Markup figures;
  for (const auto& [title, cases] : suites) {
    std::vector<BarGroup> groups;
    for (const auto& [label, group] : cases) {
      groups.push_back({label + sizes_of(group.first), group.second});
    }
    figures += bar_chart(title, groups, reference);
  }
  return side_by_side(figures, "charts");
}

Markup speeds(const Reports& reports) {
  return charts(reports, std::nullopt, [](std::size_t index, const Result& result) {
    const auto& time = result.seconds;
    if (result.bandwidth_gbs <= 0) {
      return Bar{index, time.median, time.lower_quartile, time.upper_quartile, result.measure()};
    }
    const auto share = result.share_of_peak;
    return Bar{index,
               result.speed(),
               result.low_speed(),
               result.high_speed(),
               result.measure(),
               share ? format_percent(*share) + " of peak" : ""};
  });
}

Markup twins(const Reports& reports) {
  return charts(reports, 1, [](std::size_t index, const Result& result) -> std::optional<Bar> {
    const auto share = result.standing.share_of_twin;
    if (!share) return std::nullopt;
    return Bar{index, *share, *share, *share, fmt::format("{:.2f}", *share)};
  });
}

/// The bandwidths of a kernel's results along one `field`, with the others as in `headline`.
Line line_along(std::uint64_t Result::* field, const Result& headline, const Relatives& results,
                const Reports& reports, std::size_t index) {
  Line line{index, false, {}};
  for (const Result* result : results) {
    const auto agrees = [&](std::uint64_t Result::* other) {
      return other == field || result->*other == headline.*other;
    };
    if (agrees(&Result::size) && agrees(&Result::threads) && agrees(&Result::ranks) &&
        result->valid && result->bandwidth_gbs > 0 && result->*field > 0) {
      line.points.push_back({static_cast<double>(result->*field), result->bandwidth_gbs,
                             fmt::format("{}, {}: {} at {}", reports[index].label, result->variant,
                                         result->measure(), result->*field)});
    }
  }
  return line;
}

/// A plot for each of the library's kernels that some report ran at several values of `field`. A
/// report with one size is shown beside them as a point.
Markup plots(const Reports& reports, std::uint64_t Result::* field, const std::string& x_title) {
  Groups<std::vector<Line>> kernels;
  for (std::size_t index = 0; index < reports.size(); ++index) {
    Groups<Relatives> relatives = by_kernel(reports[index].results);
    std::map<std::string, std::size_t> times_drawn;  // of each twin
    for (const Result& result : reports[index].results) {
      if (!result.standing.is_headline || result.variant == twin_variant) continue;
      const Line line = line_along(field, result, relatives[result.kernel()], reports, index);
      if (line.points.size() < (field == &Result::size ? 1U : 2U)) continue;
      auto& lines = kernels[result.suite + ": " + label_of(result)];
      if (++times_drawn[result.twin_kernel()] <= most_copies_of_twin) {
        lines.push_back(line_along(field, result, relatives[result.twin_kernel()], reports, index));
        lines.back().dashed = true;
      }
      lines.push_back(line);
    }
  }
  Markup figures;
  for (const auto& [title, lines] : kernels) {
    const auto is_curve = [](const Line& line) { return line.points.size() > 1; };
    if (std::any_of(lines.begin(), lines.end(), is_curve))
      figures += line_plot(title, x_title, "GB/s", lines);
  }
  return side_by_side(figures, "plots");
}

/// A row has a heading, and a cell for each report. A phone puts the heading above the cells.
Markup table_by_report(const Reports& reports, const Markup& rows) {
  if (rows.empty()) return {};
  Markup headings = element("th", {});
  for (std::size_t i = 0; i < reports.size(); ++i) {
    headings += element("th", {}, name_with_colour(reports, i));
  }
  return element("div",
                 {{"class", reports.size() > 1 ? "by-report several" : "by-report"},
                  {"style", fmt::format("--reports:{}", reports.size())}},
                 table(headings, rows));
}

Markup facts(const Comparison& comparison) {
  Markup rows;
  for (const Strings& fact : comparison.facts()) {
    Markup cells = element("th", {}, fact.front());
    for (std::size_t i = 1; i < fact.size(); ++i) cells += element("td", {}, fact[i]);
    rows += element("tr", {{"class", differs(fact) ? "differs" : "alike"}}, cells) + "\n";
  }
  return table_by_report(comparison.reports, rows);
}

Shown shown_in(const ComparedRow& row) {
  Shown shown{{0, row.first}};
  for (std::size_t i = 0; i < row.changes.size(); ++i) {
    if (const auto& change = row.changes[i]) shown.emplace_back(i + 1, change->result);
  }
  return shown;
}

Markup measure_of(const Result& result) {
  return element("span", {{"class", "number"}},
                 result.valid ? result.measure() : name_of(Verdict::wrong));
}

Markup measure_and_ratio(const Change& change) {
  if (change.verdict == Verdict::wrong) return measure_of(*change.result);
  const std::string verdict = name_of(change.verdict);
  return measure_of(*change.result) + " " +
         element("span", {{"class", "ratio " + verdict}},
                 fmt::format("{:.2f} {}", change.ratio, verdict));
}

Markup results(const Comparison& comparison) {
  Markup rows;
  for (const ComparedRow& row : comparison.rows) {
    const Shown shown = shown_in(row);
    const bool names_its_size = row.first->standing.sizes_vary && have_one_size(shown);
    Markup cells =
        element("th", {}, describe(row) + (names_its_size ? Markup() : sizes_of(shown))) +
        element("td", {}, measure_of(*row.first));
    for (const auto& change : row.changes) {
      cells += element("td", {}, change ? measure_and_ratio(*change) : Markup());
    }
    rows += element("tr", {}, cells) + "\n";
  }
  return table_by_report(comparison.reports, rows);
}

Markup unpaired(const Comparison& comparison) {
  Markup groups;
  for (const auto& [heading, kernels] : comparison.unpaired) {
    groups += element("h3", {}, heading) + list_of(kernels);
  }
  return groups;
}

std::string summary_with_sizes(const Comparison& comparison, std::size_t index) {
  const auto changes = comparison.changes_of(index);
  const auto unequal = std::ranges::count_if(
      changes, [](const Change& change) { return change.result->size != change.baseline->size; });
  std::string summary = comparison.summary(index) + ".";
  if (unequal == 0) return summary;
  return fmt::format("{} The sizes differ in {} of {}.", summary, unequal,
                     counted(changes.size(), "pair"));
}

/// The legend stays in view, so it holds only the names.
Markup header(const Comparison& comparison) {
  const Reports& reports = comparison.reports;
  Markup names;
  Markup summaries;
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const bool is_baseline = i == 0 && reports.size() > 1;
    names += element("li", {}, name_with_colour(reports, i) + (is_baseline ? " the baseline" : ""));
    if (i == 0) continue;
    summaries += element("p", {{"class", "outcome"}},
                         name_with_colour(reports, i) + ": " + summary_with_sizes(comparison, i));
  }
  return element("h1", {}, "Benchmark comparison") +
         element("ul", {{"id", "legend"}, {"class", "keys"}}, names) + summaries;
}

}  // namespace

std::string to_html(const Comparison& comparison) {
  const Reports& reports = comparison.reports;
  const bool several = reports.size() > 1;
  const Markup body =
      header(comparison) +
      section("speeds", "Side by side",
              "Each report's largest size, in elements of one array. A whisker spans the middle "
              "half of the samples.",
              speeds(reports)) +
      section("sizes", "Bandwidth against size",
              "A dashed line is the twin, which uses no library.",
              plots(reports, &Result::size, "elements in an array")) +
      section(
          "scaling", "Scaling",
          "Threads share one size. Ranks each have that size, and their bandwidths add up.",
          plots(reports, &Result::threads, "threads") + plots(reports, &Result::ranks, "ranks")) +
      section(
          "twins", "The library against its plain twins",
          "Speed over that of the same work in plain OpenMP, CUDA, HIP or SYCL. At the line, the "
          "library costs nothing.",
          twins(reports)) +
      section("facts", "Machines and builds", several ? "What differs is in bold." : "",
              facts(comparison)) +
      section("notes", "Warnings", "From the runs themselves.", list_of(comparison.notes())) +
      section("results", "Every result",
              several ? "A ratio is of speeds. 'same' means within the noise." : "",
              results(comparison)) +
      section("unpaired", "Results with no partner", "They count in no ratio.",
              unpaired(comparison));
  return whole_page("head.html", body);
}

}  // namespace kokkosctl

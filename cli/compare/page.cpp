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

/// A chart for each suite, of the library's valid headline results that `make_bar` has a bar for.
Markup charts(const Reports& reports, std::optional<double> reference,
              const std::function<std::optional<Bar>(std::size_t, const Result&)>& make_bar) {
  Groups<Groups<std::vector<Bar>>> suites;
  for (std::size_t index = 0; index < reports.size(); ++index) {
    for (const Result& result : reports[index].results) {
      if (!result.valid || !result.standing.is_headline || result.variant == twin_variant) continue;
      const auto bar = make_bar(index, result);
      if (!bar) continue;
      const bool is_time = !reference && result.bandwidth_gbs <= 0;
      const std::string title = result.suite + (is_time ? ": time, so shorter is better" : "");
      suites[title][label_of(result)].push_back(*bar);
    }
  }
  Markup figures;
  for (const auto& [title, cases] : suites) {
    std::vector<BarGroup> groups;
    for (const auto& [label, bars] : cases) groups.push_back({label, bars});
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

Markup facts(const Comparison& comparison) {
  Markup headings = element("th", {});
  for (std::size_t i = 0; i < comparison.reports.size(); ++i) {
    headings += element("th", {}, name_with_colour(comparison.reports, i));
  }
  Markup rows;
  for (const Strings& fact : comparison.facts()) {
    Markup cells = element("th", {}, fact.front());
    for (std::size_t i = 1; i < fact.size(); ++i) cells += element("td", {}, fact[i]);
    rows += element("tr", {{"class", differs(fact) ? "differs" : "alike"}}, cells) + "\n";
  }
  return table(headings, rows);
}

Markup results(const Comparison& comparison) {
  const Reports& reports = comparison.reports;
  Markup headings = element("th", {});
  for (std::size_t i = 0; i < reports.size(); ++i) {
    headings += element("th", {{"colspan", i == 0 ? "1" : "2"}}, name_with_colour(reports, i));
  }
  const auto measure = [](const Result& result) {
    return element("td", {{"class", "number"}, {"title", counted(result.size, "element")}},
                   result.valid ? result.measure() : name_of(Verdict::wrong));
  };
  Markup rows;
  for (const ComparedRow& row : comparison.rows) {
    Markup cells = element("th", {}, describe(row)) + measure(*row.first);
    for (const auto& change : row.changes) {
      if (!change) {
        cells += element("td", {{"colspan", "2"}});
        continue;
      }
      const std::string verdict = name_of(change->verdict);
      const std::string ratio = fmt::format("{:.2f} {}", change->ratio, verdict);
      cells += measure(*change->result) + element("td", {{"class", lower(verdict)}},
                                                  change->verdict == Verdict::wrong ? "" : ratio);
    }
    rows += element("tr", {}, cells) + "\n";
  }
  return table(headings, rows);
}

Markup unpaired(const Comparison& comparison) {
  Markup groups;
  for (const auto& [heading, kernels] : comparison.unpaired) {
    groups += element("h3", {}, heading) + list_of(kernels);
  }
  return groups;
}

Markup header(const Comparison& comparison) {
  Markup items;
  for (std::size_t i = 0; i < comparison.reports.size(); ++i) {
    items += element("li", {},
                     name_with_colour(comparison.reports, i) + " " +
                         (i == 0 ? "the baseline" : comparison.summary(i)));
  }
  return element("h1", {}, "Benchmark comparison") + element("ul", {{"id", "legend"}}, items);
}

}  // namespace

std::string to_html(const Comparison& comparison) {
  const Reports& reports = comparison.reports;
  const Markup sweeps = plots(reports, &Result::size, "elements in an array");
  const Markup body =
      header(comparison) +
      section("speeds", "Side by side",
              "Each report's largest size. A whisker spans the middle half of the samples.",
              speeds(reports)) +
      section("sizes", "Bandwidth against size",
              "A dashed line is the twin, which uses no library.",
              sweeps.empty()
                  ? element("p", {}, "No report has several sizes: run 'kokkosctl bench --sweep'.")
                  : sweeps) +
      section(
          "scaling", "Scaling",
          "Threads share one size. Ranks each have that size, and their bandwidths add up.",
          plots(reports, &Result::threads, "threads") + plots(reports, &Result::ranks, "ranks")) +
      section("twins", "The library against its plain twins",
              "Speed over that of the same work in plain OpenMP, CUDA or HIP. At the line, the "
              "library costs nothing.",
              twins(reports)) +
      section("facts", "Machines and builds", "What differs is in bold.", facts(comparison)) +
      section("notes", "Warnings", "From the runs themselves.", list_of(comparison.notes())) +
      section("results", "Every result", "A ratio is of speeds. 'same' means within the noise.",
              results(comparison)) +
      section("unpaired", "Results with no partner", "They count in no ratio.",
              unpaired(comparison));
  return whole_page("head.html", body);
}

}  // namespace kokkosctl

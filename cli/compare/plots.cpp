// Bars are HTML, so that the browser wraps their labels. Lines are SVG.
#include "compare/plots.hpp"
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <set>

#include "base/text.hpp"

namespace kokkosctl {
namespace {

constexpr std::size_t colours = 8;  // in share/compare/page.css

constexpr double least_whisker = 0.01;  // of a chart's width: a shorter one looks like a speck

// A line plot, in its own units.
constexpr double plot_width = 360;
constexpr double plot_height = 230;
constexpr double plot_left = 52;
constexpr double plot_right = plot_width - 20;
constexpr double plot_top = 12;
constexpr double plot_bottom = plot_height - 42;
constexpr std::size_t most_ticks = 7;

std::string number(double value) { return fmt::format("{:.1f}", value); }

Markup figure(const std::string& title, const Markup& contents) {
  return element("figure", {}, element("figcaption", {}, title) + contents) + "\n";
}

/// "0.5", "20", "3k", "10M"
std::string tick_label(double value) {
  constexpr std::array prefixes{"", "k", "M", "G", "T"};
  std::size_t prefix = 0;
  for (; value >= 999.5 && prefix + 1 < prefixes.size(); ++prefix) value /= 1000;
  return fmt::format("{:.3g}{}", value, prefixes[prefix]);
}

/// Round numbers from at most `least` to at least `most`: 1, 2 and 5 times the powers of ten, or
/// fewer where those would crowd.
std::vector<double> round_ticks(double least, double most) {
  std::vector<double> ticks;
  const int first = static_cast<int>(std::floor(std::log10(least)));
  const int last = static_cast<int>(std::floor(std::log10(most))) + 1;
  for (int power = first; power <= last; ++power) {
    for (const double digit : {1, 2, 5}) ticks.push_back(digit * std::pow(10, power));
  }
  while (ticks.size() > 2 && ticks[1] <= least) ticks.erase(ticks.begin());
  while (ticks.size() > 2 && ticks[ticks.size() - 2] >= most) ticks.pop_back();
  if (ticks.size() <= most_ticks) return ticks;

  ticks.clear();
  const int stride = 1 + (last - first - 1) / static_cast<int>(most_ticks - 1);
  for (int power = first; power < last + stride; power += stride)
    ticks.push_back(std::pow(10, power));
  return ticks;
}

/// A few small values, such as thread counts, are their own ticks.
std::vector<double> ticks_for(const std::set<double>& values, bool own_ticks) {
  constexpr double largest_count = 512;
  if (own_ticks && values.size() > 1 && values.size() <= most_ticks &&
      *values.rbegin() <= largest_count) {
    return {values.begin(), values.end()};
  }
  return round_ticks(*values.begin(), *values.rbegin());
}

struct Axis {
  std::vector<double> ticks;
  double from;
  double to;

  double place(double value) const {
    return from +
           (to - from) * std::log(value / ticks.front()) / std::log(ticks.back() / ticks.front());
  }
};

Markup text_at(double x, double y, const std::string& anchor, const std::string& text) {
  return element("text", {{"x", number(x)}, {"y", number(y)}, {"text-anchor", anchor}}, text);
}

Markup grid(const Axis& x, const Axis& y) {
  Markup labels;
  std::string path;
  for (const double tick : x.ticks) {
    path += fmt::format("M{} {}V{}", number(x.place(tick)), number(plot_top), number(plot_bottom));
    labels += text_at(x.place(tick), plot_bottom + 17, "middle", tick_label(tick));
  }
  for (const double tick : y.ticks) {
    path += fmt::format("M{} {}H{}", number(plot_left), number(y.place(tick)), number(plot_right));
    labels += text_at(plot_left - 6, y.place(tick) + 3, "end", tick_label(tick));
  }
  return element("path", {{"class", "grid"}, {"d", path}}) + labels;
}

Markup draw(Line& line, const Axis& x, const Axis& y) {
  std::sort(line.points.begin(), line.points.end(), [](auto& a, auto& b) { return a.x < b.x; });
  Strings corners;
  Markup dots;
  for (const Point& point : line.points) {
    const std::string across = number(x.place(point.x));
    const std::string down = number(y.place(point.y));
    corners.push_back(join({across, down}, ","));
    dots += element("circle", {{"cx", across}, {"cy", down}, {"r", "3"}},
                    element("title", {}, point.text));
  }
  return element("g", {{"class", colour_class(line.report) + (line.dashed ? " dashed" : "")}},
                 element("polyline", {{"points", join(corners, " ")}}) + dots);
}

}  // namespace

std::string colour_class(std::size_t report) { return fmt::format("report{}", report % colours); }

Markup bar_chart(const std::string& title, const std::vector<BarGroup>& groups,
                 std::optional<double> reference) {
  if (groups.empty()) return {};
  double longest = reference.value_or(0);
  for (const auto& group : groups) {
    for (const Bar& bar : group.bars) longest = std::max({longest, bar.value, bar.high});
  }
  const auto part = [&](const char* kind, double from, double to) {
    const auto percent = [&](double value) {
      return fmt::format("{:.2f}%", 100 * value / longest);
    };
    return element("i",
                   {{"class", kind},
                    {"style", fmt::format("left:{};width:{}", percent(from), percent(to - from))}});
  };
  Markup rows;
  for (const auto& group : groups) {
    Markup bars;
    for (const Bar& bar : group.bars) {
      Markup track = part("bar", 0, bar.value);
      if (bar.high - bar.low > least_whisker * longest) track += part("whisker", bar.low, bar.high);
      if (reference) track += part("reference", *reference, *reference);
      bars += element("div", {{"class", "track " + colour_class(bar.report)}}, track) +
              element("span", {}, bar.text) + element("small", {}, bar.remark);
    }
    rows += element("dt", {}, group.label) + element("dd", {}, bars) + "\n";
  }
  return figure(title, element("dl", {{"class", "bars"}}, rows));
}

Markup line_plot(const std::string& title, const std::string& x_title, const std::string& y_title,
                 std::vector<Line> lines) {
  std::set<double> xs;
  std::set<double> ys;
  for (const Line& line : lines) {
    for (const Point& point : line.points) {
      xs.insert(point.x);
      ys.insert(point.y);
    }
  }
  const Axis x{ticks_for(xs, true), plot_left, plot_right};
  const Axis y{ticks_for(ys, false), plot_bottom, plot_top};
  Markup drawing = grid(x, y) +
                   text_at((plot_left + plot_right) / 2, plot_height - 6, "middle", x_title) +
                   element("g", {{"transform", "rotate(-90)"}},
                           text_at(-(plot_top + plot_bottom) / 2, 13, "middle", y_title));
  for (Line& line : lines) drawing += draw(line, x, y);
  return figure(
      title,
      element("svg",
              {{"viewBox", fmt::format("0 0 {} {}", number(plot_width), number(plot_height))},
               {"role", "img"},
               {"aria-label", title}},
              drawing));
}

}  // namespace kokkosctl

// Bar charts and line plots. A `report` is an index, which the style sheet turns into a colour.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compare/markup.hpp"

namespace kokkosctl {

/// The CSS class that gives a report its colour.
std::string colour_class(std::size_t report);

struct Bar {
  std::size_t report;
  double value;
  double low;  // the ends of its whisker
  double high;
  std::string text;
  std::string remark{};
};

struct BarGroup {
  Markup label;
  std::vector<Bar> bars;
};

/// All bars share one scale, from zero. A line marks the `reference`.
Markup bar_chart(const std::string& title, const std::vector<BarGroup>& groups,
                 std::optional<double> reference = std::nullopt);

struct Point {
  double x;
  double y;
  std::string text;  // shown under the pointer
};

struct Line {
  std::size_t report;
  bool dashed;
  std::vector<Point> points;
};

/// Both axes are logarithmic, so every coordinate must be above zero. There is at least one point.
Markup line_plot(const std::string& title, const std::string& x_title, const std::string& y_title,
                 std::vector<Line> lines);

}  // namespace kokkosctl

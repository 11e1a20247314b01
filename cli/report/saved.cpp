// Reads benchmark reports back. Keys that are not known here are ignored.
#include "report/saved.hpp"
#include <fmt/format.h>

#include "report/document.hpp"
#include "report/layout.hpp"
#include "toolchain/backend.hpp"

namespace kokkosctl {
namespace {

// Far from any measurement, and near enough to 1 that no ratio of two overflows.
constexpr double least_figure = 1e-15;
constexpr double most_figure = 1e15;

// Tables pad every row to their longest name, so one very long name would inflate them all.
constexpr std::size_t longest_name = 100;
constexpr std::size_t longest_label = 40;

double figure_in(const Field& field) { return field.number(least_figure, most_figure); }

std::uint64_t count_or(std::uint64_t fallback, const Field& field) {
  return field.exists() ? field.count() : fallback;
}

std::string name_in(const Field& field) {
  const std::string name = field.text();
  if (name.size() <= longest_name) return printable(name);
  throw field.is_not(fmt::format("a name of at most {} bytes", longest_name));
}

/// Where there are no quartiles, the extremes stand for them.
bench::Summary summary_of(const Field& row) {
  const Field seconds = row["seconds"];
  const auto time_or = [&](double fallback, const char* key) {
    const Field time = seconds[key];
    return time.exists() ? figure_in(time) : fallback;
  };
  bench::Summary summary{.median = figure_in(seconds["median"])};
  summary.min = time_or(summary.median, "min");
  summary.max = time_or(summary.median, "max");
  summary.samples = count_or(0, row["samples"]);
  summary.lower_quartile = time_or(summary.min, "q1");
  summary.upper_quartile = time_or(summary.max, "q3");
  return summary;
}

Result result_of(const Field& row) {
  const Field bandwidth = row["bandwidth_gbs"];
  const Field share = row["share_of_peak"];
  return {
      .suite = name_in(row["suite"]),
      .name = name_in(row["name"]),
      .variant = name_in(row["variant"]),
      .precision = name_in(row["precision"]),
      .size = row["size"].count(),
      .threads = count_or(0, row["concurrency"]),
      .ranks = count_or(1, row["ranks"]),
      .seconds = summary_of(row),
      .bandwidth_gbs = bandwidth.number(0, most_figure) == 0 ? 0 : figure_in(bandwidth),
      .share_of_peak = share.exists() ? std::optional(share.number(0, most_figure)) : std::nullopt,
      .peak_memory_bytes = count_or(0, row["peak_memory_bytes"]),
      .valid = row["valid"].flag()};
}

Strings lines_in(const Field& list) {
  constexpr std::size_t most_lines = 100;
  Strings lines;
  if (!list.exists()) return lines;
  const std::vector<Field> items = list.items();
  for (const Field& item : items) {
    if (lines.size() < most_lines) lines.push_back(item.in_words());
  }
  if (lines.size() < items.size()) {
    lines.push_back(fmt::format("and {} more", items.size() - lines.size()));
  }
  return lines;
}

/// The largest value of `field` among the results; empty if that is below `least`.
std::string largest(std::uint64_t Result::* field, std::uint64_t least, const Results& results) {
  std::uint64_t most = 0;
  for (const Result& result : results) most = std::max(most, result.*field);
  return most < least ? "" : std::to_string(most);
}

Facts facts_of(const Field& report, const Results& results) {
  const Field machine = report["machine"];
  const Field build = report["build"];
  const Field run = report["run"];
  const Field memory = machine["memory_bytes"];
  const auto gpus = machine["gpus"].exists() ? machine["gpus"].items() : std::vector<Field>();
  const auto of_gpu = [&](const char* key) { return gpus.empty() ? "" : gpus[0][key].in_words(); };
  const std::string backend = build["backend"].in_words();
  const auto known = find_backend(backend);
  const bool on_host = known && kind_of(*known) == BackendKind::host;
  return {{"CPU", machine["cpu"]["model"].in_words()},
          {"cores", machine["cpu"]["cores"].in_words()},
          {"memory", memory.exists() ? format_bytes(memory.count()) : ""},
          {"GPU", (gpus.size() > 1 ? fmt::format("{} x ", gpus.size()) : "") + of_gpu("name")},
          {"driver", of_gpu("driver")},
          {"peak GB/s", run["peak_bandwidth_gbs"].in_words()},
          {"host", run["host"].in_words()},
          {"system", run["system"].in_words()},
          {"back end", backend},
          {"architecture", build["arch"].in_words()},
          {"library", build["library"].in_words()},
          {"Kokkos version", build["kokkos_version"].in_words()},
          {"library's sources", build["library_sources"].in_words()},
          {"benchmarks' sources", build["benchmark_sources"].in_words()},
          {"compiler", build["compiler"].in_words()},
          {"GPU compiler", build["gpu_compiler"].in_words()},
          {"build variables", build["environment"].in_words()},
          {"threads", on_host ? largest(&Result::threads, 1, results) : ""},
          {"ranks", largest(&Result::ranks, 2, results)},
          {"effort", run["effort"].in_words()},
          {"environment", run["environment"].in_words()},
          {"kokkosctl", report["kokkosctl"].in_words()}};
}

SavedReport report_of(const Field& document) {
  if (!document["results"].exists()) {
    if (document["kernels"].exists()) throw Malformed("it is a profile");
    if (document["cpu"].exists()) throw Malformed("it only describes a machine");
  }
  const std::vector<Field> rows = document["results"].items();
  require_known_schema(document);
  if (rows.size() > most_results) {
    throw Malformed("it has more than " + counted(most_results, "result"));
  }
  SavedReport report;
  report.label = report.backend = shortened(document["build"]["backend"].in_words(), longest_label);
  for (const Field& row : rows) report.results.push_back(result_of(row));
  relate(report.results);
  report.facts = facts_of(document, report.results);
  report.warnings = lines_in(document["warnings"]);
  report.errors = lines_in(document["errors"]);
  return report;
}

}  // namespace

Result parse_result(const std::string& line) {
  try {
    Result result = result_of(Field::parse(line));
    result.json = line;
    return result;
  } catch (const Malformed& error) {
    throw Error(fmt::format("unreadable result {}: {}", printable(line), error.what()));
  }
}

std::vector<SavedReport> parse_reports(const std::string& text, const fs::path& file) {
  try {
    const Field document = Field::parse(text);
    const auto documents = document.is_list() ? document.items() : std::vector{document};
    if (documents.empty()) throw Malformed("it is an empty list");
    if (documents.size() > most_reports) {
      throw Malformed("it lists more than " + counted(most_reports, "report"));
    }
    std::vector<SavedReport> reports;
    reports.reserve(documents.size());
    for (const Field& each : documents) reports.push_back(report_of(each));
    return reports;
  } catch (const Malformed& error) {
    throw UsageError(
        fmt::format("cannot read {} as a benchmark report: {}", in_quotes(file), error.what()),
        "'kokkosctl bench --output FILE' writes one.");
  }
}

double stream_triad_gbs(const std::vector<SavedReport>& reports, const std::string& backend,
                        std::uint64_t threads) {
  const Result* largest_triad = nullptr;
  for (const SavedReport& report : reports) {
    if (report.backend != lower(backend)) continue;
    for (const Result& result : report.results) {
      const bool fits = result.suite == "stream" && result.title() == "triad double" &&
                        result.variant == "kokkos" && result.valid && result.ranks == 1 &&
                        (threads == 0 || result.threads == threads);
      if (fits && (largest_triad == nullptr || result.size > largest_triad->size)) {
        largest_triad = &result;
      }
    }
  }
  return largest_triad != nullptr ? largest_triad->bandwidth_gbs : 0;
}

}  // namespace kokkosctl

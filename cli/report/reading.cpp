// Reads documents back. Keys that are not known here are ignored.
#include <nlohmann/json.hpp>

#include "report/profile.hpp"
#include "report/saved.hpp"

namespace kokkosctl {
namespace {

using Json = nlohmann::json;

ProfileRows profile_rows(const Json& list) {
  ProfileRows rows;
  for (const Json& row : list) {
    const bool is_copy = row.contains("from");
    const bool is_memory = row.contains("peak_bytes");
    rows.push_back(
        {is_copy ? row.value("from", "") + " -> " + row.value("to", "") : row.value("name", ""),
         row.value(is_memory ? "space" : "kind", ""), row.at(is_memory ? "allocations" : "calls"),
         row.value("seconds", 0.0),
         row.value(is_memory ? "peak_bytes" : "bytes", std::uint64_t{0})});
  }
  return rows;
}

/// Where there are no quartiles, the extremes stand for them.
bench::Summary summary_of(const Json& row) {
  const Json& seconds = row.at("seconds");
  bench::Summary summary{.median = seconds.at("median")};
  summary.min = seconds.value("min", summary.median);
  summary.max = seconds.value("max", summary.median);
  summary.samples = row.value("samples", std::size_t{0});
  summary.lower_quartile = seconds.value("q1", summary.min);
  summary.upper_quartile = seconds.value("q3", summary.max);
  if (std::min({summary.median, summary.lower_quartile, summary.upper_quartile}) <= 0) {
    throw std::invalid_argument("a time is not above zero");
  }
  return summary;
}

Result result_of(const Json& row) {
  const auto text = [&](const char* key) { return printable(row.at(key).get<std::string>()); };
  return {.suite = text("suite"),
          .name = text("name"),
          .variant = text("variant"),
          .precision = text("precision"),
          .size = row.at("size"),
          .threads = row.value("concurrency", std::uint64_t{0}),
          .ranks = row.value("ranks", std::uint64_t{1}),
          .seconds = summary_of(row),
          .bandwidth_gbs = row.at("bandwidth_gbs"),
          .peak_memory_bytes = row.value("peak_memory_bytes", std::uint64_t{0}),
          .valid = row.at("valid")};
}

/// Any value as a person would write it.
std::string in_words(const Json& value) {
  if (value.is_null()) return {};
  if (value.is_primitive())
    return value.is_string() ? printable(value.get<std::string>()) : value.dump();
  Strings parts;
  for (const auto& item : value.items()) {
    parts.push_back((value.is_object() ? printable(item.key()) + "=" : "") +
                    in_words(item.value()));
  }
  return join(parts, " ");
}

Json find(const Json& document, const char* path) {
  const Json::json_pointer pointer(path);
  return document.contains(pointer) ? document[pointer] : Json();
}

Strings lines_at(const Json& document, const char* path) {
  Strings lines;
  for (const Json& line : find(document, path)) lines.push_back(in_words(line));
  return lines;
}

std::vector<std::pair<std::string, std::string>> facts_of(const Json& report) {
  const auto fact = [&](const char* path) { return in_words(find(report, path)); };
  const Json memory = find(report, "/machine/memory_bytes");
  const std::size_t gpus = find(report, "/machine/gpus").size();
  return {{"CPU", fact("/machine/cpu/model")},
          {"cores", fact("/machine/cpu/cores")},
          {"memory", memory.is_number() ? format_bytes(memory) : ""},
          {"GPU", (gpus > 1 ? std::to_string(gpus) + " x " : "") + fact("/machine/gpus/0/name")},
          {"driver", fact("/machine/gpus/0/driver")},
          {"back end", fact("/build/backend")},
          {"architecture", fact("/build/arch")},
          {"library", trim(fact("/build/library") + " " + fact("/build/kokkos_version"))},
          {"compiler", fact("/build/compiler")},
          {"GPU compiler", fact("/build/gpu_compiler")},
          {"environment", fact("/run/environment")},
          {"kokkosctl", fact("/kokkosctl")}};
}

SavedReport report_of(const Json& document) {
  if (!document.contains("results") || !document["results"].is_array()) {
    throw std::invalid_argument("it has no list of results");
  }
  if (const Json schema = find(document, "/schema"); schema != 1) {
    throw std::invalid_argument("its schema is " + schema.dump() + ", and this kokkosctl reads 1");
  }
  SavedReport report{.label = in_words(find(document, "/build/backend")),
                     .facts = facts_of(document),
                     .results = {},
                     .warnings = lines_at(document, "/warnings"),
                     .errors = lines_at(document, "/errors")};
  for (const Json& row : document["results"]) {
    try {
      report.results.push_back(result_of(row));
    } catch (const std::exception& error) {
      throw std::invalid_argument("in result " + std::to_string(report.results.size() + 1) + ", " +
                                  error.what());
    }
  }
  return report;
}

/// Without the library's own numbering: "[json.exception.parse_error.101] ".
std::string reason_of(const std::exception& error) {
  std::string reason = error.what();
  if (const auto start = reason.find("[json.exception."); start != std::string::npos) {
    reason.erase(start, reason.find("] ", start) + 2 - start);
  }
  return printable(reason);
}

}  // namespace

Result parse_result(const std::string& line) {
  try {
    Result result = result_of(Json::parse(line));
    result.json = line;
    return result;
  } catch (const std::exception& error) {
    throw Error("unreadable result " + line + ": " + reason_of(error));
  }
}

std::vector<SavedReport> parse_reports(const std::string& text, const fs::path& file) {
  try {
    const Json document = Json::parse(text);
    if (!document.is_array() || document.empty()) return {report_of(document)};
    std::vector<SavedReport> reports;
    for (const Json& report : document) reports.push_back(report_of(report));
    return reports;
  } catch (const std::exception& error) {
    throw UsageError(in_quotes(file) + " is not a benchmark report: " + reason_of(error),
                     "'kokkosctl bench --output FILE' writes one.");
  }
}

Profile read_profile(const fs::path& file) {
  try {
    const Json document = Json::parse(read_file(file));
    const Json& rank = document.at("rank");
    return {file,
            rank.is_null() ? std::nullopt : std::optional(rank.get<int>()),
            document.at("seconds"),
            profile_rows(document.at("kernels")),
            profile_rows(document.at("regions")),
            profile_rows(document.at("copies")),
            profile_rows(document.at("spaces")),
            profile_rows(document.at("views"))};
  } catch (const Json::exception& error) {
    throw Error(std::string("a process left its profile unfinished: ") + reason_of(error),
                "Check that the disk has room.");
  }
}

}  // namespace kokkosctl

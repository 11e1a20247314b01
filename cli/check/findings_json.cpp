// Writes the two JSON documents of a check.
#include <nlohmann/json.hpp>

#include "check/findings.hpp"
#include "report/document.hpp"

namespace kokkosctl {
namespace {

using CheckJson = nlohmann::ordered_json;

CheckJson text_or_null(const std::string& text) {
  return text.empty() ? CheckJson() : CheckJson(text);
}

CheckJson line_json(const CodePlace& place) {
  if (!place.line) return {{"file", nullptr}, {"line", nullptr}};
  return {{"file", place.line->file.string()}, {"line", place.line->number}};
}

CheckJson findings_json(const std::vector<CheckRecord>& records) {
  CheckJson list = CheckJson::array();
  for (const CheckRecord& record : records) {
    CheckJson places = CheckJson::array();
    for (const CodePlace& place : record.places) {
      places.push_back({{"role", place.role}});
      places.back().update(line_json(place));
      if (place.line) places.back()["source"] = place.line->text;
    }
    list.push_back({{"kind", record["kind"]},
                    {"problem", record["problem"]},
                    {"view", text_or_null(record["view"])},
                    {"index", text_or_null(record["index"])},
                    {"kernel", text_or_null(record["kernel"])},
                    {"places", places},
                    {"fix", record["fix"]}});
  }
  return list;
}

}  // namespace

std::string to_json(const CheckOutcome& findings, const ExitStatus& program) {
  return document_text(
      CheckJson{{"schema", 1},
                {"mistakes", findings_json(findings.mistakes)},
                {"advice", findings_json(findings.advice)},
                {"kernels", findings.kernels.size()},
                {"program", {{"status", program.code}, {"signal", program.signal}}}});
}

std::string to_survey(const CheckOutcome& findings) {
  CheckJson kernels = CheckJson::array();
  for (const CheckRecord& record : findings.kernels) {
    const auto number = [&](const char* key) { return leading_number(record[key]).value_or(0); };
    CheckJson strided;
    if (!record.places.empty()) {
      strided = {{"view", record["view"]}, {"stride_bytes", number("stride_bytes")}};
      strided.update(line_json(record.places.front()));
    }
    kernels.push_back({{"name", record["kernel"]},
                       {"kind", record["pattern"]},
                       {"points", number("points")},
                       {"read_bytes", number("read_bytes")},
                       {"written_bytes", number("written_bytes")},
                       {"shared", number("shared") != 0},
                       {"strided", strided}});
  }
  return document_text(CheckJson{{"schema", 1}, {"kernels", kernels}});
}

}  // namespace kokkosctl

// Tells which records are of one mistake, and lays each out.
#include "check/findings.hpp"

#include <fmt/format.h>

#include "base/terminal.hpp"
#include "report/layout.hpp"

namespace kokkosctl {
namespace {

std::string where_of(const CodePlace& place) { return place.line ? place.line->where() : ""; }

/// Records with the same key call for the same fix. Ranks, time steps and copies of a loop's body
/// that the compiler has made all repeat a mistake.
Strings key_of(const CheckRecord& record) {
  const std::string kind = record["kind"];
  std::string line = record.places.empty() ? "" : where_of(record.places.front());
  if (kind == "race" && record.places.size() > 1 && record.places[1].role == "write") {
    line = std::min(line, where_of(record.places[1]));
  }
  if (kind == "survey") return {kind, record["kernel"], record["pattern"]};
  if (kind == "mpi") return {kind};
  if (kind == "timer") return {kind, line};
  if (kind == "host-pointer") return {kind, record["kernel"]};
  if (kind == "freed" && !record.places.empty())
    return {kind, record["view"], where_of(record.places.back())};
  if (kind == "stale") return {kind, record["view"], record["fix"]};
  if (kind == "uninitialised" || (kind == "wrong-side" && !record["kernel"].empty())) {
    return {kind, record["view"], record["kernel"]};
  }
  if (kind == "wrong-side" && !line.empty()) line.erase(line.rfind(':'));  // once for a file
  return {kind, record["view"], record["kernel"], line};
}

/// Of the records of one mistake, the one that ranks highest is shown.
std::uint64_t rank_of(const CheckRecord& record) {
  if (record["kind"] == "survey") return leading_number(record["points"]).value_or(0);
  const bool has_role = !record.places.empty() && record.places.front().role != "at";
  return (record["view"].empty() ? 0 : 2) + (has_role ? 1 : 0);
}

CheckRecord loop_order_advice(const CheckRecord& survey) {
  return {{{"kind", "loop-order"},
           {"problem", fmt::format("On a GPU, neighbouring threads would use elements that are {} "
                                   "bytes apart, so their accesses would not coalesce.",
                                   survey["stride_bytes"])},
           {"view", survey["view"]},
           {"kernel", survey["kernel"]},
           {"fix", "Let the loop's fastest index be the one that runs along the View's memory."}},
          survey.places};
}

std::string text_of(const CheckRecord& record, Style style) {
  constexpr std::size_t longest = 120;
  std::vector<Strings> rows;
  if (const auto view = record["view"]; !view.empty() || !record["index"].empty()) {
    const std::string index = record["index"].empty() ? "" : " at " + record["index"];
    rows.push_back({"  View", printable("\"" + view + "\"" + index)});
  }
  if (const auto kernel = record["kernel"]; !kernel.empty()) {
    rows.push_back({"  kernel", "\"" + shortened(kernel, longest) + "\""});
  }
  for (const CodePlace& place : record.places) {
    const std::string line =
        place.line ? printable(place.line->where()) + ":  " + shortened(place.line->text, longest)
                   : "in a library";
    rows.push_back({"  " + printable(place.role), line});
  }
  rows.push_back({"  fix", printable(record["fix"])});
  const std::string heading = style == Style::bad ? record["kind"] : "advice";
  return fmt::format("\n{} {}\n{}", styled(printable(heading) + ":", style, stdout),
                     printable(record["problem"]), format_columns(rows, "ll"));
}

}  // namespace

CheckOutcome sort_out(const std::vector<CheckRecord>& records) {
  CheckOutcome findings;
  std::map<Strings, std::size_t> places;
  for (const CheckRecord& record : records) {
    const std::string kind = record["kind"];
    auto& list = kind == "survey"                   ? findings.kernels
                 : kind == "timer" || kind == "mpi" ? findings.advice
                                                    : findings.mistakes;
    const auto [place, is_new] = places.emplace(key_of(record), list.size());
    if (is_new) list.push_back(record);
    if (rank_of(record) > rank_of(list[place->second])) list[place->second] = record;
  }
  for (const CheckRecord& kernel : findings.kernels) {
    if (!kernel.places.empty()) findings.advice.push_back(loop_order_advice(kernel));
  }
  return findings;
}

std::string to_text(const CheckOutcome& findings, bool is_whole) {
  std::string text;
  for (const auto& record : findings.advice) text += text_of(record, Style::warning);
  for (const auto& record : findings.mistakes) text += text_of(record, Style::bad);
  const std::size_t count = findings.mistakes.size();
  return text + "\n" + (count == 0 ? "No mistake" : counted(count, "mistake")) +
         (is_whole ? " found.\n" : " found so far.\n");
}

}  // namespace kokkosctl

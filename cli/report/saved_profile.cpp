// Reads the profiling tool's files back. Keys that are not known here are ignored.
#include <fmt/format.h>
#include <limits>
#include <nlohmann/json.hpp>

#include "report/advice.hpp"
#include "report/document.hpp"
#include "report/profile.hpp"

namespace kokkosctl {
namespace {

constexpr double most_seconds = 1e15;

std::uint64_t at_least_one(const Field& field) {
  if (field.count() == 0) throw field.is_not("1 or more");
  return field.count();
}

ProfileRow timed(const Field& row, std::string name, std::string detail = {}) {
  return {std::move(name), std::move(detail), at_least_one(row["calls"]),
          row["seconds"].number(0, most_seconds)};
}

std::uint64_t count_if_given(const Field& field) { return field.exists() ? field.count() : 0; }

double seconds_if_given(const Field& field) {
  return field.exists() ? field.number(0, most_seconds) : 0;
}

std::string fence_name(const std::string& label) {
  const bool is_default =
      label.starts_with("Kokkos::") && label.find("Unnamed") != std::string::npos;
  return is_default || label.empty() ? std::string(no_label) : label;
}

std::string view_name(const Field& label) {
  return label.text().empty() ? "(unmanaged)" : label.text();
}

std::string step_before(const Field& step) {
  if (!step.exists()) return "at the start";
  const std::string kind = step["kind"].in_words();
  const std::string name = step["name"].text();
  if (kind == "fence" && fence_name(name) == no_label) return "after another fence";
  const std::string words = kind == "copy"         ? "the copy to"
                            : kind == "allocation" ? "the allocation of"
                            : kind == "call"       ? "the call"
                                                   : kind;
  return fmt::format("after {} {}", words, quoted_label(name));
}

ProfileRow kernel(const Field& row) {
  ProfileRow launches = timed(row, row["name"].text(), row["kind"].text());
  launches.points = count_if_given(row["points"]);
  launches.most_points = count_if_given(row["most_points"]);
  launches.back_to_back = count_if_given(row["back_to_back"]);
  return launches;
}

ProfileRow fence(const Field& row) {
  ProfileRow waits = timed(row, fence_name(row["name"].text()));
  waits.after = step_before(row["after"]);
  if (row["after"]["kind"].in_words() == "kernel") waits.after_kernel = row["after"]["name"].text();
  if (waits.name == no_label) waits.detail = waits.after;
  waits.idle = count_if_given(row["idle"]);
  waits.before_wait = count_if_given(row["before_wait"]);
  waits.before_launch = count_if_given(row["before_launch"]);
  return waits;
}

ProfileRow region(const Field& row) { return timed(row, row["name"].text()); }

ProfileRow copy(const Field& row) {
  ProfileRow traffic = timed(row, row["from"].text() + " -> " + row["to"].text());
  traffic.bytes = row["bytes"].count();
  return traffic;
}

ProfileRow view_copy(const Field& row) {
  ProfileRow traffic = copy(row);
  traffic.detail = std::exchange(traffic.name, view_name(row["to_view"]));
  if (row["aliased"].exists() && row["aliased"].flag()) {
    traffic.detail = same_array;
  } else if (row["from_view"].text() == "Scalar") {  // a fill, which moves no array between spaces
    traffic.detail = row["to"].text();
    traffic.name = "a value -> " + traffic.name;
  } else {
    traffic.name = view_name(row["from_view"]) + " -> " + traffic.name;
  }
  traffic.after = step_before(row["after"]);
  traffic.wait_seconds = seconds_if_given(row["wait_seconds"]);
  traffic.compared = count_if_given(row["compared"]);
  traffic.unchanged = count_if_given(row["unchanged"]);
  return traffic;
}

ProfileRow holding(const Field& row) {
  ProfileRow held{row["name"].text(), row["space"].in_words(), row["allocations"].count(),
                  seconds_if_given(row["seconds"]), row["peak_bytes"].count()};
  held.wait_seconds = seconds_if_given(row["wait_seconds"]);
  held.remade = count_if_given(row["remade"]);
  return held;
}

ProfileRow shared_mirror(const Field& row) {
  return {.name = row["name"].text(), .detail = {}, .remade = row["remade"].count()};
}

ProfileRows rows_of(const Field& list, ProfileRow (*read)(const Field&)) {
  ProfileRows rows;
  for (const Field& row : list.items()) rows.push_back(read(row));
  return rows;
}

ProfileRows rows_if_given(const Field& list, ProfileRow (*read)(const Field&)) {
  return list.exists() ? rows_of(list, read) : ProfileRows();
}

Platform platform_of(const Field& document) {
  const Field events = document["timed_by_events"];
  const Field stream = document["stream"];
  return {document["backend"].in_words(),
          document["gpu"].in_words(),
          count_if_given(document["threads"]),
          events.exists() && events.flag(),
          seconds_if_given(document["launch_seconds"]),
          seconds_if_given(document["round_trip_seconds"]),
          {stream.exists() ? stream["gbs"].number(1e-15, 1e15) : 0, stream["source"].in_words()}};
}

nlohmann::ordered_json survey_row(const SurveyedKernel& kernel) {
  nlohmann::ordered_json row{{"name", kernel.name},
                             {"kind", kernel.kind},
                             {"points", kernel.points},
                             {"read_bytes", kernel.read_bytes},
                             {"written_bytes", kernel.written_bytes},
                             {"strided", nullptr}};
  if (kernel.shared) row["shared"] = *kernel.shared;
  if (const auto& access = kernel.strided) {
    row["strided"] = {{"view", access->view}, {"stride_bytes", access->stride_bytes}};
    if (!access->file.empty()) row["strided"]["file"] = access->file;
    if (access->line > 0) row["strided"]["line"] = access->line;
  }
  return row;
}

}  // namespace

Profile parse_profile(const std::string& text, const fs::path& file) {
  try {
    const Field document = Field::parse(text);
    if (document["traceEvents"].exists()) throw Malformed("it is a trace, which Perfetto opens");
    if (document["results"].exists()) throw Malformed("it is a benchmark report");
    require_known_schema(document);
    std::optional<int> rank;
    if (document["rank"].exists()) {
      rank = static_cast<int>(document["rank"].number(0, std::numeric_limits<int>::max()));
    }
    return {file,
            rank,
            document["seconds"].number(0, most_seconds),
            rows_of(document["kernels"], kernel),
            rows_of(document["regions"], region),
            rows_of(document["copies"], copy),
            rows_of(document["spaces"], holding),
            rows_of(document["views"], holding),
            document["run"].in_words(),
            count_if_given(document["ranks"]),
            rows_if_given(document["fences"], fence),
            rows_if_given(document["view_copies"], view_copy),
            rows_if_given(document["shared_mirrors"], shared_mirror),
            document["fences"].exists(),
            platform_of(document),
            document["survey"].exists() ? survey_in(document["survey"]) : Survey()};
  } catch (const Malformed& error) {
    throw UsageError(fmt::format("cannot read {} as a profile: {}", in_quotes(file), error.what()),
                     "'kokkosctl profile --output FILE -- COMMAND' writes one.");
  }
}

bool looks_like_profile(const std::string& text) try {
  const Field document = Field::parse(text);
  return document["kernels"].exists() && !document["results"].exists();
} catch (const Malformed&) {
  return false;
}

std::string with_findings(const std::string& text, const Profile& profile) {
  auto document = nlohmann::ordered_json::parse(text);
  for (const ProfileRow& launches : profile.kernels) {
    if (const auto* surveyed = find_surveyed(profile.survey, launches.name, launches.detail)) {
      document["survey"].push_back(survey_row(*surveyed));
    }
  }
  if (const StreamBandwidth& stream = profile.platform.stream; stream.gbs > 0) {
    document["stream"] = {{"gbs", stream.gbs}, {"source", stream.source}};
  }
  document["advice"] = nlohmann::ordered_json::array();
  for (const Advice& advice : advise(ProfiledRun({profile}))) {
    document["advice"].push_back({{"kind", advice.kind},
                                  {"name", advice.name},
                                  {"seconds", advice.seconds},
                                  {"finding", advice.finding},
                                  {"fix", advice.fix}});
  }
  return document_text(document);
}

}  // namespace kokkosctl

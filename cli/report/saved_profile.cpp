// Reads the profiling tool's files back. Keys that are not known here are ignored.
#include <fmt/format.h>
#include <limits>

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

ProfileRow kernel(const Field& row) { return timed(row, row["name"].text(), row["kind"].text()); }
ProfileRow region(const Field& row) { return timed(row, row["name"].text()); }

ProfileRow copy(const Field& row) {
  ProfileRow traffic = timed(row, row["from"].text() + " -> " + row["to"].text());
  traffic.bytes = row["bytes"].count();
  return traffic;
}

ProfileRow holding(const Field& row) {
  return {row["name"].text(), row["space"].in_words(), row["allocations"].count(), 0,
          row["peak_bytes"].count()};
}

ProfileRows rows_of(const Field& list, ProfileRow (*read)(const Field&)) {
  ProfileRows rows;
  for (const Field& row : list.items()) rows.push_back(read(row));
  return rows;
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
            document["ranks"].exists() ? document["ranks"].count() : 0};
  } catch (const Malformed& error) {
    throw UsageError(fmt::format("cannot read {} as a profile: {}", in_quotes(file), error.what()),
                     "'kokkosctl profile --output FILE -- COMMAND' writes one.");
  }
}

}  // namespace kokkosctl

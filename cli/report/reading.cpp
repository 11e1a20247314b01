// Reads documents back. Keys that are not known here are ignored.
#include <nlohmann/json.hpp>

#include "report/profile.hpp"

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

}  // namespace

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
    throw Error(std::string("a process left its profile unfinished: ") + error.what(),
                "Check that the disk has room.");
  }
}

}  // namespace kokkosctl

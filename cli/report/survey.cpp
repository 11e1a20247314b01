// Reads a survey of kernels. Keys that are not known here are ignored.
#include "report/survey.hpp"

#include <fmt/format.h>

#include "report/document.hpp"

namespace kokkosctl {
namespace {

std::optional<StridedAccess> strided_access(const Field& access) {
  if (!access.exists()) return std::nullopt;
  return StridedAccess{access["view"].text(), access["stride_bytes"].count(),
                       access["file"].in_words(),
                       access["line"].exists() ? access["line"].count() : 0};
}

}  // namespace

Survey survey_in(const Field& list) {
  Survey survey;
  for (const Field& row : list.items()) {
    const Field shared = row["shared"];
    const SurveyedKernel kernel{row["name"].text(),
                                row["kind"].text(),
                                row["points"].count(),
                                row["read_bytes"].count(),
                                row["written_bytes"].count(),
                                strided_access(row["strided"]),
                                shared.exists() ? std::optional(shared.flag()) : std::nullopt};
    survey.emplace(std::pair(kernel.name, kernel.kind), kernel);
  }
  return survey;
}

Survey parse_survey(const std::string& text, const fs::path& file) {
  try {
    const Field document = Field::parse(text);
    require_known_schema(document);
    return survey_in(document["kernels"]);
  } catch (const Malformed& error) {
    throw UsageError(
        fmt::format("cannot read {} as a survey of kernels: {}", in_quotes(file), error.what()));
  }
}

const SurveyedKernel* find_surveyed(const Survey& survey, const std::string& name,
                                    const std::string& kind) {
  const auto found = survey.find({name, kind});
  return found != survey.end() ? &found->second : nullptr;
}

}  // namespace kokkosctl

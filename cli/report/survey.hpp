// What `kokkosctl check` has counted of each kernel, and the bandwidth that it is set against.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "base/files.hpp"

namespace kokkosctl {

class Field;

/// An access by which neighbouring threads of a GPU would be far apart in memory.
struct StridedAccess {
  std::string view;
  std::uint64_t stride_bytes;
  std::string file;    // empty if unknown
  std::uint64_t line;  // 0 likewise
};

/// One launch, which was the kernel's largest.
struct SurveyedKernel {
  std::string name;
  std::string kind;
  std::uint64_t points;
  std::uint64_t read_bytes;
  std::uint64_t written_bytes;
  std::optional<StridedAccess> strided;
  std::optional<bool> shared;  // whether it uses memory that the host could reach on a GPU too
};

/// By name and kind.
using Survey = std::map<std::pair<std::string, std::string>, SurveyedKernel>;

struct StreamBandwidth {
  double gbs = 0;
  std::string source;  // "a triad measured after the run"
};

/// Throws UsageError, naming `file` and the place in it, unless `text` is a survey.
Survey parse_survey(const std::string& text, const fs::path& file);

/// From a list of kernels. Throws Malformed.
Survey survey_in(const Field& list);

/// Null if it was not surveyed.
const SurveyedKernel* find_surveyed(const Survey& survey, const std::string& name,
                                    const std::string& kind);

}  // namespace kokkosctl

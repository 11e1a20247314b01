// The outcome of a check: each mistake once, the advice, and the survey of the kernels.
#pragma once

#include "base/process.hpp"
#include "check/records.hpp"

namespace kokkosctl {

struct CheckOutcome {
  std::vector<CheckRecord> mistakes;
  std::vector<CheckRecord> advice;
  std::vector<CheckRecord> kernels;  // the largest launch of each
};

/// The records must have their source lines.
CheckOutcome sort_out(const std::vector<CheckRecord>& records);

/// `is_whole` says that the program ran to its end.
std::string to_text(const CheckOutcome& findings, bool is_whole);

/// Follows share/schemas/check.json. `program` is how the program, or CTest, ended.
std::string to_json(const CheckOutcome& findings, const ExitStatus& program);

/// What `profile` reads from kernels.json.
std::string to_survey(const CheckOutcome& findings);

}  // namespace kokkosctl

// The profiles of one run's ranks, added up.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/profile.hpp"

namespace kokkosctl {

/// A row's sums over the processes.
struct Total : ProfileRow {
  double most_seconds = 0;  // in one process
  std::uint64_t most_bytes = 0;
};

/// The longest first; where there are no times, the largest.
using Totals = std::vector<Total>;

struct Throughput {
  double gbs;
  bool is_estimate;  // its launches were not all of the size that was surveyed
};

struct ProfiledRun {
  /// There is at least one.
  explicit ProfiledRun(const std::vector<Profile>& profiles);

  std::size_t processes;
  std::uint64_t ranks;  // of the whole job; 0 if unknown
  bool has_evidence;
  Platform platform;  // with the mean of the processes' measurements
  Survey survey;
  double seconds = 0;
  Totals kernels, regions, fences, copies, view_copies, spaces, views, shared_mirrors;
  Totals fence_places, copy_places;  // as `fences` and `view_copies`, apart by the step before

  /// Of one process. Nothing unless the kernel was surveyed and its launches' sizes are known.
  std::optional<Throughput> throughput(const Total& kernel) const;

  /// Whether launches took so long that threads must have been waiting for a processor.
  bool is_oversubscribed() const { return platform.launch_seconds > 200e-6; }

  /// "45%", of the run's time.
  std::string share_of(double part) const;
};

double seconds_in(const Totals& totals);

/// A program's label, cut to a length that suits a table. A kernel with none has its C++ type.
std::string shown_label(const std::string& label);
std::string quoted_label(const std::string& label);

}  // namespace kokkosctl

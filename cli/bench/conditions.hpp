// What makes a benchmark's figures less than the machine can give, as warnings for its report.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "bench/plan.hpp"
#include "report/result.hpp"

namespace kokkosctl {

/// The processor time used so far, in seconds.
struct Usage {
  std::chrono::steady_clock::time_point when;
  double by_all = 0;  // on the processors that this process may use, with what a hypervisor took
  double by_us = 0;   // by this process, and the children that it has waited for
};

/// `root` is the folder that holds proc/. Tests give their own.
Usage read_usage(const fs::path& root = "/");

/// A warning if other programs used enough processor time meanwhile to slow `threads` threads.
std::optional<std::string> busy_warning(const Usage& before, const Usage& after, unsigned threads);

/// Watches the machine for a moment.
std::optional<std::string> busy_warning_now();

/// Warnings for threads that are not pinned, or that outnumber the processors.
Strings placement_warnings(const Plan& plan, Backend backend);

/// A warning if many results have widely spread samples, as on a shared GPU.
std::optional<std::string> noise_warning(const Results& results);

}  // namespace kokkosctl

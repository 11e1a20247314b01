// ErrorReporter: keeps the first reports that kernels add, up to a capacity, and counts them all.
#pragma once

#include <kokkos/base/atomics.hpp>
#include <kokkos/base/min_max.hpp>
#include <kokkos/copy/resize.hpp>
#include <kokkos/view/subview.hpp>

#include <climits>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace Kokkos::Experimental {

// Collects reports from kernels, which can neither throw nor allocate, for the host to read later.
template <class Report, class Space = typename DefaultExecutionSpace::device_type>
class ErrorReporter {
  using Ids = View<int*, Space>;
  using Reports = View<Report*, Space>;

 public:
  using report_type = Report;
  using device_type = Space;
  using execution_space = typename Space::execution_space;

  ErrorReporter(int size) : ErrorReporter("ErrorReporter", size) {}
  ErrorReporter(const std::string& label, int size)
      : attempts_(label + " attempts"), ids_(label + " ids", size), reports_(label, size) {}

  // Returns whether there was room.
  KOKKOS_FUNCTION bool add_report(int reporter_id, Report report) const {
    const std::size_t place = Kokkos::atomic_fetch_inc(&attempts_());
    if (place >= ids_.extent(0)) return false;
    ids_(place) = reporter_id;
    reports_(place) = report;
    return true;
  }

  // On the host. All but capacity() wait for the kernels that may be reporting.

  int capacity() const { return ids_.extent_int(0); }
  int num_reports() const { return Kokkos::min(num_report_attempts(), capacity()); }
  bool full() const { return num_report_attempts() >= capacity(); }

  int num_report_attempts() const {
    std::size_t attempts = 0;
    Kokkos::deep_copy(attempts, attempts_);
    return static_cast<int>(Kokkos::min(attempts, std::size_t{INT_MAX}));
  }

  // The reporter ids and the reports that were kept.
  std::pair<std::vector<int>, std::vector<Report>> get_reports() const {
    typename Ids::host_mirror_type ids;
    typename Reports::host_mirror_type reports;
    getReports(ids, reports);
    return {{ids.data(), ids.data() + ids.size()},
            {reports.data(), reports.data() + reports.size()}};
  }

  // Forgets all reports.
  void clear() const { Kokkos::deep_copy(attempts_, 0); }

  // Keeps the reports that fit. Growing forgets the attempts that found no room.
  void resize(std::size_t size) {
    ErrorReporter resized = *this;  // so that a failed allocation changes nothing
    Kokkos::resize(resized.ids_, size);
    Kokkos::resize(resized.reports_, size);
    if (size > ids_.extent(0)) Kokkos::deep_copy(attempts_, num_reports());
    *this = resized;
  }

  // The spellings of Kokkos 4.

  int getCapacity() const { return capacity(); }
  int getNumReports() const { return num_reports(); }
  int getNumReportAttempts() const { return num_report_attempts(); }

  void getReports(std::vector<int>& ids, std::vector<Report>& reports) const {
    auto both = get_reports();
    ids = std::move(both.first);
    reports = std::move(both.second);
  }
  void getReports(typename Ids::host_mirror_type& ids,
                  typename Reports::host_mirror_type& reports) const {
    const pair<int, int> kept(0, num_reports());
    ids = typename Ids::host_mirror_type(ids_.label(), kept.second);
    reports = typename Reports::host_mirror_type(reports_.label(), kept.second);
    Kokkos::deep_copy(ids, Kokkos::subview(ids_, kept));
    Kokkos::deep_copy(reports, Kokkos::subview(reports_, kept));
  }

 private:
  View<std::size_t, Space> attempts_;  // wide, so that it never wraps back into the arrays
  Ids ids_;
  Reports reports_;
};

}  // namespace Kokkos::Experimental

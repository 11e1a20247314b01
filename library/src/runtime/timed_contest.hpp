// A contest among launches on a GPU's stream, which events time.
#pragma once

#include "runtime/contest.hpp"
#include "runtime/driver.hpp"

#include <list>
#include <vector>

namespace Kokkos::detail {

class TimedContest {
 public:
  explicit TimedContest(const std::vector<int>& entrants) : contest_(entrants) {}

  // Calls `launch(entrant)` for the entrant whose turn it is. It never waits for the GPU.
  template <class Launch>
  void run(vendor::Stream stream, double work, const Launch& launch) {
    const Contest::Turn turn = next(stream);
    if (!turn.timed) return launch(turn.entrant);
    const Timing& timing = under_way_.emplace_back(work);
    driver::record_event(timing.start, stream);
    try {
      launch(turn.entrant);
    } catch (...) {
      give_up();
      throw;
    }
    driver::record_event(timing.end, stream);
  }

  bool is_decided() const { return contest_.is_decided(); }

 private:
  struct Timing {
    explicit Timing(double amount);
    ~Timing();
    Timing(const Timing&) = delete;
    Timing& operator=(const Timing&) = delete;

    vendor::Event start, end;
    double work;
  };

  Contest::Turn next(vendor::Stream stream);
  void give_up();

  Contest contest_;
  std::list<Timing> under_way_;
};

}  // namespace Kokkos::detail

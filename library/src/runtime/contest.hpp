// Finds the fastest of several ways to launch a kernel, from timings of the program's own launches.
// The timings may arrive many launches late, as nothing waits for them.
#pragma once

#include <cstddef>
#include <vector>

namespace Kokkos::detail {

// The first entrant is the default. It is timed alone at first, and a kernel that proves short is
// left at that. Then come rounds, in each of which all entrants run once. A challenger goes on only
// if it has beaten the default in every round, since a kernel's work may vary between launches.
class Contest {
 public:
  struct Turn {
    int entrant;
    bool timed;  // the caller then owes a call of record(), in the order of the turns
  };

  // The entrants are any numbers that mean something to the caller. There is at least one.
  explicit Contest(const std::vector<int>& entrants);

  // Who runs next: an entrant that is due to be timed, or else the leader.
  Turn next();
  int leader() const { return entrants_[leader_].number; }

  // Times are compared for equal `work`, such as the points of a loop.
  void record(double microseconds, double work);

  bool is_decided() const { return entrants_.size() == 1; }

 private:
  struct Entrant {
    int number;
    double latest = 0, total = 0;
  };

  void end_round();

  std::vector<Entrant> entrants_;
  std::size_t leader_ = 0;
  std::size_t round_ = 0;  // 0 times the default alone
  std::size_t started_ = 0, finished_ = 0;
  bool has_run_ = false;
};

}  // namespace Kokkos::detail

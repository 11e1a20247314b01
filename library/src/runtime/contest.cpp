// The rules of a contest.
#include "runtime/contest.hpp"

#include <algorithm>
#include <array>

namespace Kokkos::detail {
namespace {

// Timing a launch costs a few microseconds, and blurs its time by about as much.
constexpr double least_microseconds = 20;

// A challenger may take at most this much of the default's time.
constexpr double winning_margin = 0.99;

// How many challengers go on after each round.
constexpr std::array<std::size_t, 3> places{3, 2, 1};

}  // namespace

Contest::Contest(const std::vector<int>& entrants) {
  for (const int number : entrants) entrants_.push_back({number});
}

// The first launch finds the caches cold, and may be the only one.
Contest::Turn Contest::next() {
  const std::size_t due = is_decided() || !has_run_ ? 0 : round_ == 0 ? 1 : entrants_.size();
  has_run_ = true;
  if (started_ < due) return {entrants_[started_++].number, true};
  return {leader(), false};
}

void Contest::record(double microseconds, double work) {
  if (round_ > 0) {
    Entrant& entrant = entrants_[finished_++];
    entrant.latest = microseconds / work;
    entrant.total += entrant.latest;
    if (finished_ < entrants_.size()) return;
    end_round();
  } else if (microseconds < least_microseconds) {
    entrants_.resize(1);
  }
  ++round_;
  started_ = finished_ = 0;
}

void Contest::end_round() {
  const double to_beat = winning_margin * entrants_[0].latest;
  const auto challengers = entrants_.begin() + 1;
  const auto lost = [&](const Entrant& entrant) { return entrant.latest > to_beat; };
  const auto last = std::remove_if(challengers, entrants_.end(), lost);
  std::ranges::sort(challengers, last, {}, &Entrant::total);
  entrants_.resize(1 + std::min<std::size_t>(last - challengers, places.at(round_ - 1)));
  if (round_ == places.size()) entrants_.erase(entrants_.begin(), entrants_.end() - 1);
  leader_ = is_decided() ? 0 : 1;
}

}  // namespace Kokkos::detail

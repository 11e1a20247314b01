// The rules by which a GPU launch's shape is chosen, played with made-up times.
#include "runtime/contest.hpp"

#include "support/catch.hpp"

#include <deque>
#include <functional>
#include <map>

namespace {

using Kokkos::detail::Contest;

struct Outcome {
  int winner;
  std::map<int, int> runs;  // of each entrant
  int timed = 0;
};

// 200 launches, whose times arrive `delay` launches late.
Outcome play(const std::function<double(int entrant, int launch)>& microseconds,
             std::size_t delay = 0) {
  Contest contest({10, 11, 12, 13, 14, 15});
  Outcome outcome{};
  std::deque<double> queue;  // 0 for a launch that is not timed
  for (int launch = 0; launch < 200; ++launch) {
    for (; queue.size() > delay; queue.pop_front())
      if (queue.front() > 0) contest.record(queue.front(), 1);
    const Contest::Turn turn = contest.next();
    ++outcome.runs[turn.entrant];
    outcome.timed += turn.timed ? 1 : 0;
    queue.push_back(turn.timed ? microseconds(turn.entrant, launch) : 0);
  }
  REQUIRE(contest.is_decided());
  outcome.winner = contest.leader();
  return outcome;
}

}  // namespace

TEST_CASE("the fastest entrant wins, however late its times arrive") {
  const int fastest = GENERATE(10, 11, 15);
  const Outcome outcome =
      play([&](int entrant, int) { return entrant == fastest ? 80 : 110 - entrant; },
           GENERATE(0U, 1U, 30U));
  CHECK(outcome.winner == fastest);
  CHECK(outcome.timed <= 14);
}

TEST_CASE("an entrant that is slower than the default runs once") {
  const Outcome outcome = play([](int entrant, int) { return entrant == 12 ? 900 : 100; }, 30);
  CHECK(outcome.runs.at(12) == 1);
  CHECK(outcome.winner == 10);
}

TEST_CASE("a short kernel is timed once, and no challenger runs") {
  const Outcome outcome = play([](int, int) { return 4; });
  CHECK(outcome.timed == 1);
  CHECK(outcome.runs == std::map<int, int>{{10, 200}});
}

TEST_CASE("one lucky launch wins nothing") {
  const int lucky = GENERATE(range(0, 12));
  const auto time = [&](int entrant, int launch) {
    return launch == lucky ? 50 : entrant == 10 ? 100 : 120;
  };
  CHECK(play(time).winner == 10);
}

TEST_CASE("times are compared for equal work") {
  Contest contest({0, 1});
  while (!contest.is_decided()) {
    const Contest::Turn turn = contest.next();
    if (turn.timed) contest.record(turn.entrant == 0 ? 100 : 150, turn.entrant == 0 ? 1 : 2);
  }
  CHECK(contest.leader() == 1);
}

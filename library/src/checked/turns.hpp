// The threads of a team on Checked. They take turns on the one host thread, each running as far as
// the next barrier.
#pragma once

#include "checked/device.hpp"
#include "checked/fiber.hpp"
#include "checked/shuffle.hpp"

#include <array>
#include <deque>
#include <functional>
#include <string>
#include <utility>

namespace Kokkos::detail::checked {

// A thread needs a fiber of its own only once it waits. One that ends leaves its fiber to the next,
// so that a kernel with no barrier needs just one.
class Turns {
 public:
  // `thread(rank)` runs one thread of the current team.
  Turns(int size, std::function<void(int rank)> thread)
      : size_(size), order_(size), thread_(std::move(thread)) {}

  void run_team(int league_rank);

  static void wait(observer::Meeting meeting);

 private:
  using Counts = std::array<int, 2>;  // by Meeting

  static void serve(void* context);
  void look_for_parting(int league_rank);
  void stop_if_parted() const;

  const int size_;
  const Shuffle order_;
  const std::function<void(int)> thread_;
  std::deque<Fiber> fibers_;
  int started_ = 0;
  bool backwards_ = false;
  Counts waiting_{};
  std::string parted_;  // how, if the threads have
};

}  // namespace Kokkos::detail::checked

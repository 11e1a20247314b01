// A wavefront runs as far as it can before the next one starts, and every other block runs them
// backwards, so a missing barrier gives a wrong result.
#include "wavefronts.hpp"

#include <kokkos/gpu/block.hpp>

#include <algorithm>
#include <cstring>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "checked/fiber.hpp"
#include "support/catch.hpp"

namespace Kokkos::detail::vendor {
thread_local SharedBytes<64, 64> kokkosctl_dynamic_memory[wavefronts::shared_bytes / 64];
}

namespace wavefronts {
namespace {

using Kokkos::detail::checked::Fiber;

enum class State { ready, at_shuffle, at_ballot, at_barrier, finished };

struct Lane {
  State state = State::ready;
  Mask together = 0;
  unsigned given = 0;
  int source = 0;
  Mask answer = 0;
};

Lane* running = nullptr;

Mask wait(State state, Mask together, unsigned given, int source) {
  Lane& me = *running;
  me = {state, together, given, source};
  Fiber::pause();
  return me.answer;
}

bool has(Mask mask, int lane) { return lane >= 0 && lane < 64 && (mask >> lane & 1) != 0; }

// Answers the call that lane `first` waits in, if all of its mask have come to it.
bool answer(std::span<Lane> wave, int first) {
  const Lane call = wave[first];
  if (call.state != State::at_shuffle && call.state != State::at_ballot) return false;
  if (!has(call.together, first) || std::cmp_greater(std::bit_width(call.together), wave.size()))
    FAIL("lane " << first << " of " << wave.size() << " gave the mask " << std::hex
                 << call.together);

  Mask votes = ~call.together;  // other lanes may be at the same instruction, and vote as they like
  for (int n = 0; n < std::ssize(wave); ++n) {
    if (!has(call.together, n)) continue;
    if (wave[n].state != call.state || wave[n].together != call.together) return false;
    votes |= Mask{wave[n].given & 1} << n;
  }
  for (int n = 0; n < std::ssize(wave); ++n) {
    if (!has(call.together, n)) continue;
    const bool shuffles = call.state == State::at_shuffle;
    if (shuffles && !has(call.together, wave[n].source))
      FAIL("lane " << n << " read lane " << wave[n].source << ", which is not in its mask");
    wave[n].answer = shuffles ? wave[wave[n].source].given : votes;
    wave[n].state = State::ready;
  }
  return true;
}

class Block {
 public:
  Block(int threads, const std::function<void()>& kernel) : kernel_(kernel), lanes_(threads) {
    for (int n = 0; n < threads; ++n) fibers_.emplace_back(&serve, this);
  }

  void run(bool backwards) {
    std::ranges::fill(lanes_, Lane());
    const int waves = (threads() - 1) / warpSize + 1;
    while (!all_are(State::finished)) {
      bool moved = false;
      for (int turn = 0; turn < waves; ++turn)
        moved = advance(backwards ? waves - 1 - turn : turn, backwards) || moved;
      if (all_are(State::at_barrier)) {
        const bool any =
            std::ranges::any_of(lanes_, [](const Lane& lane) { return lane.given != 0; });
        std::ranges::fill(lanes_, Lane{.answer = any ? 1U : 0U});
      } else if (!moved) {
        FAIL("the threads of block " << blockIdx.x << " wait for each other at different calls");
      }
    }
  }

 private:
  static void serve(void* block) {
    for (;; wait(State::finished, 0, 0, 0)) static_cast<Block*>(block)->kernel_();
  }

  int threads() const { return static_cast<int>(lanes_.size()); }
  bool all_are(State state) const {
    return std::ranges::all_of(lanes_, [&](const Lane& lane) { return lane.state == state; });
  }

  // The limit lets the others run while this wavefront polls memory.
  bool advance(int number, bool backwards) {
    constexpr int most_steps = 200;
    const int first = number * warpSize;
    const int count = std::min(warpSize, threads() - first);
    const std::span wave = std::span(lanes_).subspan(first, count);
    for (int step = 0; step < most_steps; ++step) {
      bool moved = false;
      for (int turn = 0; turn < count; ++turn) {
        const auto rank = static_cast<unsigned>(first + (backwards ? count - 1 - turn : turn));
        if (lanes_[rank].state != State::ready) continue;
        running = &lanes_[rank];
        threadIdx = {rank % blockDim.x, rank / blockDim.x, 0};
        fibers_[rank].resume();
        moved = true;
      }
      for (int lane = 0; lane < count; ++lane) moved = answer(wave, lane) || moved;
      if (!moved) return step > 0;
    }
    return true;
  }

  const std::function<void()>& kernel_;
  std::vector<Lane> lanes_;
  std::deque<Fiber> fibers_;
};

}  // namespace

unsigned shuffle(Mask together, unsigned word, int from_lane) {
  return static_cast<unsigned>(wait(State::at_shuffle, together, word, from_lane));
}

Mask ballot(Mask together, bool vote) { return wait(State::at_ballot, together, vote ? 1 : 0, 0); }

bool barrier(bool vote) { return wait(State::at_barrier, 0, vote ? 1 : 0, 0) != 0; }

// The blocks start in the reverse of their order.
void run(Grid grid, const std::function<void()>& kernel) {
  gridDim = {static_cast<unsigned>(grid.blocks)};
  blockDim = {static_cast<unsigned>(grid.width), static_cast<unsigned>(grid.height)};
  Block block(grid.width * grid.height, kernel);
  for (unsigned number = gridDim.x; number-- > 0;) {
    blockIdx = {number, 0, 0};
    std::memset(Kokkos::detail::vendor::dynamic_shared_memory(), 0x5a, shared_bytes);
    block.run(number % 2 == 1);
  }
}

}  // namespace wavefronts

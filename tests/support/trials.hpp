// Seeded random trials. KOKKOSCTL_TEST_SCALE multiplies their number, and KOKKOSCTL_TEST_SEED moves
// the first seed. A failure prints its own seed, with which it comes first in the next run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <random>
#include <string>

#include "support/kokkos.hpp"

namespace support {

// The standard's distributions differ between libraries, so a seed would not travel.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  // Both ends are included.
  int between(int least, int most) {
    return least + static_cast<int>(engine_() % static_cast<unsigned>(most - least + 1));
  }
  bool one_in(int chances) { return between(1, chances) == 1; }

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[engine_() % choices.size()];
  }

  // Up to `most`, and often where faults hide: none, one, or next to a power of two.
  int size(int most) {
    if (one_in(16)) return 0;
    if (one_in(8)) return Kokkos::min(most, 1);
    const int power = 1 << between(0, static_cast<int>(Kokkos::bit_width(most + 0U)));
    return Kokkos::min(most, one_in(3) ? power + between(-1, 1) : between(power / 2, power));
  }

 private:
  std::mt19937_64 engine_;
};

inline std::uint64_t setting(const char* variable, std::uint64_t otherwise) {
  const char* const text = std::getenv(variable);
  return text && *text != '\0' ? std::stoull(text) : otherwise;
}

// Calls trial(dice) `count` times, each with a seed of its own.
template <class Trial>
void for_each_trial(std::size_t count, const Trial& trial) {
  const std::uint64_t first = setting("KOKKOSCTL_TEST_SEED", 0);
  const std::uint64_t end = first + count * setting("KOKKOSCTL_TEST_SCALE", 1);
  for (std::uint64_t seed = first; seed != end; ++seed) {
    INFO("KOKKOSCTL_TEST_SEED=" << seed);
    Dice dice(seed);
    trial(dice);
  }
}

// The default instance or a new one. On a parallel host that has up to 7 threads on any machine.
template <class Space>
Space any_instance(Dice& dice) {
  using Kokkos::detail::Backend;
  if (!dice.one_in(4)) return Space();
  if constexpr (Space::backend.threaded)
    return Space(Kokkos::detail::make_host_instance(Space::backend, dice.between(1, 7)));
  else
    return Kokkos::Experimental::partition_space(Space(), 1)[0];
}

}  // namespace support

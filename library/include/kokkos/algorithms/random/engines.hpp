// The sources of random bits. Each is made from a seed and the number of a stream, in a few
// operations and with no table, so that a work item can start a stream of its own.
#pragma once

#include <kokkos/base/array.hpp>

#include <cstdint>

namespace Kokkos::detail {

// Output number `n` of SplitMix64 (Steele, Lea and Flood, 2014). No two n give the same.
KOKKOS_FORCEINLINE_FUNCTION constexpr std::uint64_t split_mix(std::uint64_t seed, std::uint64_t n) {
  std::uint64_t x = seed + (n + 1) * 0x9e3779b97f4a7c15U;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
  x = (x ^ x >> 27) * 0x94d049bb133111ebU;
  return x ^ x >> 31;
}

// Mixing a seed keeps related seeds apart. A pool does that once for all its streams.
struct Seed {
  KOKKOS_FORCEINLINE_FUNCTION constexpr explicit Seed(std::uint64_t seed = 0)
      : given(seed), mixed(split_mix(seed, 0)) {}

  // A word that differs for each stream.
  KOKKOS_FORCEINLINE_FUNCTION constexpr std::uint64_t word_for(std::uint64_t stream) const {
    return split_mix(mixed, stream);
  }

  std::uint64_t given, mixed;
};

KOKKOS_FORCEINLINE_FUNCTION constexpr std::uint32_t low_half(std::uint64_t word) {
  return static_cast<std::uint32_t>(word);
}
KOKKOS_FORCEINLINE_FUNCTION constexpr std::uint32_t high_half(std::uint64_t word) {
  return low_half(word >> 32);
}
KOKKOS_FORCEINLINE_FUNCTION constexpr std::uint64_t joined_halves(std::uint32_t high,
                                                                  std::uint32_t low) {
  return std::uint64_t{high} << 32 | low;
}

// For streams of a draw or two, from a seed that is mixed already. The first words of successive
// streams are SplitMix64's output, and each further word is the one before, mixed again.
class ShortStream {
 public:
  KOKKOS_FUNCTION ShortStream(Seed seed, std::uint64_t stream)
      : word_(split_mix(seed.given, stream)) {}

  KOKKOS_FUNCTION std::uint64_t next64() {
    const std::uint64_t result = word_;
    word_ = split_mix(word_, 0);
    return result;
  }
  KOKKOS_FUNCTION std::uint32_t next32() { return high_half(next64()); }

 private:
  std::uint64_t word_;
};

// xorshift64* (Vigna, 2014). Its high bits are the better ones, and a state of 0 would never
// change.
class XorShift64 {
 public:
  XorShift64() = default;
  KOKKOS_FUNCTION XorShift64(Seed seed, std::uint64_t stream) : state_(seed.word_for(stream)) {
    if (state_ == 0) state_ = 1;
  }

  KOKKOS_FUNCTION std::uint64_t next64() {
    state_ ^= state_ >> 12;
    state_ ^= state_ << 25;
    state_ ^= state_ >> 27;
    return state_ * 2685821657736338717U;
  }
  KOKKOS_FUNCTION std::uint32_t next32() { return high_half(next64()); }

 private:
  std::uint64_t state_;
};

// xorshift1024* (Vigna, 2014).
class XorShift1024 {
 public:
  XorShift1024() = default;
  KOKKOS_FUNCTION XorShift1024(Seed seed, std::uint64_t stream) : at_(0) {
    const std::uint64_t first = seed.word_for(stream);
    for (unsigned i = 0; i < words; ++i) state_[i] = split_mix(first, i);
  }

  KOKKOS_FUNCTION std::uint64_t next64() {
    const std::uint64_t newest = state_[at_];
    at_ = (at_ + 1) % words;
    const std::uint64_t oldest = state_[at_] ^ state_[at_] << 31;
    state_[at_] = newest ^ newest >> 30 ^ oldest ^ oldest >> 11;
    return state_[at_] * 1181783497276652981U;
  }
  KOKKOS_FUNCTION std::uint32_t next32() { return high_half(next64()); }

 private:
  static constexpr unsigned words = 16;

  std::uint64_t state_[words];
  unsigned at_;
};

// Doty-Humphrey's Small Fast Counting generator.
class Sfc64 {
 public:
  Sfc64() = default;
  KOKKOS_FUNCTION Sfc64(Seed seed, std::uint64_t stream)
      : a_(seed.word_for(stream)), b_(split_mix(a_, 0)), c_(split_mix(a_, 1)), counter_(1) {}

  KOKKOS_FUNCTION std::uint64_t next64() {
    const std::uint64_t result = a_ + b_ + counter_++;
    a_ = b_ ^ b_ >> 11;
    b_ = c_ + (c_ << 3);
    c_ = (c_ << 24 | c_ >> 40) + result;
    return result;
  }
  KOKKOS_FUNCTION std::uint32_t next32() { return high_half(next64()); }

 private:
  std::uint64_t a_, b_, c_, counter_;
};

// Philox 4x32-10 (Salmon, Moraes, Dror and Shaw, 2011). The seed is the key, and the counter is
// the position in the stream and then the stream, each with its low half first.
class Philox4x32 {
 public:
  using Block = Array<std::uint32_t, 4>;
  using Key = Array<std::uint32_t, 2>;

  KOKKOS_FUNCTION static constexpr Block block(Block x, Key key) {
    for (int round = 0; round < 10; ++round) {
      const std::uint64_t first = std::uint64_t{0xd2511f53U} * x[0];
      const std::uint64_t second = std::uint64_t{0xcd9e8d57U} * x[2];
      x = {high_half(second) ^ x[1] ^ key[0], low_half(second), high_half(first) ^ x[3] ^ key[1],
           low_half(first)};
      key = {key[0] + 0x9e3779b9U, key[1] + 0xbb67ae85U};
    }
    return x;
  }

  Philox4x32() = default;
  KOKKOS_FUNCTION Philox4x32(Seed seed, std::uint64_t stream)
      : seed_(seed.given), stream_(stream), position_(0), words_{}, unused_(0) {}

  KOKKOS_FUNCTION std::uint32_t next32() {
    if (unused_ == 0) {
      words_ =
          block({low_half(position_), high_half(position_), low_half(stream_), high_half(stream_)},
                {low_half(seed_), high_half(seed_)});
      ++position_;
      unused_ = 4;
    }
    --unused_;
    // Shifted and not indexed, which keeps the words in a GPU's registers.
    const std::uint32_t word = words_[0];
    words_ = {words_[1], words_[2], words_[3], 0};
    return word;
  }
  KOKKOS_FUNCTION std::uint64_t next64() {
    const std::uint64_t low = next32();
    return low | std::uint64_t{next32()} << 32;
  }

 private:
  std::uint64_t seed_, stream_, position_;
  Block words_;
  int unused_;
};

}  // namespace Kokkos::detail

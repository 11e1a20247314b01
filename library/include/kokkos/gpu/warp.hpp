// Collective operations among the lanes of a warp, on values of any type.
#pragma once

#include <kokkos/policy/reduce_ops.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos::detail::gpu {

// A value as the 32-bit words in which it travels between threads.
template <class T>
struct Words {
  static constexpr int count = (sizeof(T) + 3) / 4;

  Words() = default;
  KOKKOSCTL_DEVICE explicit Words(const T& value) { __builtin_memcpy(at, &value, sizeof(T)); }
  KOKKOSCTL_DEVICE void copy_to(T& value) const {
    __builtin_memcpy(static_cast<void*>(&value), at, sizeof(T));
  }

  unsigned at[count] = {};
};

// Some neighbouring lanes of a warp, which form `count` members of `stride` lanes each. A member's
// value is that of its first lane. All the lanes make every call.
struct LaneGroup {
  vendor::LaneMask mask;
  int first_lane, stride;
  int rank, count;

  template <class T>
  KOKKOSCTL_DEVICE T read(const T& value, int member) const {
    Words<T> words(value);
    for (unsigned& word : words.at)
      word = vendor::shuffle(mask, word, first_lane + member * stride);
    T result = value;
    words.copy_to(result);
    return result;
  }

  // The join of the values of members 0 to `rank`, in that order.
  template <class T, class Ops>
  KOKKOSCTL_DEVICE T join_upto(T value, const Ops& ops) const {
    for (int distance = 1; distance < count; distance *= 2) {
      T earlier = read(value, rank < distance ? rank : rank - distance);
      if (rank < distance) continue;
      ops.join(earlier, value);
      value = earlier;
    }
    return value;
  }

  // The join of all members' values, if their count is a power of two. Partners join the same two
  // values in the same order, so all get the same bits.
  template <class T, class Ops>
  KOKKOSCTL_DEVICE void join_all(T& value, const Ops& ops) const {
#pragma unroll
    for (int distance = 1; distance < vendor::warp_width(); distance *= 2) {
      if (distance >= count) return;
      T other = read(value, rank ^ distance);
      if (std::is_arithmetic_v<T> && Ops::kind == JoinKind::sum) {
        ops.join(value, other);
      } else {
        const bool is_later = (rank & distance) != 0;
        T later = is_later ? value : other;
        if (is_later) value = other;
        ops.join(value, later);
      }
    }
  }

  // Turns the results of join_upto into the join of the members before `member`.
  template <class T, class Ops>
  KOKKOSCTL_DEVICE T before(const T& upto, int member, const Ops& ops) const {
    const T previous = read(upto, member > 0 ? member - 1 : 0);
    return member > 0 ? previous : ops.identity();
  }
};

}  // namespace Kokkos::detail::gpu

// Fills arrays from a formula and checks them against one. The values are small whole numbers, so
// arithmetic on them is exact, with or without fused multiply-add, and checks need no tolerance.
#pragma once

#include <Kokkos_Core.hpp>

#include <cstdint>
#include <string>
#include <type_traits>

#include "harness/case.hpp"
#include "plain/plain.hpp"

namespace bench {

// No kernel gives this. Unlike a NaN, it still compares under -ffast-math.
inline constexpr int poison = -(1 << 24);

template <class T>
inline constexpr const char* precision_name = std::is_same_v<T, float> ? "float" : "double";

// A value from 1 to 1024 with no pattern, so that reading the wrong element shows.
struct Noise {
  std::uint32_t seed = 0;

  PLAIN_FUNCTION int operator()(int i) const {
    const std::uint32_t x = (static_cast<std::uint32_t>(i) ^ seed) * 0x9e3779b1U;
    return 1 + static_cast<int>(((x ^ (x >> 15)) * 0x85ebca6bU) >> 22);
  }
};

// Left untouched, so that each page lands near the thread that fills it.
template <class View, class... Extents>
View allocate(const std::string& label, Extents... extents) {
  return View(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), extents...);
}

// Formulas take an element's offset in memory, whatever the view's rank.
template <class View, class Formula>
void fill(const View& view, Formula formula) {
  using T = typename View::value_type;
  T* const data = view.data();
  plain::for_each(
      static_cast<int>(view.size()), PLAIN_LAMBDA(int i) { data[i] = static_cast<T>(formula(i)); });
}

// Counts the right elements, not the wrong ones, so that a check which misses some fails too.
template <class View, class Formula>
bool matches(const View& view, Formula formula) {
  using T = typename View::value_type;
  const T* const data = view.data();
  const int n = static_cast<int>(view.size());
  const auto is_right = PLAIN_LAMBDA(int i) {
    return data[i] == static_cast<T>(formula(i)) ? 1 : 0;
  };
  return plain::sum<int>(n, is_right) == n;
}

struct Poison {
  PLAIN_FUNCTION int operator()(int /*i*/) const { return poison; }
};

template <class View, class Formula>
Check check_array(const View& output, Formula expected) {
  return {.poison = [=] { fill(output, Poison{}); },
          .passes = [=] { return matches(output, expected); }};
}

}  // namespace bench

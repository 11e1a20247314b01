// Fills arrays from a formula and checks them against one. The values are small whole numbers, so
// arithmetic on them is exact, with or without fused multiply-add, and checks need no tolerance.
#pragma once

#include <Kokkos_Core.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>

#include "harness/case.hpp"
#include "plain/plain.hpp"

namespace bench {

// No kernel gives this. Unlike a NaN, it still compares under -ffast-math.
inline constexpr int poison = -(1 << 24);

template <class T>
using Vector = Kokkos::View<T*>;

template <class T>
std::string precision_name() {
  if (std::is_floating_point_v<T>) return sizeof(T) == sizeof(float) ? "float" : "double";
  return (std::is_signed_v<T> ? "int" : "uint") + std::to_string(8 * sizeof(T));
}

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

template <int Value>
struct Constant {
  PLAIN_FUNCTION int operator()(int /*i*/) const { return Value; }
};

using Poison = Constant<poison>;

// A new array that holds a formula's values.
template <class T, class Formula>
Vector<T> array_of(const std::string& label, int n, Formula formula) {
  const auto view = allocate<Vector<T>>(label, n);
  fill(view, formula);
  return view;
}

// The sum of the first n values of a formula.
template <class Formula>
double total_of(int n, Formula formula) {
  return plain::sum<double>(n, PLAIN_LAMBDA(int i) { return static_cast<double>(formula(i)); });
}

template <class View, class Formula>
Check check_array(const View& output, Formula expected) {
  return {.poison = [=] { fill(output, Poison{}); },
          .passes = [=] { return matches(output, expected); }};
}

// For a result that is delivered to the host.
template <class T>
Check check_value(const std::shared_ptr<T>& result, T expected) {
  return {.poison = [=] { *result = poison; }, .passes = [=] { return *result == expected; }};
}

inline Check check_both(const Check& first, const Check& second) {
  const auto poison_both = [=] {
    first.poison();
    second.poison();
  };
  return {.poison = poison_both, .passes = [=] { return first.passes() && second.passes(); }};
}

}  // namespace bench

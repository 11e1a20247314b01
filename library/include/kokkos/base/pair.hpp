// Kokkos::pair: std::pair for host and device.
#pragma once

#include <kokkos/base/macros.hpp>

#include <type_traits>
#include <utility>

namespace Kokkos {

// Two values. A pair of indices is also a half-open range for subview.
template <class First, class Second>
struct pair {
  using first_type = First;
  using second_type = Second;

  First first;
  Second second;

  KOKKOS_DEFAULTED_FUNCTION pair() = default;
  KOKKOS_FUNCTION constexpr pair(const First& a, const Second& b) : first(a), second(b) {}

  template <class A, class B>
    requires std::is_constructible_v<First, const A&> && std::is_constructible_v<Second, const B&>
  KOKKOS_FUNCTION constexpr pair(const pair<A, B>& other)
      : first(other.first), second(other.second) {}

  template <class A, class B>
    requires std::is_constructible_v<First, const A&> && std::is_constructible_v<Second, const B&>
  KOKKOS_FUNCTION constexpr pair(const std::pair<A, B>& other)
      : first(other.first), second(other.second) {}

  template <class A, class B>
  KOKKOS_FUNCTION constexpr pair& operator=(const pair<A, B>& other) {
    first = other.first;
    second = other.second;
    return *this;
  }

  // Also serves `tie(a, b) = tie(c, d)`: a pair of references has no implicit assignment.
  template <class A, class B>
  KOKKOS_FUNCTION constexpr pair& operator=(pair<A, B>&& other) {
    first = static_cast<A&&>(other.first);
    second = static_cast<B&&>(other.second);
    return *this;
  }

  constexpr std::pair<First, Second> to_std_pair() const { return {first, second}; }
};

template <class A, class B>
KOKKOS_DEDUCTION_GUIDE pair(std::pair<A, B>) -> pair<A, B>;

template <class A, class B>
KOKKOS_FUNCTION constexpr pair<A, B> make_pair(A a, B b) {
  return {a, b};
}

// A pair of references, so that assigning a pair to it unpacks that pair.
template <class A, class B>
KOKKOS_FUNCTION constexpr pair<A&, B&> tie(A& a, B& b) {
  return {a, b};
}

template <class A, class B>
KOKKOS_FUNCTION constexpr bool operator==(const pair<A, B>& x, const pair<A, B>& y) {
  return x.first == y.first && x.second == y.second;
}
template <class A, class B>
KOKKOS_FUNCTION constexpr bool operator<(const pair<A, B>& x, const pair<A, B>& y) {
  return x.first < y.first || (!(y.first < x.first) && x.second < y.second);
}
template <class A, class B>
KOKKOS_FUNCTION constexpr bool operator>(const pair<A, B>& x, const pair<A, B>& y) {
  return y < x;
}
template <class A, class B>
KOKKOS_FUNCTION constexpr bool operator<=(const pair<A, B>& x, const pair<A, B>& y) {
  return !(y < x);
}
template <class A, class B>
KOKKOS_FUNCTION constexpr bool operator>=(const pair<A, B>& x, const pair<A, B>& y) {
  return !(x < y);
}

}  // namespace Kokkos

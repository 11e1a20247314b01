// The operations that the algorithms default to, and adapters for the ones they are given.
#pragma once

#include <kokkos/base/macros.hpp>

namespace Kokkos::detail::standard {

struct Equal {
  template <class A, class B>
  KOKKOS_FUNCTION bool operator()(const A& a, const B& b) const {
    return a == b;
  }
};

struct Less {
  template <class A, class B>
  KOKKOS_FUNCTION bool operator()(const A& a, const B& b) const {
    return a < b;
  }
};

struct Plus {
  template <class A, class B>
  KOKKOS_FUNCTION auto operator()(const A& a, const B& b) const {
    return a + b;
  }
};

struct Minus {
  template <class A, class B>
  KOKKOS_FUNCTION auto operator()(const A& a, const B& b) const {
    return a - b;
  }
};

struct Times {
  template <class A, class B>
  KOKKOS_FUNCTION auto operator()(const A& a, const B& b) const {
    return a * b;
  }
};

template <class T>
struct EqualTo {
  template <class Element>
  KOKKOS_FUNCTION bool operator()(const Element& element) const {
    return element == value;
  }

  T value;
};

template <class Predicate>
struct Not {
  template <class... Element>
  KOKKOS_FUNCTION bool operator()(Element&&... elements) const {
    return !predicate(elements...);
  }

  Predicate predicate;
};

// Calls an operation with its two arguments exchanged.
template <class Operation>
struct Flipped {
  template <class A, class B>
  KOKKOS_FUNCTION bool operator()(A&& a, B&& b) const {
    return static_cast<bool>(operation(b, a));
  }

  Operation operation;
};

}  // namespace Kokkos::detail::standard

// Sequences that compute their elements when indexed. An algorithm describes its work as one of
// these, since nvcc cannot launch a lambda from a function that teams call too.
#pragma once

#include <kokkos/extras/iterator.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos::detail::standard {

using Index = std::ptrdiff_t;

// 0, 1, 2, ...
struct Indices {
  KOKKOS_FORCEINLINE_FUNCTION Index operator[](Index i) const { return i; }
};

template <class T>
struct Repeated {
  KOKKOS_FORCEINLINE_FUNCTION const T& operator[](Index) const { return value; }

  T value;
};

// The elements before `last`, from the nearest backwards.
template <class Iterator>
struct Reversed {
  using value_type = SequenceElement<Iterator>;

  KOKKOS_FORCEINLINE_FUNCTION decltype(auto) operator[](Index i) const { return last[-1 - i]; }

  Iterator last;
};

// The same elements, to be moved from.
template <class Sequence>
struct Moved {
  using value_type = SequenceElement<Sequence>;

  KOKKOS_FORCEINLINE_FUNCTION decltype(auto) operator[](Index i) const {
    if constexpr (std::is_reference_v<decltype(from[i])>)
      return static_cast<std::remove_reference_t<decltype(from[i])>&&>(from[i]);
    else
      return from[i];
  }

  Sequence from;
};

template <class Operation, class Numbers, class... Sequence>
struct Mapped;
template <class Operation, std::size_t... N, class... Sequence>
struct Mapped<Operation, std::index_sequence<N...>, Sequence...> {
  KOKKOS_FORCEINLINE_FUNCTION auto operator[]([[maybe_unused]] Index i) const {
    return operation(detail::part<N>(operands)[i]...);
  }

  Operation operation;
  Bundle<Sequence...> operands;
};

// Element i is operation(operands[i]...).
template <class Operation, class... Sequence>
KOKKOS_FUNCTION Mapped<Operation, std::index_sequence_for<Sequence...>, Sequence...> mapped(
    const Operation& operation, const Sequence&... operands) {
  return {operation, {{operands}...}};
}

}  // namespace Kokkos::detail::standard

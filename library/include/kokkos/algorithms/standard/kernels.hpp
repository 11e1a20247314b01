// The functors that the algorithms run. Each serves a RangePolicy and a team's nested range alike.
#pragma once

#include <kokkos/algorithms/standard/operations.hpp>
#include <kokkos/algorithms/standard/sequences.hpp>

#include <cstdint>
#include <new>
#include <type_traits>

namespace Kokkos::detail::standard {

template <class Sequence>
struct Evaluation {
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i) const { static_cast<void>(sequence[i]); }

  Sequence sequence;
};

template <class To, class From>
struct Assignment {
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i) const { to[i] = from[i]; }

  To to;
  From from;
};

// The two halves of an assignment that goes through raw memory.
template <class T, class From>
struct Hold {
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i) const {
    new (held + i) T(static_cast<T>(from[i]));
  }

  T* held;
  From from;
};

template <class T, class To>
struct Deliver {
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i) const {
    to[i] = static_cast<T&&>(held[i]);
    held[i].~T();
  }

  T* held;
  To to;
};

// The least index whose test is true, or `none`.
template <class Tests>
struct FirstTrue {
  using value_type = Index;

  KOKKOS_FUNCTION void init(Index& least) const { least = none; }
  KOKKOS_FUNCTION void join(Index& least, const Index& other) const {
    if (other < least) least = other;
  }
  // A host thread tests nothing after its first match. On a GPU that would make each load wait for
  // the one before.
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index& least) const {
    KOKKOSCTL_ON_HOST((if (least < i) return;))
    if (tests[i]) join(least, i);
  }

  Tests tests;
  Index none;
};

// Joins values of T by an operation whose identity is unknown, so a total may hold nothing yet.
template <class T, class Operation>
struct Joiner {
  struct value_type {
    T value;
    bool is_set;
  };

  KOKKOS_FUNCTION void init(value_type& total) const { total.is_set = false; }
  KOKKOS_FUNCTION void join(value_type& total, const value_type& other) const {
    if (other.is_set) add(total, other.value);
  }
  KOKKOS_FUNCTION void add(value_type& total, const T& value) const {
    if (total.is_set)
      total.value = static_cast<T>(operation(total.value, value));
    else
      total = {value, true};
  }
  KOKKOS_FUNCTION static T value_of(const value_type& total) { return total.value; }

  Operation operation;
};

// A sum of numbers starts from zero, which halves the value's size and lets loops vectorise.
template <class T>
  requires std::is_arithmetic_v<T>
struct Joiner<T, Plus> {
  using value_type = T;

  KOKKOS_FUNCTION void join(T& total, const T& other) const { add(total, other); }
  KOKKOS_FUNCTION void add(T& total, T value) const { total = static_cast<T>(total + value); }
  KOKKOS_FUNCTION static T value_of(T total) { return total; }

  Plus operation;
};

template <class T, class Operation, class Sequence>
struct Fold : Joiner<T, Operation> {
  using typename Joiner<T, Operation>::value_type;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, value_type& total) const {
    this->add(total, static_cast<T>(sequence[i]));
  }

  Sequence sequence;
};

// Stands for the initial value of a scan that has none.
struct NoStart {};

enum class Includes { earlier, own };

// A call reads its own element only, and before it writes, so `to` may be where `from` reads.
template <Includes Which, class T, class Operation, class From, class To, class Start>
struct Prefixes : Joiner<T, Operation> {
  using typename Joiner<T, Operation>::value_type;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, value_type& total, bool is_final) const {
    const T own = static_cast<T>(from[i]);
    if constexpr (!std::is_same_v<Start, NoStart>)
      if (i == 0) this->add(total, start);
    if (is_final && Which == Includes::earlier) to[i] = this->value_of(total);
    this->add(total, own);
    if (is_final && Which == Includes::own) to[i] = this->value_of(total);
  }

  From from;
  To to;
  Start start;
};

// Counts the elements for which keep(i, element) holds, and hands every element to
// place(i, the count before it, whether it is kept, element).
template <class From, class Keep, class Place>
struct Selection {
  using value_type = Index;
  using Element = SequenceElement<From>;

  // Whether a GPU runs this by selection_tile.hpp, which keeps elements in the room of the counts.
  static constexpr bool fits_tile =
      std::is_trivially_copyable_v<Element> && sizeof(Element) <= sizeof(Index);

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index& count, bool is_final) const {
    auto&& element = from[i];
    const bool kept = keep(i, element);
    if (is_final) place(i, count, kept, static_cast<decltype(element)>(element));
    count += kept ? 1 : 0;
  }

  From from;
  Keep keep;
  Place place;
};

// How many elements can be written from `to` on. Only a View's iterator knows.
template <class To>
KOKKOS_FUNCTION Index room_at([[maybe_unused]] const To& to) {
  if constexpr (requires { to.room(); })
    return to.room();
  else
    return PTRDIFF_MAX;
}

// The Place that packs the kept elements, as far as there is room, and drops the others.
template <class To>
struct Pack {
  template <class Element>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index, Index count, bool kept,
                                              Element&& element) const {
    if (kept && count < standard::room_at(to)) to[count] = static_cast<Element&&>(element);
  }

  To to;
};

}  // namespace Kokkos::detail::standard

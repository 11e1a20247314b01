// How an atomic operation on any type is done: by one instruction where there is one, else by
// compare-and-swap where the object fits a word, else under a lock.
#pragma once

#include <kokkos/base/atomic_word.hpp>
#include <kokkos/base/lock_table.hpp>
#include <kokkos/base/macros.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

namespace Kokkos::detail {

// Older programs pass pointers to volatile, and atomic_load takes pointers to const.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION std::remove_cv_t<T>* unqualified(T* at) {
  return const_cast<std::remove_cv_t<T>*>(at);
}

template <class T>
concept Writable = !std::is_const_v<T>;

template <class T>
concept WordSized = std::is_trivially_copyable_v<T> && sizeof(T) == sizeof(Word<sizeof(T)>);

template <class T>
concept WordAligned = WordSized<T> && alignof(T) == sizeof(T);

template <class T>
KOKKOS_FORCEINLINE_FUNCTION Word<sizeof(T)>* word_at(T* at) {
  return reinterpret_cast<Word<sizeof(T)>*>(at);
}
template <class T>
KOKKOS_FORCEINLINE_FUNCTION Word<sizeof(T)> to_word(const T& value) {
  return __builtin_bit_cast(Word<sizeof(T)>, value);
}
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T from_word(Word<sizeof(T)> bits) {
  return __builtin_bit_cast(T, bits);
}

template <class T, class Change>
KOKKOS_FUNCTION T update_by_swap(T* at, const Change& change) {
  for (auto assumed = word::load(detail::word_at(at));;) {
    T value = detail::from_word<T>(assumed);
    change(value);
    // Most calls of min and max change nothing, and then need not own the cache line.
    if (detail::to_word(value) == assumed) return value;
    const auto seen = word::compare_exchange(detail::word_at(at), assumed, detail::to_word(value));
    if (seen == assumed) return detail::from_word<T>(seen);
    assumed = seen;
  }
}

// Room for a value whose type may have no default constructor. The owner constructs it.
template <class T>
union Uninitialised {
  KOKKOS_FUNCTION Uninitialised() {}  // NOLINT(modernize-use-equals-default): that may be deleted
  KOKKOS_FUNCTION ~Uninitialised() { value.~T(); }
  T value;
};

// Calls `change(T&)` on the object as one step, and returns the value that it had.
template <class T, class Change>
KOKKOS_FUNCTION T atomic_update(T* at, const Change& change) {
  if constexpr (WordAligned<T>) {
    return detail::update_by_swap(at, change);
  } else {
    // A pair of ints need not lie on an 8-byte boundary, though in a View it does.
    if constexpr (WordSized<T>) {
      if (reinterpret_cast<std::uintptr_t>(at) % sizeof(T) == 0)
        return detail::update_by_swap(at, change);
    }
    Uninitialised<T> old;
    detail::with_lock(at, [&] {
      ::new (static_cast<void*>(&old.value)) T(*at);
      change(*at);
    });
    return old.value;
  }
}

// Compares bytes. Padding bytes are arbitrary, so for a type that may have some, `==` counts too.
template <class T>
KOKKOS_FUNCTION bool same_value(const T& a, const T& b) {
  if constexpr (!std::has_unique_object_representations_v<T> && requires { a == b; }) {
    if (a == b) return true;
  }
  const auto* const a_bytes = reinterpret_cast<const char*>(&a);
  const auto* const b_bytes = reinterpret_cast<const char*>(&b);
  for (std::size_t i = 0; i < sizeof(T); ++i) {
    if (a_bytes[i] != b_bytes[i]) return false;
  }
  return true;
}

template <class T>
KOKKOS_FUNCTION T compare_exchange(T* at, const T& expected, const T& desired, bool& replaced) {
  if constexpr (WordAligned<T> &&
                (std::is_scalar_v<T> || std::has_unique_object_representations_v<T>)) {
    const auto found = word::compare_exchange(detail::word_at(at), detail::to_word(expected),
                                              detail::to_word(desired));
    replaced = found == detail::to_word(expected);
    return detail::from_word<T>(found);
  } else {
    return detail::atomic_update(at, [&](T& value) {
      replaced = detail::same_value(value, expected);
      if (replaced) value = desired;
    });
  }
}

// Each operation has `apply`, which changes a value in place. Where `native<T>` holds, it also has
// `fetch`, which does the whole atomic operation in one instruction. One that has `store` is faster
// when nobody wants the old value.
namespace atomic_op {

struct NoInstruction {
  template <class T>
  static constexpr bool native = false;
};

// A program's own type may have `a + b` or `a += b`, and need not have both.
#define KOKKOSCTL_APPLY(OP, COMPOUND)                              \
  template <class T, class Operand>                                \
  KOKKOS_FUNCTION static void apply(T& value, const Operand& by) { \
    if constexpr (requires { value OP by; }) {                     \
      value = static_cast<T>(value OP by);                         \
    } else {                                                       \
      value COMPOUND by;                                           \
    }                                                              \
  }

struct Add {
  KOKKOSCTL_APPLY(+, +=)
  template <class T>
  static constexpr bool native = word::has_add<T>;
  template <class T>
  KOKKOS_FUNCTION static T fetch(T* at, T by) {
    if constexpr (std::is_floating_point_v<T>) {
      return word::fetch_add(at, by);
    } else {
      return detail::from_word<T>(word::fetch_add(detail::word_at(at), detail::to_word(by)));
    }
  }
#ifdef KOKKOS_ENABLE_CHECKED_TRACING
  template <class T>
    requires(native<T> && sizeof(T) >= 4)
  static void store(T* at, T by) {
    if constexpr (std::is_floating_point_v<T>)
      tracer::add(at, by);
    else
      tracer::add(detail::word_at(at), detail::to_word(by));
  }
#endif
};

struct Sub {
  KOKKOSCTL_APPLY(-, -=)
  template <class T>
  static constexpr bool native = word::has_add<T>;
  template <class T>
  KOKKOS_FUNCTION static T negated(T by) {
    if constexpr (std::is_floating_point_v<T>) {
      return -by;
    } else {
      return static_cast<T>(0U - detail::to_word(by));  // -by could overflow
    }
  }
  template <class T>
  KOKKOS_FUNCTION static T fetch(T* at, T by) {
    return Add::fetch(at, negated(by));
  }
#ifdef KOKKOS_ENABLE_CHECKED_TRACING
  template <class T>
    requires(native<T> && sizeof(T) >= 4)
  static void store(T* at, T by) {
    Add::store(at, negated(by));
  }
#endif
};

#define KOKKOSCTL_BITWISE(NAME, OP, COMPOUND, FETCH)                                      \
  struct NAME {                                                                           \
    KOKKOSCTL_APPLY(OP, COMPOUND)                                                         \
    template <class T>                                                                    \
    static constexpr bool native = word::has_bitwise<T>;                                  \
    template <class T>                                                                    \
    KOKKOS_FUNCTION static T fetch(T* at, T by) {                                         \
      return detail::from_word<T>(word::FETCH(detail::word_at(at), detail::to_word(by))); \
    }                                                                                     \
  };
KOKKOSCTL_BITWISE(And, &, &=, fetch_and)
KOKKOSCTL_BITWISE(Or, |, |=, fetch_or)
KOKKOSCTL_BITWISE(Xor, ^, ^=, fetch_xor)
#undef KOKKOSCTL_BITWISE

struct Mul : NoInstruction {
  KOKKOSCTL_APPLY(*, *=)
};
struct Div : NoInstruction {
  KOKKOSCTL_APPLY(/, /=)
};
struct Mod : NoInstruction {
  KOKKOSCTL_APPLY(%, %=)
};
struct ShiftLeft : NoInstruction {
  KOKKOSCTL_APPLY(<<, <<=)
};
struct ShiftRight : NoInstruction {
  KOKKOSCTL_APPLY(>>, >>=)
};
#undef KOKKOSCTL_APPLY

struct Nand : NoInstruction {
  template <class T>
  KOKKOS_FUNCTION static void apply(T& value, const T& by) {
    value = static_cast<T>(~(value & by));
  }
};

template <bool Greatest>
struct Extreme : NoInstruction {
  template <class T>
  KOKKOS_FUNCTION static void apply(T& value, const T& other) {
    if constexpr (!Greatest) {
      if (other < value) value = other;
    } else if constexpr (requires { other > value; }) {
      if (other > value) value = other;
    } else {
      if (value < other) value = other;
    }
  }
#ifdef KOKKOSCTL_DEVICE_PASS
  template <class T>
  static constexpr bool native = word::has_bitwise<T>;
  template <class T>
  KOKKOSCTL_DEVICE static T fetch(T* at, T other) {
    using W = Word<sizeof(T)>;
    using Same = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<W>, W>;
    auto* const same = reinterpret_cast<Same*>(at);
    return Greatest ? vendor::fetch_max<Same>(same, other) : vendor::fetch_min<Same>(same, other);
  }

  // Most calls change nothing, which even an old value can show. Otherwise the bits serve as
  // integers: signed ones order as positive reals do, and unsigned ones opposite to negative reals.
  template <class T>
    requires std::is_same_v<T, float> || std::is_same_v<T, double>
  KOKKOSCTL_DEVICE static void store(T* at, T other) {
    using Signed = std::make_signed_t<Word<sizeof(T)>>;
    const T seen = detail::from_word<T>(vendor::load_nearby(detail::word_at(at)));
    if (!(Greatest ? other > seen : other < seen)) return;
    const auto bits = static_cast<Signed>(detail::to_word(other));
    if (bits >= 0)
      fetch(reinterpret_cast<Signed*>(at), bits);
    else
      Extreme<!Greatest>::fetch(detail::word_at(at), detail::to_word(other));
  }
#endif
};
using Min = Extreme<false>;
using Max = Extreme<true>;

}  // namespace atomic_op

template <class Op, class T, class Operand>
KOKKOS_FUNCTION T fetch_then_apply(T* at, const Operand& by) {
  if constexpr (Op::template native<T>) {
    return Op::fetch(at, by);
  } else {
    return detail::atomic_update(at, [&](T& value) { Op::apply(value, by); });
  }
}

template <class Op, class T, class Operand>
KOKKOS_FUNCTION void only_apply(T* at, const Operand& by) {
  if constexpr (requires { Op::store(at, by); }) {
    Op::store(at, by);
  } else {
    detail::fetch_then_apply<Op>(at, by);
  }
}

template <class Op, class T, class Operand>
KOKKOS_FUNCTION T apply_then_fetch(T* at, const Operand& by) {
  T value = detail::fetch_then_apply<Op>(at, by);
  Op::apply(value, by);
  return value;
}

}  // namespace Kokkos::detail

// The atomic operations and memory fences of the Kokkos API. Operations have relaxed order, and
// are atomic among the threads of the host, or among those of one GPU.
#pragma once

#include <kokkos/base/atomic_update.hpp>
#include <kokkos/base/macros.hpp>

#include <type_traits>

// NOLINTBEGIN(performance-unnecessary-value-param): the reference's signatures
namespace Kokkos {

// Fences order the calling thread's accesses as other threads see them. These three are
// sequentially consistent, acquire and release.
KOKKOS_FORCEINLINE_FUNCTION void memory_fence() {
  KOKKOSCTL_ON_HOST((detail::host_word::fence<__ATOMIC_SEQ_CST>();))
  KOKKOS_IF_ON_DEVICE((detail::vendor::device_fence();))
}
KOKKOS_FORCEINLINE_FUNCTION void load_fence() {
  KOKKOSCTL_ON_HOST((detail::host_word::fence<__ATOMIC_ACQUIRE>();))
  KOKKOS_IF_ON_DEVICE((detail::vendor::device_fence();))
}
KOKKOS_FORCEINLINE_FUNCTION void store_fence() {
  KOKKOSCTL_ON_HOST((detail::host_word::fence<__ATOMIC_RELEASE>();))
  KOKKOS_IF_ON_DEVICE((detail::vendor::device_fence();))
}

// Reads the object as one step.
template <class T>
KOKKOS_FUNCTION std::remove_cv_t<T> atomic_load(T* at) {
  using Value = std::remove_cv_t<T>;
  if constexpr (detail::WordAligned<Value>) {
    return detail::from_word<Value>(detail::word::load(detail::word_at(detail::unqualified(at))));
  } else {
    return detail::atomic_update(detail::unqualified(at), [](Value&) {});
  }
}

// Replaces the value, and returns the old one.
template <detail::Writable T>
KOKKOS_FUNCTION std::remove_cv_t<T> atomic_exchange(T* at, std::remove_cv_t<T> desired) {
  using Value = std::remove_cv_t<T>;
  if constexpr (detail::WordAligned<Value>) {
    return detail::from_word<Value>(
        detail::word::exchange(detail::word_at(detail::unqualified(at)), detail::to_word(desired)));
  } else {
    return detail::atomic_update(detail::unqualified(at), [&](Value& value) { value = desired; });
  }
}

// Writes the object as one step.
template <detail::Writable T>
KOKKOS_FUNCTION void atomic_store(T* at, std::remove_cv_t<T> desired) {
  if constexpr (detail::WordAligned<std::remove_cv_t<T>>) {
    detail::word::store(detail::word_at(detail::unqualified(at)), detail::to_word(desired));
  } else {
    Kokkos::atomic_exchange(at, desired);
  }
}

// Replaces the value if it is `expected`. Returns the value found, whether or not it was replaced.
template <detail::Writable T>
KOKKOS_FUNCTION std::remove_cv_t<T> atomic_compare_exchange(T* at, std::remove_cv_t<T> expected,
                                                            std::remove_cv_t<T> desired) {
  bool replaced = false;
  return detail::compare_exchange(detail::unqualified(at), expected, desired, replaced);
}

// Each operation comes three ways: returning nothing, the old value, or the new value.
//
//   Kokkos::atomic_add(&histogram(bin), weight);
//   const int place = Kokkos::atomic_fetch_add(&count(), 1);
#define KOKKOSCTL_ATOMIC(NAME, OP, OPERAND)                                              \
  template <detail::Writable T>                                                          \
  KOKKOS_FUNCTION void atomic_##NAME(T* at, OPERAND by) {                                \
    detail::only_apply<detail::atomic_op::OP>(detail::unqualified(at), by);              \
  }                                                                                      \
  template <detail::Writable T>                                                          \
  KOKKOS_FUNCTION std::remove_cv_t<T> atomic_fetch_##NAME(T* at, OPERAND by) {           \
    return detail::fetch_then_apply<detail::atomic_op::OP>(detail::unqualified(at), by); \
  }                                                                                      \
  template <detail::Writable T>                                                          \
  KOKKOS_FUNCTION std::remove_cv_t<T> atomic_##NAME##_fetch(T* at, OPERAND by) {         \
    return detail::apply_then_fetch<detail::atomic_op::OP>(detail::unqualified(at), by); \
  }
KOKKOSCTL_ATOMIC(add, Add, std::remove_cv_t<T>)
KOKKOSCTL_ATOMIC(sub, Sub, std::remove_cv_t<T>)
KOKKOSCTL_ATOMIC(mul, Mul, std::remove_cv_t<T>)
KOKKOSCTL_ATOMIC(div, Div, std::remove_cv_t<T>)
KOKKOSCTL_ATOMIC(mod, Mod, std::remove_cv_t<T>)
KOKKOSCTL_ATOMIC(min, Min, std::remove_cv_t<T>)
KOKKOSCTL_ATOMIC(max, Max, std::remove_cv_t<T>)
KOKKOSCTL_ATOMIC(and, And, std::remove_cv_t<T>)
KOKKOSCTL_ATOMIC(or, Or, std::remove_cv_t<T>)
KOKKOSCTL_ATOMIC(xor, Xor, std::remove_cv_t<T>)
KOKKOSCTL_ATOMIC(nand, Nand, std::remove_cv_t<T>)
KOKKOSCTL_ATOMIC(lshift, ShiftLeft, unsigned)
KOKKOSCTL_ATOMIC(rshift, ShiftRight, unsigned)
#undef KOKKOSCTL_ATOMIC

#define KOKKOSCTL_ATOMIC_STEP(NAME, OP)                              \
  template <detail::Writable T>                                      \
  KOKKOS_FUNCTION void atomic_##NAME(T* at) {                        \
    Kokkos::atomic_##OP(at, std::remove_cv_t<T>(1));                 \
  }                                                                  \
  template <detail::Writable T>                                      \
  KOKKOS_FUNCTION std::remove_cv_t<T> atomic_fetch_##NAME(T* at) {   \
    return Kokkos::atomic_fetch_##OP(at, std::remove_cv_t<T>(1));    \
  }                                                                  \
  template <detail::Writable T>                                      \
  KOKKOS_FUNCTION std::remove_cv_t<T> atomic_##NAME##_fetch(T* at) { \
    return Kokkos::atomic_##OP##_fetch(at, std::remove_cv_t<T>(1));  \
  }
KOKKOSCTL_ATOMIC_STEP(inc, add)
KOKKOSCTL_ATOMIC_STEP(dec, sub)
#undef KOKKOSCTL_ATOMIC_STEP

// The spellings of Kokkos 4.

template <detail::Writable T>
KOKKOS_FUNCTION void atomic_increment(T* at) {
  Kokkos::atomic_inc(at);
}
template <detail::Writable T>
KOKKOS_FUNCTION void atomic_decrement(T* at) {
  Kokkos::atomic_dec(at);
}
template <detail::Writable T>
KOKKOS_FUNCTION void atomic_assign(T* at, std::remove_cv_t<T> desired) {
  Kokkos::atomic_store(at, desired);
}
template <detail::Writable T>
KOKKOS_FUNCTION bool atomic_compare_exchange_strong(T* at, std::remove_cv_t<T> expected,
                                                    std::remove_cv_t<T> desired) {
  bool replaced = false;
  detail::compare_exchange(detail::unqualified(at), expected, desired, replaced);
  return replaced;
}

// For a loop that polls an object which another thread writes.
template <class T>
KOKKOS_FUNCTION std::remove_cv_t<T> volatile_load(T* at) {
  return Kokkos::atomic_load(at);
}

}  // namespace Kokkos
// NOLINTEND(performance-unnecessary-value-param)

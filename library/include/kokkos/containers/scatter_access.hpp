// A ScatterView's options, and what a kernel holds of one: ScatterAccess and its elements.
#pragma once

#include <kokkos/base/atomics.hpp>
#include <kokkos/base/reduction_identity.hpp>
#include <kokkos/view/view.hpp>

#include <cstddef>
#include <new>
#include <type_traits>

namespace Kokkos {
namespace Experimental {

// How contributions are joined.
struct ScatterSum {};
struct ScatterProd {};
struct ScatterMin {};
struct ScatterMax {};

// Whether each host thread has a copy of the array.
struct ScatterNonDuplicated {};
struct ScatterDuplicated {};

// Whether an update is atomic.
struct ScatterNonAtomic {};
struct ScatterAtomic {};

}  // namespace Experimental

namespace detail {

template <class T, class Op>
struct ScatterRule {
  static constexpr bool sum = std::is_same_v<Op, Experimental::ScatterSum>;
  static constexpr bool product = std::is_same_v<Op, Experimental::ScatterProd>;
  static constexpr bool minimum = std::is_same_v<Op, Experimental::ScatterMin>;

  KOKKOS_FUNCTION static T identity() {
    if constexpr (sum)
      return reduction_identity<T>::sum();
    else if constexpr (product)
      return reduction_identity<T>::prod();
    else if constexpr (minimum)
      return reduction_identity<T>::min();
    else
      return reduction_identity<T>::max();
  }

  KOKKOS_FORCEINLINE_FUNCTION static void join(T& into, const T& from) {
    if constexpr (sum)
      into += from;
    else if constexpr (product)
      into *= from;
    else if constexpr (minimum)
      into = from < into ? from : into;
    else
      into = into < from ? from : into;
  }

  KOKKOS_FORCEINLINE_FUNCTION static void join_atomically(T& into, const T& from) {
    if constexpr (sum)
      Kokkos::atomic_add(&into, from);
    else if constexpr (product)
      Kokkos::atomic_mul(&into, from);
    else if constexpr (minimum)
      Kokkos::atomic_min(&into, from);
    else
      Kokkos::atomic_max(&into, from);
  }

  static void start_all(void* elements, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) new (static_cast<T*>(elements) + i) T(identity());
  }
  static void join_all(void* __restrict__ into, const void* __restrict__ from, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
      join(static_cast<T*>(into)[i], static_cast<const T*>(from)[i]);
  }
};

// One element. It can be contributed to but not read, as it may hold only one thread's part.
template <class T, class Op, bool Atomic>
class ScatterValue {
  using Rule = ScatterRule<T, Op>;

 public:
  KOKKOS_FORCEINLINE_FUNCTION explicit ScatterValue(T& element) : element_(element) {}

  KOKKOS_FORCEINLINE_FUNCTION void update(const T& value) const {
    if constexpr (Atomic)
      Rule::join_atomically(element_, value);
    else
      Rule::join(element_, value);
  }
  KOKKOS_FUNCTION void reset() const { element_ = Rule::identity(); }

  KOKKOS_FORCEINLINE_FUNCTION void operator+=(const T& value) const {
    static_assert(Rule::sum, "Only a ScatterSum takes +=, -=, ++ and --. Call update().");
    update(value);
  }
  KOKKOS_FORCEINLINE_FUNCTION void operator-=(const T& value) const {
    T negative = Rule::identity();
    negative -= value;
    *this += negative;
  }
  KOKKOS_FORCEINLINE_FUNCTION void operator++() const { *this += T(1); }
  KOKKOS_FORCEINLINE_FUNCTION void operator++(int) const { *this += T(1); }
  KOKKOS_FORCEINLINE_FUNCTION void operator--() const { *this -= T(1); }
  KOKKOS_FORCEINLINE_FUNCTION void operator--(int) const { *this -= T(1); }

  KOKKOS_FORCEINLINE_FUNCTION void operator*=(const T& value) const {
    static_assert(Rule::product, "Only a ScatterProd takes *=. Call update().");
    update(value);
  }
  KOKKOS_FORCEINLINE_FUNCTION void operator/=(const T& value) const {
    static_assert(Rule::product, "Only a ScatterProd takes /=. Call update().");
    if constexpr (Atomic)
      Kokkos::atomic_div(&element_, value);
    else
      element_ /= value;
  }

 private:
  T& element_;
};

}  // namespace detail

namespace Experimental {

template <class Data, class Layout, class Space, class Op, class Duplication, class Contribution>
class ScatterView;

// One thread's way to the elements, until the next contribute() or reset().
template <class Data, class Op, class Space, class Layout, class Duplication, class Contribution,
          class Override = Contribution>
class ScatterAccess {
 public:
  using view_type = ScatterView<Data, Layout, Space, Op, Duplication, Contribution>;
  using original_value_type = typename view_type::original_value_type;
  using value_type = detail::ScatterValue<original_value_type, typename view_type::operation_type,
                                          view_type::template is_atomic<Override>>;

  KOKKOS_FORCEINLINE_FUNCTION ScatterAccess(const view_type& view)
      : elements_(view.of_this_thread()) {}

  template <class... Index>
  KOKKOS_FORCEINLINE_FUNCTION value_type operator()(Index... index) const {
    return value_type(elements_(index...));
  }
  template <class Index>
  KOKKOS_FORCEINLINE_FUNCTION value_type operator[](Index index) const {
    return value_type(elements_(index));
  }

 private:
  typename view_type::internal_view_type elements_;
};

}  // namespace Experimental
}  // namespace Kokkos

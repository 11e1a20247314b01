// `where`, the 4.x spelling of masked operations: it names the true lanes of a simd, or one number.
#pragma once

#include <kokkos/simd/gather_scatter.hpp>
#include <kokkos/simd/load_store.hpp>
#include <kokkos/simd/reductions.hpp>

#include <type_traits>

namespace Kokkos::Experimental {

// What where() returns for a const simd, and below for one that can be assigned to.
template <class M, class V>
class const_where_expression {
 public:
  KOKKOS_FORCEINLINE_FUNCTION const_where_expression(const M& mask, const V& values)
      : mask_(mask), values_(values) {}

  template <class U, class... Flags>
  KOKKOS_FORCEINLINE_FUNCTION void copy_to(U* to, simd_flags<Flags...> = {}) const {
    Experimental::simd_unchecked_store(impl_values(), to, impl_mask());
  }

  template <class U, class Indices>
  KOKKOS_FORCEINLINE_FUNCTION void scatter_to(U* base, const Indices& indices) const {
    Experimental::unchecked_scatter_to(impl_values(), base, impl_mask(), indices);
  }

  // One number is treated as a simd of one lane.
  using impl_simd = std::conditional_t<std::is_arithmetic_v<V>, basic_simd<V, simd_abi::scalar>, V>;
  KOKKOS_FORCEINLINE_FUNCTION impl_simd impl_values() const { return values_; }
  KOKKOS_FORCEINLINE_FUNCTION auto impl_mask() const {
    return typename impl_simd::mask_type(mask_);
  }

 private:
  M mask_;
  const V& values_;
};

template <class M, class V>
class where_expression : public const_where_expression<M, V> {
  using Simd = typename const_where_expression<M, V>::impl_simd;

 public:
  KOKKOS_FORCEINLINE_FUNCTION where_expression(const M& mask, V& values)
      : const_where_expression<M, V>(mask, values), target_(values) {}

  template <class U>
  KOKKOS_FORCEINLINE_FUNCTION void operator=(const U& source) {
    const Simd merged =
        Experimental::condition(this->impl_mask(), Simd(source), this->impl_values());
    if constexpr (std::is_arithmetic_v<V>) {
      target_ = merged[0];
    } else {
      target_ = merged;
    }
  }

  // False lanes get an operand that can neither trap nor overflow.
#define KOKKOSCTL_COMPOUND(OP, HARMLESS)                                                \
  template <class U>                                                                    \
  KOKKOS_FORCEINLINE_FUNCTION void operator OP##=(const U& operand) {                   \
    *this = this->impl_values()                                                         \
                OP Experimental::condition(this->impl_mask(), Simd(operand), HARMLESS); \
  }
  KOKKOSCTL_COMPOUND(+, 0)
  KOKKOSCTL_COMPOUND(-, 0)
  KOKKOSCTL_COMPOUND(*, 1)
  KOKKOSCTL_COMPOUND(/, 1)
#undef KOKKOSCTL_COMPOUND

  template <class U, class... Flags>
  KOKKOS_FORCEINLINE_FUNCTION void copy_from(const U* from, simd_flags<Flags...> = {}) {
    *this = Simd(from, this->impl_mask());
  }

  template <class U, class Indices>
  KOKKOS_FORCEINLINE_FUNCTION void gather_from(const U* base, const Indices& indices) {
    *this = Experimental::unchecked_gather_from(base, this->impl_mask(), indices);
  }

 private:
  V& target_;
};

// The lanes of `values` where `mask` is true, as in `where(x < 0, x) = 0`.
template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION where_expression<basic_simd_mask<T, Abi>, basic_simd<T, Abi>> where(
    const typename basic_simd<T, Abi>::mask_type& mask, basic_simd<T, Abi>& values) {
  return {mask, values};
}
template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION const_where_expression<basic_simd_mask<T, Abi>, basic_simd<T, Abi>>
where(const typename basic_simd<T, Abi>::mask_type& mask, const basic_simd<T, Abi>& values) {
  return {mask, values};
}
template <class T>
  requires std::is_arithmetic_v<T>
KOKKOS_FORCEINLINE_FUNCTION where_expression<bool, T> where(bool mask, T& value) {
  return {mask, value};
}
template <class T>
  requires std::is_arithmetic_v<T>
KOKKOS_FORCEINLINE_FUNCTION const_where_expression<bool, T> where(bool mask, const T& value) {
  return {mask, value};
}

// The least, the greatest and the join of the chosen lanes.
template <class M, class V>
KOKKOS_FORCEINLINE_FUNCTION auto hmin(const const_where_expression<M, V>& chosen) {
  return Experimental::reduce_min(chosen.impl_values(), chosen.impl_mask());
}
template <class M, class V>
KOKKOS_FORCEINLINE_FUNCTION auto hmax(const const_where_expression<M, V>& chosen) {
  return Experimental::reduce_max(chosen.impl_values(), chosen.impl_mask());
}
template <class M, class V, class Op = std::plus<>>
KOKKOS_FORCEINLINE_FUNCTION auto reduce(const const_where_expression<M, V>& chosen, Op op = {}) {
  return Experimental::reduce(chosen.impl_values(), chosen.impl_mask(), op);
}
template <class M, class V, class Op>
KOKKOS_FORCEINLINE_FUNCTION auto reduce(
    const const_where_expression<M, V>& chosen,
    typename const_where_expression<M, V>::impl_simd::value_type identity, Op op) {
  return Experimental::reduce(chosen.impl_values(), chosen.impl_mask(), op, identity);
}

}  // namespace Kokkos::Experimental

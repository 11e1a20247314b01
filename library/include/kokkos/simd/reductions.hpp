// Reductions of a simd's lanes to one number.
#pragma once

#include <kokkos/base/reduction_identity.hpp>
#include <kokkos/simd/value.hpp>

#include <functional>
#include <type_traits>

namespace Kokkos::detail::simd {

template <class Op, class T>
concept Joins = std::is_invocable_r_v<T, const Op&, T, T>;

template <class Op, class T, template <class> class... Standard>
concept OneOf = ((std::is_same_v<Op, Standard<void>> || std::is_same_v<Op, Standard<T>>) || ...);

template <class Op, class T>
KOKKOS_FUNCTION constexpr T identity_of() {
  if constexpr (OneOf<Op, T, std::multiplies>) {
    return 1;
  } else if constexpr (OneOf<Op, T, std::bit_and>) {
    return static_cast<T>(-1);
  } else {
    static_assert(OneOf<Op, T, std::plus, std::bit_or, std::bit_xor>,
                  "A masked reduce with this operation needs its identity as the last argument.");
    return 0;
  }
}

// Only these are known to take vectors. Any other operation is given numbers.
template <class Op>
concept TakesChunks =
    OneOf<Op, void, std::plus, std::multiplies, std::bit_and, std::bit_or, std::bit_xor>;

struct Least {
  template <class Chunk>
  KOKKOS_FORCEINLINE_FUNCTION Chunk operator()(Chunk a, Chunk b) const {
    return b < a ? b : a;
  }
};
struct Greatest {
  template <class Chunk>
  KOKKOS_FORCEINLINE_FUNCTION Chunk operator()(Chunk a, Chunk b) const {
    return a < b ? b : a;
  }
};

}  // namespace Kokkos::detail::simd

namespace Kokkos::Experimental {

// Joins the lanes, by default into their sum. With a mask only true lanes count, and with none of
// those the result is the identity.
template <class T, class Abi, detail::simd::Joins<T> Op = std::plus<>>
KOKKOS_FORCEINLINE_FUNCTION T reduce(const basic_simd<T, Abi>& values, Op op = {}) {
  using namespace detail::simd;
  using Join = std::conditional_t<TakesChunks<Op>, ByChunk<Op>, ByLane<Op>>;
  return detail::simd::fold(values.impl_lanes(), Join{op});
}

template <class T, class Abi, detail::simd::Joins<T> Op>
KOKKOS_FORCEINLINE_FUNCTION T reduce(const basic_simd<T, Abi>& values,
                                     const typename basic_simd<T, Abi>::mask_type& mask, Op op,
                                     std::type_identity_t<T> identity) {
  if (Experimental::none_of(mask)) return identity;
  return Experimental::reduce(Experimental::condition(mask, values, identity), op);
}

template <class T, class Abi, detail::simd::Joins<T> Op = std::plus<>>
KOKKOS_FORCEINLINE_FUNCTION T reduce(const basic_simd<T, Abi>& values,
                                     const typename basic_simd<T, Abi>::mask_type& mask,
                                     Op op = {}) {
  return Experimental::reduce(
      Experimental::condition(mask, values, detail::simd::identity_of<Op, T>()), op);
}

// The least and the greatest lane, with or without a mask.
template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION T reduce_min(const basic_simd<T, Abi>& values) {
  return detail::simd::fold(values.impl_lanes(), detail::simd::ByChunk<detail::simd::Least>());
}
template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION T reduce_max(const basic_simd<T, Abi>& values) {
  return detail::simd::fold(values.impl_lanes(), detail::simd::ByChunk<detail::simd::Greatest>());
}

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION T reduce_min(const basic_simd<T, Abi>& values,
                                         const typename basic_simd<T, Abi>::mask_type& mask) {
  return Experimental::reduce_min(
      Experimental::condition(mask, values, reduction_identity<T>::min()));
}
template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION T reduce_max(const basic_simd<T, Abi>& values,
                                         const typename basic_simd<T, Abi>::mask_type& mask) {
  return Experimental::reduce_max(
      Experimental::condition(mask, values, reduction_identity<T>::max()));
}

}  // namespace Kokkos::Experimental

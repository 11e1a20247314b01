// Gathers and scatters, over a pointer, an array, a View of rank 1, or anything with data() and
// size(). The `partial` forms pass over the indices that lie outside a range which knows its size.
#pragma once

#include <kokkos/simd/load_store.hpp>

#include <cstdint>
#include <type_traits>

namespace Kokkos::detail::simd {

template <class Range>
KOKKOS_FORCEINLINE_FUNCTION auto* first_of(Range& range) {
  if constexpr (requires { range.data(); }) {
    return range.data();
  } else {
    return range + 0;
  }
}

template <class Range>
using ElementOf = std::remove_cvref_t<decltype(*simd::first_of(std::declval<Range&>()))>;

// Calls access(offsets), with each index as a number of elements from the first.
template <class Range, class Index, class Abi, class Access>
KOKKOS_FORCEINLINE_FUNCTION auto with_offsets(const Range& range,
                                              const Experimental::basic_simd<Index, Abi>& indices,
                                              const Access& access) {
  static_assert(std::is_integral_v<Index>, "A gather or scatter needs a simd of integer indices.");
  if constexpr (requires { typename Range::impl_custom_accessor; })
    static_assert(std::is_void_v<typename Range::impl_custom_accessor>,
                  "A gather or scatter works on memory, and would bypass this View's accessor.");
  if constexpr (requires { range.stride(0); }) {
    static_assert(Range::rank() == 1, "A gather or scatter needs a View of rank 1.");
    if (range.stride(0) != 1) {
      using Offsets = Experimental::basic_simd<std::int64_t, Abi>;
      // Unsigned, because the index in a false lane may be anything.
      using Wrapping = Experimental::basic_simd<std::uint64_t, Abi>;
      return access(Offsets(Wrapping(indices) * range.stride(0)).impl_lanes());
    }
  }
  return access(indices.impl_lanes());
}

template <class Range, class Index, class Abi>
KOKKOS_FORCEINLINE_FUNCTION Experimental::basic_simd_mask<Index, Abi> inside(
    const Range& range, const Experimental::basic_simd<Index, Abi>& indices) {
  // A negative index converts to more than any size.
  using Wide = Experimental::basic_simd<std::uint64_t, Abi>;
  if constexpr (requires { range.size(); }) {
    return Wide(indices) < range.size();
  } else if constexpr (std::is_bounded_array_v<Range>) {
    return Wide(indices) < std::extent_v<Range>;
  } else {
    return Experimental::basic_simd_mask<Index, Abi>(true);
  }
}

}  // namespace Kokkos::detail::simd

namespace Kokkos::Experimental {

// Lane i is from[indices[i]], or 0 where the mask is false.
template <class V = void, class Range, class M, class Index, class Abi, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION auto unchecked_gather_from(Range&& from,
                                                       const basic_simd_mask<M, Abi>& mask,
                                                       const basic_simd<Index, Abi>& indices,
                                                       simd_flags<Flags...> = {}) {
  using Stored = basic_simd<detail::simd::ElementOf<Range>, Abi>;
  const typename Stored::mask_type active = mask;
  const Stored values(detail::simd::with_offsets(from, indices, [&](const auto& offsets) {
    return detail::simd::gather(detail::simd::first_of(from), offsets, active.impl_lanes());
  }));
  return detail::simd::AskedOr<V, Stored>(values);
}

// Stores each true lane i in to[indices[i]]. Where indices repeat, the highest lane wins.
template <class V, class Range, class M, class Index, class Abi, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION void unchecked_scatter_to(const V& values, Range&& to,
                                                      const basic_simd_mask<M, Abi>& mask,
                                                      const basic_simd<Index, Abi>& indices,
                                                      simd_flags<Flags...> = {}) {
  using Stored = basic_simd<detail::simd::ElementOf<Range>, Abi>;
  const typename Stored::mask_type active = mask;
  const Stored stored(values);
  detail::simd::with_offsets(to, indices, [&](const auto& offsets) {
    detail::simd::scatter(stored.impl_lanes(), detail::simd::first_of(to), offsets,
                          active.impl_lanes());
  });
}

template <class V = void, class Range, class M, class Index, class Abi, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION auto partial_gather_from(Range&& from,
                                                     const basic_simd_mask<M, Abi>& mask,
                                                     const basic_simd<Index, Abi>& indices,
                                                     simd_flags<Flags...> = {}) {
  const basic_simd_mask<M, Abi> inside = detail::simd::inside(from, indices);
  return Experimental::unchecked_gather_from<V>(from, mask && inside, indices);
}

template <class V, class Range, class M, class Index, class Abi, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION void partial_scatter_to(const V& values, Range&& to,
                                                    const basic_simd_mask<M, Abi>& mask,
                                                    const basic_simd<Index, Abi>& indices,
                                                    simd_flags<Flags...> = {}) {
  const basic_simd_mask<M, Abi> inside = detail::simd::inside(to, indices);
  Experimental::unchecked_scatter_to(values, to, mask && inside, indices);
}

// The forms without a mask, and the reference's other name for a scatter with one.
#define KOKKOSCTL_OTHER_FORMS(KIND)                                                               \
  template <class V = void, class Range, class Index, class Abi, class... Flags>                  \
  KOKKOS_FORCEINLINE_FUNCTION auto KIND##_gather_from(                                            \
      Range&& from, const basic_simd<Index, Abi>& indices, simd_flags<Flags...> = {}) {           \
    return Experimental::KIND##_gather_from<V>(from, basic_simd_mask<Index, Abi>(true), indices); \
  }                                                                                               \
  template <class V, class Range, class Index, class Abi, class... Flags>                         \
  KOKKOS_FORCEINLINE_FUNCTION void KIND##_scatter_to(const V& values, Range&& to,                 \
                                                     const basic_simd<Index, Abi>& indices,       \
                                                     simd_flags<Flags...> = {}) {                 \
    Experimental::KIND##_scatter_to(values, to, basic_simd_mask<Index, Abi>(true), indices);      \
  }                                                                                               \
  template <class V, class Range, class... Rest>                                                  \
  KOKKOS_FORCEINLINE_FUNCTION void KIND##_scatter_from(const V& values, Range&& to,               \
                                                       const Rest&... rest) {                     \
    Experimental::KIND##_scatter_to(values, to, rest...);                                         \
  }
KOKKOSCTL_OTHER_FORMS(unchecked)
KOKKOSCTL_OTHER_FORMS(partial)
#undef KOKKOSCTL_OTHER_FORMS

}  // namespace Kokkos::Experimental

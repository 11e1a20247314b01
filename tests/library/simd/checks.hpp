// Compares each simd operation with scalar code. A check runs in a kernel or in a plain program,
// and returns the line that failed, or 0. Its `seed` is unknown to the compiler.
#pragma once

#include <kokkos/simd/simd.hpp>

#include <cstdint>
#include <functional>
#include <type_traits>

#define VERIFY(...) \
  if (!(__VA_ARGS__)) return __LINE__

// Lane i of VALUES has the bits of EXPECTED, which may use i.
#define VERIFY_LANES(VALUES, EXPECTED)                                    \
  do {                                                                    \
    const auto computed = (VALUES);                                       \
    for (std::size_t i = 0; i < computed.size(); ++i) {                   \
      VERIFY(checks::same(computed[i], decltype(computed[i])(EXPECTED))); \
    }                                                                     \
  } while (false)

namespace checks {

namespace kx = Kokkos::Experimental;

template <class T>
KOKKOS_FUNCTION bool same(T a, T b) {
  if constexpr (std::is_floating_point_v<T>) {
    if (Kokkos::isnan(a)) return Kokkos::isnan(b);
    if (Kokkos::signbit(a) != Kokkos::signbit(b)) return false;
  }
  return a == b;
}

KOKKOS_INLINE_FUNCTION unsigned scramble(unsigned seed, std::size_t lane) {
  const unsigned x = (seed * 64 + static_cast<unsigned>(lane) + 1) * 2654435761U;
  return (x ^ (x >> 15)) * 2246822519U >> 8;
}

// Never zero. Reals are quarters, so that sums are exact and rounding meets ties.
template <class V>
KOKKOS_FUNCTION V some_values(unsigned seed) {
  using T = typename V::value_type;
  return V([seed](std::size_t i) {
    const unsigned bits = scramble(seed, i);
    const auto size = static_cast<T>(1 + bits % 11);
    const auto value = static_cast<T>(bits & 256 ? -size : size);
    return std::is_floating_point_v<T> ? value / 4 : value;
  });
}

// Seed 0 gives no lane, and seed 1 gives all.
template <class V>
KOKKOS_FUNCTION typename V::mask_type some_mask(unsigned seed) {
  return typename V::mask_type(
      [seed](std::size_t i) { return seed < 2 ? seed == 1 : scramble(seed + 7, i) % 2 == 0; });
}

template <class V>
KOKKOS_FUNCTION int operators(unsigned seed) {
  using T = typename V::value_type;
  const V a = some_values<V>(seed), b = some_values<V>(seed + 100);
  VERIFY_LANES(V(), 0);
  VERIFY_LANES(V([](auto lane) { return decltype(lane)::value; }), i);
  VERIFY_LANES(4 * a + b - 1, 4 * a[i] + b[i] - 1);
  VERIFY_LANES(-a * b, T(-a[i]) * b[i]);
  VERIFY_LANES(a / b, a[i] / b[i]);
  V c = a;
  VERIFY_LANES((((c += b) *= 2) -= a) /= b, T((a[i] + b[i]) * 2 - a[i]) / b[i]);
  VERIFY_LANES(a == b, a[i] == b[i]);
  VERIFY_LANES(a != b, a[i] != b[i]);
  VERIFY_LANES(a < b, a[i] < b[i]);
  VERIFY_LANES(a <= b, a[i] <= b[i]);
  VERIFY_LANES(a > 2, a[i] > 2);
  VERIFY_LANES(2 >= b, 2 >= b[i]);
  VERIFY_LANES(kx::condition(a < b, a, 7), a[i] < b[i] ? a[i] : 7);
  VERIFY_LANES(Kokkos::min(a, b), Kokkos::min(a[i], b[i]));
  VERIFY_LANES(kx::max(a, b), Kokkos::max(a[i], b[i]));
  VERIFY_LANES(Kokkos::abs(a), a[i] > 0 ? a[i] : -a[i]);
  if constexpr (std::is_integral_v<T>) {
    const V by = b & 3;
    VERIFY_LANES((a % b) ^ (~a | b), (a[i] % b[i]) ^ (~a[i] | b[i]));
    VERIFY_LANES((a << by) + (a >> 2), (a[i] << by[i]) + (a[i] >> 2));
    VERIFY_LANES((c = a) >>= by, a[i] >> by[i]);
  }
  return 0;
}

template <class V>
KOKKOS_FUNCTION int masks(unsigned seed) {
  using M = typename V::mask_type;
  const M p = some_mask<V>(seed), q = some_mask<V>(seed + 100);
  VERIFY_LANES(p && !q, p[i] && !q[i]);
  VERIFY_LANES(p || ~q, p[i] || !q[i]);
  VERIFY_LANES(p == q, p[i] == q[i]);
  VERIFY_LANES(p != q, p[i] != q[i]);
  VERIFY_LANES(p < q, !p[i] && q[i]);
  VERIFY_LANES(p <= q, !p[i] || q[i]);
  VERIFY_LANES(p > q, p[i] && !q[i]);
  VERIFY_LANES(p >= q, p[i] || !q[i]);
  VERIFY(all_of(M(true)) && none_of(M(false)));
  for (std::size_t lane = 0; lane < M::size(); ++lane) {
    const M one([lane](std::size_t i) { return i == lane; });
    VERIFY(any_of(one) && !all_of(!one));
  }
  return 0;
}

template <class V, class U>
KOKKOS_FUNCTION int conversions_to(unsigned seed) {
  using Other = kx::basic_simd<U, typename V::abi_type>;
  using OtherMask = typename Other::mask_type;
  const V a = some_values<V>(seed);
  const auto mask = some_mask<V>(seed);
  // A large unsigned value may not fit, nor a negative real.
  const V small = kx::condition(a > 0 && a < 12, a, 3);
  VERIFY_LANES(Other(small), small[i]);
  VERIFY_LANES(!OtherMask(mask), !mask[i]);
  U stored[V::size()] = {};
  kx::simd_partial_store(small, stored, mask);
  VERIFY_LANES(kx::simd_unchecked_load<V>(stored), mask[i] ? U(small[i]) : U());
  return 0;
}

template <class V>
KOKKOS_FUNCTION int memory(unsigned seed) {
  using T = typename V::value_type;
  constexpr std::size_t n = V::size();
  const V a = some_values<V>(seed), b = some_values<V>(seed + 100);
  const auto mask = some_mask<V>(seed);
  alignas(64) T cells[2 * n + 2] = {};
  T* const at = cells + 1 + seed % n;

  kx::simd_unchecked_store(a, at);
  VERIFY_LANES(a, at[i]);
  VERIFY_LANES(V(at, kx::simd_flag_default), a[i]);
  kx::simd_partial_store(b, at, mask, kx::simd_flag_default);
  VERIFY_LANES(kx::simd_partial_load<V>(at), mask[i] ? b[i] : a[i]);
  VERIFY_LANES(kx::simd_partial_load(at, !mask), mask[i] ? 0 : a[i]);
  VERIFY(at[-1] == 0 && at[n] == 0);

  V c = 5;
  where(mask, c).copy_from(at, kx::element_aligned_tag());
  VERIFY_LANES(c, mask[i] ? b[i] : 5);
  where(!mask, b).copy_to(at, kx::element_aligned_tag());
  VERIFY_LANES(b, at[i]);
  a.copy_to(cells, kx::vector_aligned_tag());
  c.copy_from(cells, kx::simd_flag_aligned);
  VERIFY_LANES(c, a[i]);
  return 0;
}

template <class V, class Index>
KOKKOS_FUNCTION int gathers_by(unsigned seed) {
  using T = typename V::value_type;
  using Indices = kx::basic_simd<Index, typename V::abi_type>;
  constexpr std::size_t n = V::size();
  const V a = some_values<V>(seed);
  const auto mask = some_mask<V>(seed);
  const Indices indices([seed](std::size_t i) { return scramble(seed, i) % n; });
  T cells[n], expected[n];
  for (std::size_t i = 0; i < n; ++i) cells[i] = expected[i] = static_cast<T>(20 + i);

  VERIFY_LANES(kx::unchecked_gather_from<V>(cells, indices), 20 + indices[i]);
  V c = 5;
  where(mask, c).gather_from(cells, indices);
  VERIFY_LANES(c, mask[i] ? 20 + indices[i] : 5);
  const Indices wild = indices * 3 - 2;
  VERIFY_LANES(kx::partial_gather_from(cells, wild), std::size_t(wild[i]) < n ? 20 + wild[i] : 0);

  where(mask, a).scatter_to(cells, indices);
  kx::partial_scatter_to(c, cells, wild);
  for (std::size_t i = 0; i < n; ++i) {
    if (mask[i]) expected[indices[i]] = a[i];
  }
  for (std::size_t i = 0; i < n; ++i) {
    if (std::size_t(wild[i]) < n) expected[wild[i]] = c[i];
  }
  VERIFY_LANES(V(cells), expected[i]);
  return 0;
}

template <class V>
KOKKOS_FUNCTION int reductions(unsigned seed) {
  using T = typename V::value_type;
  using Identity = Kokkos::reduction_identity<T>;
  const V a = some_values<V>(seed);
  const auto mask = some_mask<V>(seed);
  const V factors = kx::condition(a > 2, 2, 1);
  T sum = 0, least = a[0], greatest = a[0];
  T masked_sum = 0, masked_product = 1;
  T masked_least = Identity::min(), masked_greatest = Identity::max();
  for (std::size_t i = 0; i < V::size(); ++i) {
    sum += a[i];
    least = Kokkos::min(least, a[i]);
    greatest = Kokkos::max(greatest, a[i]);
    if (!mask[i]) continue;
    masked_sum += a[i];
    masked_product *= factors[i];
    masked_least = Kokkos::min(masked_least, a[i]);
    masked_greatest = Kokkos::max(masked_greatest, a[i]);
  }
  VERIFY(reduce(a) == sum && reduce_min(a) == least && reduce_max(a) == greatest);
  VERIFY(reduce(a, [](auto x, auto y) { return x < y ? y : x; }) == greatest);
  VERIFY(reduce(a, mask) == masked_sum);
  VERIFY(reduce(factors, mask, std::multiplies<>()) == masked_product);
  VERIFY(hmin(where(mask, a)) == masked_least && hmax(where(mask, a)) == masked_greatest);
  VERIFY(reduce(where(mask, a), 0, std::plus<T>()) == masked_sum);
  return 0;
}

template <class V>
KOKKOS_FUNCTION int assignments(unsigned seed) {
  const V a = some_values<V>(seed), b = some_values<V>(seed + 100);
  const auto mask = some_mask<V>(seed);
  V c = a;
  where(mask, c) = b;
  where(!mask, c) += 2;
  where(mask, c) /= kx::condition(mask, a, 0);
  VERIFY_LANES(c, mask[i] ? b[i] / a[i] : a[i] + 2);
  return 0;
}

// An optimiser that loses track of aliasing moves these lane accesses past the vector ones.
template <class T>
KOKKOS_FUNCTION int lane_writes(unsigned seed) {
  using V = kx::native_simd<T>;
  const V b = some_values<kx::simd<T, V::size()>>(seed + 100);
  const auto mask = some_mask<V>(seed);
  V c = some_values<V>(seed);
  T plain[V::size()];
  c.copy_to(plain);
  auto written = mask;
  for (std::size_t step = 0; step < 3; ++step) {
    const std::size_t lane = scramble(seed, step) % V::size();
    c[lane] = c[0] + 1;
    c += b;
    c[0] -= c[lane];
    plain[lane] = plain[0] + 1;
    for (std::size_t i = 0; i < V::size(); ++i) plain[i] += b[i];
    plain[0] -= plain[lane];
    VERIFY_LANES(c, plain[i]);

    written = mask;
    written[lane] = !written[lane];
    VERIFY_LANES(!written, mask[i] == (i == lane));
  }
  return 0;
}

// The functions that have vector instructions.
template <class V>
KOKKOS_FUNCTION int quick_maths(unsigned seed) {
  using T = typename V::value_type;
  const V a = some_values<V>(seed), b = some_values<V>(seed + 100);
  const V odd = kx::condition(some_mask<V>(seed), a, b * 0) / kx::condition(b > 1, 0, b);
  VERIFY_LANES(V(T(-0.0)), -0.0);
  VERIFY_LANES(-odd, -odd[i]);
  VERIFY_LANES(odd >= a, odd[i] >= a[i]);
  VERIFY_LANES(odd != Kokkos::max(odd, odd), Kokkos::isnan(odd[i]));
  VERIFY_LANES(Kokkos::min(odd, a), a[i] < odd[i] ? a[i] : odd[i]);
  VERIFY_LANES(Kokkos::max(a, odd), a[i] < odd[i] ? odd[i] : a[i]);
  VERIFY_LANES(abs(odd), Kokkos::fabs(odd[i]));
  VERIFY_LANES(sqrt(odd), Kokkos::sqrt(odd[i]));
  VERIFY_LANES(Kokkos::copysign(odd, a), Kokkos::copysign(odd[i], a[i]));
  VERIFY_LANES(Kokkos::floor(a), Kokkos::floor(a[i]));
  VERIFY_LANES(Kokkos::ceil(a), Kokkos::ceil(a[i]));
  VERIFY_LANES(Kokkos::trunc(odd), Kokkos::trunc(odd[i]));
  VERIFY_LANES(Kokkos::round(a), Kokkos::rint(a[i]));
  const V third = a / 3;
  VERIFY_LANES(Kokkos::fma(third, 3, -a), Kokkos::fma(third[i], T(3), -a[i]));
  return 0;
}

template <class V>
KOKKOS_FUNCTION int other_maths(unsigned seed) {
  const V a = some_values<V>(seed), b = some_values<V>(seed + 100);
#define VERIFY_ONE(NAME) VERIFY_LANES(Kokkos::NAME(a), Kokkos::NAME(a[i]))
  // clang-format off
  VERIFY_ONE(exp); VERIFY_ONE(exp2); VERIFY_ONE(expm1); VERIFY_ONE(cbrt);
  VERIFY_ONE(log); VERIFY_ONE(log2); VERIFY_ONE(log10); VERIFY_ONE(log1p);
  VERIFY_ONE(sin); VERIFY_ONE(cos); VERIFY_ONE(tan);
  VERIFY_ONE(asin); VERIFY_ONE(acos); VERIFY_ONE(atan);
  VERIFY_ONE(sinh); VERIFY_ONE(cosh); VERIFY_ONE(tanh);
  VERIFY_ONE(asinh); VERIFY_ONE(acosh); VERIFY_ONE(atanh);
  VERIFY_ONE(erf); VERIFY_ONE(erfc); VERIFY_ONE(tgamma); VERIFY_ONE(lgamma);
  // clang-format on
#undef VERIFY_ONE
  VERIFY_LANES(kx::pow(a, b), Kokkos::pow(a[i], b[i]));
  VERIFY_LANES(kx::atan2(a, b), Kokkos::atan2(a[i], b[i]));
  VERIFY_LANES(kx::hypot(a, b), Kokkos::hypot(a[i], b[i]));
  VERIFY_LANES(kx::hypot(a, b, a), Kokkos::hypot(a[i], b[i], a[i]));
  using Integers = kx::basic_simd<int, typename V::abi_type>;
  VERIFY_LANES(Kokkos::sqrt(Integers(a * a)), Kokkos::sqrt(double(int(a[i] * a[i]))));
  return 0;
}

// Index is also the type that V is converted to.
template <class V, class Index>
KOKKOS_FUNCTION int all_but_other_maths(unsigned seed) {
  if (const int line = operators<V>(seed)) return line;
  if (const int line = masks<V>(seed)) return line;
  if (const int line = conversions_to<V, Index>(seed)) return line;
  if (const int line = memory<V>(seed)) return line;
  if (const int line = gathers_by<V, Index>(seed)) return line;
  if (const int line = reductions<V>(seed)) return line;
  if constexpr (std::is_floating_point_v<typename V::value_type>) {
    if (const int line = quick_maths<V>(seed)) return line;
  }
  if (const int line = lane_writes<typename V::value_type>(seed)) return line;
  return assignments<V>(seed);
}

}  // namespace checks

// The functions of <cmath>, for host and device. Wherever it can be, Kokkos::sqrt is std::sqrt
// itself, so that an unqualified call stays unambiguous under any using-directives.
#pragma once

#include <kokkos/base/macros.hpp>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <numbers>
#include <type_traits>

// The functions that share a signature. Each calls X(name) for every one of them.
// clang-format off
#define KOKKOSCTL_MATH_REAL_TO_REAL(X)                                          \
  X(fabs) X(exp) X(exp2) X(expm1) X(log) X(log10) X(log2) X(log1p) X(sqrt)      \
  X(cbrt) X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh)  \
  X(asinh) X(acosh) X(atanh) X(erf) X(erfc) X(tgamma) X(lgamma) X(ceil)         \
  X(floor) X(trunc) X(round) X(nearbyint) X(rint) X(logb)
#define KOKKOSCTL_MATH_REAL_TO_INTEGER(X) X(lround) X(llround) X(lrint) X(llrint) X(ilogb)
#define KOKKOSCTL_MATH_REAL_TO_BOOL(X) X(isfinite) X(isinf) X(isnan) X(signbit)
#define KOKKOSCTL_MATH_TWO_REALS(X) \
  X(fmod) X(remainder) X(fmax) X(fmin) X(fdim) X(atan2) X(copysign) X(nextafter)
#define KOKKOSCTL_MATH_OTHERS(X) \
  X(fma) X(remquo) X(frexp) X(ldexp) X(modf) X(scalbn) X(scalbln) X(nexttoward)
// clang-format on

namespace Kokkos {

namespace numbers = std::numbers;

namespace detail {

template <class... T>
concept Arithmetic = (std::is_arithmetic_v<T> && ...);

// The type that <cmath> returns: integers count as double, and the widest argument wins.
template <class... T>
using Promoted = std::common_type_t<std::conditional_t<std::is_floating_point_v<T>, T, double>...>;

// The type to compute in. A GPU has no long double, and nvcc objects even to code that never runs.
#ifdef KOKKOSCTL_DEVICE_PASS
template <class... T>
using Working = std::conditional_t<std::is_same_v<Promoted<T...>, float>, float, double>;
#else
template <class... T>
using Working = Promoted<T...>;
#endif

}  // namespace detail

#define KOKKOSCTL_IMPORT_WITH_SUFFIXES(NAME) using std::NAME, ::NAME##f, ::NAME##l;
KOKKOSCTL_MATH_REAL_TO_REAL(KOKKOSCTL_IMPORT_WITH_SUFFIXES)
KOKKOSCTL_MATH_TWO_REALS(KOKKOSCTL_IMPORT_WITH_SUFFIXES)
KOKKOSCTL_MATH_OTHERS(KOKKOSCTL_IMPORT_WITH_SUFFIXES)
#if defined(KOKKOSCTL_SYCL) && defined(KOKKOSCTL_DEVICE_PASS)
// SYCL's devices lack these. They are templates so that they give way where the standard's are
// visible too.
#define KOKKOSCTL_ROUND_TO(INTEGER, NAME, ROUND) \
  template <class = void>                        \
  INTEGER NAME(double x) {                       \
    return static_cast<INTEGER>(std::ROUND(x));  \
  }                                              \
  template <class T>                             \
    requires std::is_arithmetic_v<T>             \
  INTEGER NAME(T x) {                            \
    return static_cast<INTEGER>(std::ROUND(x));  \
  }                                              \
  template <class = void>                        \
  INTEGER NAME##f(float x) {                     \
    return static_cast<INTEGER>(std::ROUND(x));  \
  }                                              \
  using ::NAME##l;
KOKKOSCTL_ROUND_TO(long, lround, round)
KOKKOSCTL_ROUND_TO(long long, llround, round)
KOKKOSCTL_ROUND_TO(long, lrint, rint)
KOKKOSCTL_ROUND_TO(long long, llrint, rint)
#undef KOKKOSCTL_ROUND_TO
KOKKOSCTL_IMPORT_WITH_SUFFIXES(ilogb)

template <class = void>
double nan(const char* /*payload*/) {
  return std::numeric_limits<double>::quiet_NaN();
}
template <class = void>
float nanf(const char* /*payload*/) {
  return std::numeric_limits<float>::quiet_NaN();
}
using ::nanl;
#else
KOKKOSCTL_MATH_REAL_TO_INTEGER(KOKKOSCTL_IMPORT_WITH_SUFFIXES)
KOKKOSCTL_IMPORT_WITH_SUFFIXES(nan)
#endif
#undef KOKKOSCTL_IMPORT_WITH_SUFFIXES

using ::hypotf, ::hypotl, ::powf, ::powl;
using std::abs, std::isfinite, std::isnan, std::signbit;

#ifdef KOKKOS_COMPILER_NVCC
// nvcc 13 takes a constant NaN for an infinity when it evaluates std::isinf at compile time. These
// are templates so that they give way where the standard's are visible too.
template <class = void>
KOKKOS_FUNCTION bool isinf(float x) {
  return std::isinf(x);
}
template <class = void>
KOKKOS_FUNCTION bool isinf(double x) {
  return std::isinf(x);
}
template <class = void>
bool isinf(long double x) {
  return std::isinf(x);
}
#else
using std::isinf;
#endif

// nvcc leaves the overloads for integers and for mixed types on the host. These have the same
// parameters and a constraint, so they are chosen instead.
#ifdef KOKKOS_COMPILER_NVCC
namespace detail {
template <class... T>
concept PromotedToDouble = Arithmetic<T...> && std::is_same_v<Promoted<T...>, double>;
}

#define KOKKOSCTL_PROMOTE_ONE(NAME)           \
  template <class T>                          \
    requires std::is_integral_v<T>            \
  KOKKOS_FUNCTION auto NAME(T x) {            \
    return std::NAME(static_cast<double>(x)); \
  }
#define KOKKOSCTL_PROMOTE_TWO(NAME)                                   \
  template <class T, class U>                                         \
    requires detail::PromotedToDouble<T, U>                           \
  KOKKOS_FUNCTION double NAME(T x, U y) {                             \
    return std::NAME(static_cast<double>(x), static_cast<double>(y)); \
  }
#define KOKKOSCTL_PROMOTE_FIRST(NAME, SECOND)         \
  template <class T>                                  \
    requires std::is_integral_v<T>                    \
  KOKKOS_FUNCTION double NAME(T x, SECOND second) {   \
    return std::NAME(static_cast<double>(x), second); \
  }
KOKKOSCTL_MATH_REAL_TO_REAL(KOKKOSCTL_PROMOTE_ONE)
KOKKOSCTL_MATH_REAL_TO_INTEGER(KOKKOSCTL_PROMOTE_ONE)
KOKKOSCTL_MATH_REAL_TO_BOOL(KOKKOSCTL_PROMOTE_ONE)
KOKKOSCTL_MATH_TWO_REALS(KOKKOSCTL_PROMOTE_TWO)
KOKKOSCTL_PROMOTE_FIRST(frexp, int*)
KOKKOSCTL_PROMOTE_FIRST(ldexp, int)
KOKKOSCTL_PROMOTE_FIRST(scalbn, int)
KOKKOSCTL_PROMOTE_FIRST(scalbln, long)
#undef KOKKOSCTL_PROMOTE_ONE
#undef KOKKOSCTL_PROMOTE_TWO
#undef KOKKOSCTL_PROMOTE_FIRST

template <class T, class U>
  requires detail::PromotedToDouble<T, U>
KOKKOS_FUNCTION double remquo(T x, U y, int* quotient) {
  return std::remquo(static_cast<double>(x), static_cast<double>(y), quotient);
}
template <class T, class U, class V>
  requires detail::PromotedToDouble<T, U, V>
KOKKOS_FUNCTION double fma(T x, U y, V z) {
  return std::fma(static_cast<double>(x), static_cast<double>(y), static_cast<double>(z));
}
#endif

// Some GPU compiler lacks each of the rest, or in the case of pow(float, int) gives it the wrong
// type. They are templates, so that a call which also finds the function in std or the global
// namespace takes that one. The overloads for double serve proxies, such as an atomic View's.

#define KOKKOSCTL_TWO_REALS(NAME)                           \
  template <class T, class U>                               \
    requires detail::Arithmetic<T, U>                       \
  KOKKOS_FUNCTION detail::Promoted<T, U> NAME(T x, U y) {   \
    using W = detail::Working<T, U>;                        \
    return std::NAME(static_cast<W>(x), static_cast<W>(y)); \
  }                                                         \
  template <class = void>                                   \
  KOKKOS_FUNCTION double NAME(double x, double y) {         \
    return std::NAME(x, y);                                 \
  }
KOKKOSCTL_TWO_REALS(pow)
KOKKOSCTL_TWO_REALS(hypot)
#undef KOKKOSCTL_TWO_REALS

template <class T, class U, class V>
  requires detail::Arithmetic<T, U, V>
KOKKOS_FUNCTION detail::Promoted<T, U, V> hypot(T x, U y, V z) {
  return Kokkos::hypot(Kokkos::hypot(static_cast<detail::Working<T, U, V>>(x), y), z);
}

namespace detail {

template <class T>
inline constexpr T smallest_normal = std::numeric_limits<T>::min();

template <class T>
KOKKOS_FUNCTION int classify(T x, T normal_from) {
  if (std::isnan(x)) return FP_NAN;
  if (std::isinf(x)) return FP_INFINITE;
  if (x == 0) return FP_ZERO;
  return std::fabs(x) < normal_from ? FP_SUBNORMAL : FP_NORMAL;
}

}  // namespace detail

template <class T>
  requires detail::Arithmetic<T>
KOKKOS_FUNCTION int fpclassify(T x) {
  using W = detail::Working<T>;
  return detail::classify<W>(static_cast<W>(x), detail::smallest_normal<W>);
}
template <class T>
  requires detail::Arithmetic<T>
KOKKOS_FUNCTION bool isnormal(T x) {
  return Kokkos::fpclassify(x) == FP_NORMAL;
}

// A GPU has no floating-point exceptions, so plain comparisons are quiet there.
#define KOKKOSCTL_QUIET_COMPARISON(NAME, ON_DEVICE)           \
  template <class T, class U>                                 \
    requires detail::Arithmetic<T, U>                         \
  KOKKOS_FUNCTION bool NAME(T left, U right) {                \
    const auto x = static_cast<detail::Working<T, U>>(left);  \
    const auto y = static_cast<detail::Working<T, U>>(right); \
    KOKKOSCTL_ON_HOST((return std::NAME(x, y);))              \
    KOKKOS_IF_ON_DEVICE((return ON_DEVICE;))                  \
  }
KOKKOSCTL_QUIET_COMPARISON(isgreater, x > y)
KOKKOSCTL_QUIET_COMPARISON(isgreaterequal, x >= y)
KOKKOSCTL_QUIET_COMPARISON(isless, x < y)
KOKKOSCTL_QUIET_COMPARISON(islessequal, x <= y)
KOKKOSCTL_QUIET_COMPARISON(islessgreater, (x < y) || (x > y))
KOKKOSCTL_QUIET_COMPARISON(isunordered, std::isnan(x) || std::isnan(y))
#undef KOKKOSCTL_QUIET_COMPARISON

// 1 / sqrt(x), by the vendor's own function on a GPU.
template <detail::Arithmetic T>
KOKKOS_FUNCTION detail::Promoted<T> rsqrt(T x) {
  const auto working = static_cast<detail::Working<T>>(x);
  KOKKOSCTL_ON_HOST((return 1 / std::sqrt(working);))
  KOKKOS_IF_ON_DEVICE((return detail::vendor::reciprocal_sqrt(working);))
}
// 1 / x.
template <detail::Arithmetic T>
KOKKOS_FUNCTION detail::Promoted<T> rcp(T x) {
  return 1 / static_cast<detail::Working<T>>(x);
}

#define KOKKOSCTL_WITH_SUFFIXES(NAME)          \
  template <class = void>                      \
  KOKKOS_FUNCTION float NAME##f(float x) {     \
    return Kokkos::NAME(x);                    \
  }                                            \
  template <class Long = long double>          \
  Long NAME##l(long double x) {                \
    return Kokkos::NAME(static_cast<Long>(x)); \
  }
KOKKOSCTL_WITH_SUFFIXES(rsqrt)
KOKKOSCTL_WITH_SUFFIXES(rcp)
#undef KOKKOSCTL_WITH_SUFFIXES

}  // namespace Kokkos

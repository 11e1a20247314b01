// rand<Generator, T>: draws a T, for code that is generic in T. Programs specialise it for their
// own types.
#pragma once

#include <kokkos/base/complex.hpp>
#include <kokkos/base/half_math.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

namespace Kokkos {

// draw(generator), draw(generator, range) and draw(generator, start, end) give a T.
template <class Generator, class T>
struct rand;

template <class Generator, class T>
  requires std::is_integral_v<T>
struct rand<Generator, T> {
  // The reference gives a char as a short.
  using Result = std::conditional_t<std::is_same_v<T, char>, short, T>;

  KOKKOS_FUNCTION static constexpr Result max() {
    return std::numeric_limits<T>::max() - (sizeof(T) == 8 ? 1 : 0);
  }

  KOKKOS_FUNCTION static Result draw(Generator& generator) {
    if constexpr (sizeof(T) < 4)
      return draw(generator, static_cast<T>(max()));
    else if constexpr (sizeof(T) == 4)
      return std::is_signed_v<T> ? static_cast<T>(generator.rand())
                                 : static_cast<T>(generator.urand());
    else
      return std::is_signed_v<T> ? static_cast<T>(generator.rand64())
                                 : static_cast<T>(generator.urand64());
  }
  KOKKOS_FUNCTION static Result draw(Generator& generator, T range) {
    return draw(generator, T{0}, range);
  }
  KOKKOS_FUNCTION static Result draw(Generator& generator, T start, T end) {
    if constexpr (sizeof(T) == 8 && std::is_signed_v<T>)
      return generator.rand64(start, end);
    else if constexpr (sizeof(T) == 8)
      return generator.urand64(start, end);
    else if constexpr (std::is_signed_v<T>)
      return static_cast<Result>(generator.rand(start, end));
    else
      return static_cast<Result>(generator.urand(start, end));
  }
};

template <class Generator, class T>
  requires detail::FloatingPoint<T>
struct rand<Generator, T> {
  KOKKOS_FUNCTION static constexpr T max() { return T(1); }

  KOKKOS_FUNCTION static T draw(Generator& generator) { return draw(generator, max()); }
  KOKKOS_FUNCTION static T draw(Generator& generator, T range) {
    if constexpr (detail::is_half<T>)
      return draw(generator, T(0), range);
    else if constexpr (std::is_same_v<T, float>)
      return generator.frand(range);
    else
      return range * generator.drand();
  }
  KOKKOS_FUNCTION static T draw(Generator& generator, T start, T end) {
    if constexpr (detail::is_half<T>) {
      const T rounded(generator.frand(static_cast<float>(start), static_cast<float>(end)));
      return rounded == end ? Kokkos::nextafter(end, start) : rounded;
    } else if constexpr (std::is_same_v<T, float>) {
      return generator.frand(start, end);
    } else {
      return generator.drand(static_cast<double>(start), static_cast<double>(end));
    }
  }
};

// Uniform over a rectangle.
template <class Generator, class T>
struct rand<Generator, complex<T>> {
  using Part = rand<Generator, T>;

  KOKKOS_FUNCTION static complex<T> max() { return {Part::max(), Part::max()}; }

  KOKKOS_FUNCTION static complex<T> draw(Generator& generator) { return draw(generator, max()); }
  KOKKOS_FUNCTION static complex<T> draw(Generator& generator, const complex<T>& range) {
    const T real = Part::draw(generator, range.real());
    return {real, Part::draw(generator, range.imag())};
  }
  KOKKOS_FUNCTION static complex<T> draw(Generator& generator, const complex<T>& start,
                                         const complex<T>& end) {
    const T real = Part::draw(generator, start.real(), end.real());
    return {real, Part::draw(generator, start.imag(), end.imag())};
  }
};

}  // namespace Kokkos

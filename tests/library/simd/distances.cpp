// A kernel as a program would write it. disassemble.cmake reads what the compiler makes of it.
#include <Kokkos_SIMD.hpp>

namespace kx = Kokkos::Experimental;

using Simd = kx::simd<double>;
using Vector = Kokkos::View<double*, Kokkos::HostSpace>;

void distances(const Vector& x, const Vector& y, const Vector& far) {
  constexpr std::size_t width = Simd::size();
  const Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace> chunks(0, x.size() / width);
  Kokkos::parallel_for(chunks, [=](std::size_t chunk) {
    const Simd a(&x(chunk * width)), b(&y(chunk * width));
    const Simd distance = Kokkos::sqrt(Kokkos::fma(a, a, b * b));
    kx::simd_partial_store(Kokkos::floor(distance), &far(chunk * width), distance > 1);
  });
}

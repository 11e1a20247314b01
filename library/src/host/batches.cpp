// Adds up a batch of terms, neighbours first.
#include <kokkos/host/launch.hpp>

namespace Kokkos::detail::host {
namespace {

// Wider vectors are no faster here, as their shuffles cost more.
using Floats [[gnu::vector_size(16)]] = float;

// Cuts `Count` terms into four runs, and returns their sums.
template <int Count>
KOKKOSCTL_ALWAYS_INLINE Floats sums_of_runs(const float* terms) {
  if constexpr (Count == 4) {
    return Floats{terms[0], terms[1], terms[2], terms[3]};
  } else {
    const Floats a = sums_of_runs<Count / 2>(terms);
    const Floats b = sums_of_runs<Count / 2>(terms + Count / 2);
    return Floats{a[0], a[2], b[0], b[2]} + Floats{a[1], a[3], b[1], b[3]};
  }
}

// Two doubles to a vector would need as many shuffles as this needs additions.
template <int Count>
KOKKOSCTL_ALWAYS_INLINE double sum_of_halves(const double* terms) {
  if constexpr (Count == 1)
    return *terms;
  else
    return sum_of_halves<Count / 2>(terms) + sum_of_halves<Count / 2>(terms + Count / 2);
}

}  // namespace

float sum_of_batch(const float (&terms)[batch_size]) noexcept {
  const Floats sums = sums_of_runs<batch_size>(terms);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

double sum_of_batch(const double (&terms)[batch_size]) noexcept {
  return sum_of_halves<batch_size>(terms);
}

}  // namespace Kokkos::detail::host

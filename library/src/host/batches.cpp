// Adds up batches of terms in pairs: first across the batches, which vectorises, then along one.
//
// Running sums side by side would be faster. But where neighbouring terms cancel, each of those
// grows without bound, and so does its rounding error. Here no sum has more than `most_batches`
// terms before it meets its neighbours.
#include <kokkos/host/launch.hpp>

#include <cmath>
#include <cstddef>
#include <numeric>

namespace Kokkos::detail::host {
namespace {

// The pairwise sum of `Count` terms that lie `Step` apart.
template <int Count, std::ptrdiff_t Step, class Term>
KOKKOSCTL_ALWAYS_INLINE Term sum_of_halves(const Term* terms) {
  if constexpr (Count == 1)
    return *terms;
  else
    return sum_of_halves<Count / 2, Step>(terms) +
           sum_of_halves<Count - Count / 2, Step>(terms + Count / 2 * Step);
}

// `count` is at most `Batches`.
template <int Batches, class Term>
KOKKOSCTL_ALWAYS_INLINE Term pairwise_sum(const Term* terms, int count) {
  if constexpr (Batches > 1)
    if (count < Batches) return pairwise_sum<Batches - 1>(terms, count);
  Term across[batch_size];
  for (int k = 0; k < batch_size; ++k) across[k] = sum_of_halves<Batches, batch_size>(terms + k);
  return sum_of_halves<batch_size, 1>(across);
}

// Terms near the largest number may overflow in pairs, and yet cancel in their own order.
template <class Term>
Term sum_of(const Term* terms, int count) {
  const Term sum = pairwise_sum<most_batches>(terms, count);
  return std::isfinite(sum)
             ? sum
             : std::accumulate(terms, terms + std::ptrdiff_t{count} * batch_size, Term{0});
}

}  // namespace

float sum_of_batches(const float* terms, int count) noexcept { return sum_of(terms, count); }
double sum_of_batches(const double* terms, int count) noexcept { return sum_of(terms, count); }

}  // namespace Kokkos::detail::host

// Adds up a batch of terms in pairs: first across its rows, which vectorises, then along one.
//
// Running sums side by side would be faster. But where neighbouring terms cancel, each of those
// grows without bound, and so does its rounding error. Here no sum has more than `most_rows` terms
// before it meets its neighbours.
#include <kokkos/host/batch.hpp>

#include <cmath>
#include <cstddef>
#include <numeric>

namespace Kokkos::detail::host {
namespace {

constexpr int row_terms = 32;
constexpr int most_rows = batch_size / row_terms;

// The pairwise sum of `Count` terms that lie `Step` apart.
template <int Count, std::ptrdiff_t Step, class Term>
KOKKOSCTL_ALWAYS_INLINE Term sum_of_halves(const Term* terms) {
  if constexpr (Count == 1)
    return *terms;
  else
    return sum_of_halves<Count / 2, Step>(terms) +
           sum_of_halves<Count - Count / 2, Step>(terms + Count / 2 * Step);
}

// `rows` is from 1 to `Most`.
template <int Most, class Term>
KOKKOSCTL_ALWAYS_INLINE Term pairwise_sum(const Term* terms, int rows) {
  if constexpr (Most > 1)
    if (rows < Most) return pairwise_sum<Most - 1>(terms, rows);
  Term across[row_terms];
  for (int k = 0; k < row_terms; ++k) across[k] = sum_of_halves<Most, row_terms>(terms + k);
  return sum_of_halves<row_terms, 1>(across);
}

// Terms near the largest number may overflow in pairs, and yet cancel in their own order.
template <class Term>
Term with_terms(Term total, const Term* terms, int count) {
  const Term* const rest = terms + count / row_terms * row_terms;
  if (rest != terms) {
    const Term sum = pairwise_sum<most_rows>(terms, count / row_terms);
    total += std::isfinite(sum) ? sum : std::accumulate(terms, rest, Term{0});
  }
  return std::accumulate(rest, terms + count, total);
}

}  // namespace

void add_terms(float& total, const float* terms, int count) noexcept {
  total = with_terms(total, terms, count);
}
void add_terms(double& total, const double* terms, int count) noexcept {
  total = with_terms(total, terms, count);
}

}  // namespace Kokkos::detail::host

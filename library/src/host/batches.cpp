// Adds up a batch of terms, a vector at a time and neighbours first.
#include <kokkos/host/launch.hpp>

#include <cstring>

namespace Kokkos::detail::host {
namespace {

// Wider vectors are no faster here, as their shuffles cost more.
using Floats [[gnu::vector_size(16)]] = float;
using Doubles [[gnu::vector_size(16)]] = double;

// The sums of neighbouring pairs in the sequence that `a` and then `b` make.
Floats sums_of_pairs(Floats a, Floats b) {
  return Floats{a[0], a[2], b[0], b[2]} + Floats{a[1], a[3], b[1], b[3]};
}
Doubles sums_of_pairs(Doubles a, Doubles b) { return Doubles{a[0], b[0]} + Doubles{a[1], b[1]}; }

// Cuts `Count` terms into one run for each element of a Vector, and returns the runs' sums.
template <class Vector, int Count, class Term>
KOKKOSCTL_ALWAYS_INLINE Vector sums_of_runs(const Term* terms) {
  if constexpr (Count * sizeof(Term) == sizeof(Vector)) {
    Vector vector;
    std::memcpy(&vector, terms, sizeof vector);
    return vector;
  } else {
    return sums_of_pairs(sums_of_runs<Vector, Count / 2>(terms),
                         sums_of_runs<Vector, Count / 2>(terms + Count / 2));
  }
}

}  // namespace

float sum_of_batch(const float (&terms)[batch_size]) noexcept {
  const Floats sums = sums_of_runs<Floats, batch_size>(terms);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

double sum_of_batch(const double (&terms)[batch_size]) noexcept {
  const Doubles sums = sums_of_runs<Doubles, batch_size>(terms);
  return sums[0] + sums[1];
}

}  // namespace Kokkos::detail::host

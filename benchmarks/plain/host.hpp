// The loops of plain.hpp in OpenMP. Without OpenMP they are ordinary serial loops.
#pragma once

#include <Kokkos_Core.hpp>

#include <memory>
#include <vector>

#include "harness/case.hpp"
#include "harness/sizing.hpp"

#define PLAIN_FUNCTION
#define PLAIN_LAMBDA [=]

#ifdef _OPENMP
#define PLAIN_OPENMP(DIRECTIVE) _Pragma(#DIRECTIVE)
#else
#define PLAIN_OPENMP(DIRECTIVE)
#endif

namespace bench::plain {

static_assert(
    Kokkos::SpaceAccessibility<Kokkos::HostSpace,
                               Kokkos::DefaultExecutionSpace::memory_space>::accessible,
    "The benchmarks have twins for CUDA, HIP, SYCL and host back ends: build for one of those.");

inline Memory memory(const Memory& host) { return host; }

inline void fence() {}

// As many as the library uses.
inline int threads() {
  static const int count = Kokkos::DefaultExecutionSpace().concurrency();
  return count;
}

template <class Body>
void for_each(int n, Body body) {
  PLAIN_OPENMP(omp parallel for schedule(static) firstprivate(body) num_threads(threads()))
  for (int i = 0; i < n; ++i) body(i);
}

template <class T, class Term>
T sum(int n, Term term) {
  T total = 0;
  PLAIN_OPENMP(omp parallel num_threads(threads())) {
    // With a shared `term`, g++ loads one element at a time, at half the speed.
    const Term own = term;
    PLAIN_OPENMP(omp for simd schedule(static) reduction(+ : total) nowait)
    for (int i = 0; i < n; ++i) total += own(i);
  }
  return total;
}

template <class T>
void copy(T* to, const T* from, int n) {
  for_each(n, [=](int i) { to[i] = from[i]; });
}

template <class Body>
std::vector<Kernel> for_each_kernels(int n, Body body) {
  return {Kernel{[=] { for_each(n, body); }}};
}

template <class T, class Term>
std::vector<Kernel> sum_kernels(int n, Term term, const std::shared_ptr<T>& result) {
  return {Kernel{[=] { *result = sum<T>(n, term); }}};
}

// Threads share out rows, not planes, which a large machine would have too few of.
template <int Rank, class Body>
std::vector<Kernel> interior_kernels(int side, Body body) {
  const int inner = side - 2;
  return for_each_kernels(Rank == 2 ? inner : inner * inner, [=](int row) {
    const int plane = Rank == 2 ? 0 : 1 + row / inner;
    const int first = (plane * side + 1 + row % inner) * side + 1;
    for (int at = first; at < first + inner; ++at) body(at);
  });
}

template <class T>
std::vector<Kernel> count_kernels(int n, const int* places, T* counts) {
  return for_each_kernels(n, [=](int i) {
    PLAIN_OPENMP(omp atomic)
    counts[places[i]] += 1;
  });
}

}  // namespace bench::plain

// Loops that do not use Kokkos, for the memory of its default execution space. They run the
// twins, and they fill and check the arrays, so that the library never checks its own results.
//
//   PLAIN_FUNCTION, PLAIN_LAMBDA         mark what these loops call
//   memory(host)                         the memory that the arrays live in
//   fence()                              waits for these loops
//   for_each(n, body)                    calls body(i) for each i in [0, n)
//   sum<T>(n, term)                      returns the sum of term(i)
//   copy(to, from, n)                    copies between any two of the host's and this memory
//
// These return the kernels of a twin, one for each launch shape that is worth a try:
//
//   for_each_kernels(n, body)
//   sum_kernels(n, term, result)         the sum is in *result when a call returns
//   interior_kernels<Rank>(side, body)   calls body(offset) inside the faces of a square or cube
//   count_kernels(n, places, counts)     adds one to counts[places[i]], atomically
#pragma once

#include <Kokkos_Core.hpp>

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
#include "plain/gpu.hpp"
#elif defined(KOKKOS_ENABLE_SYCL)
#include "plain/sycl.hpp"
#else
#include "plain/host.hpp"
#endif

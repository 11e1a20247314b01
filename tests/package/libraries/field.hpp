// What the two libraries export.
#pragma once

#include <Kokkos_Core.hpp>

using Field = Kokkos::View<int*>;

// The numbers 0 to size - 1.
[[gnu::visibility("default")]] Field produce(int size);

// Their sum, as the real part. No instruction adds complex numbers, so this also needs the locks.
[[gnu::visibility("default")]] Kokkos::complex<double> consume(const Field& field);

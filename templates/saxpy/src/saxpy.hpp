// The kernels. They run wherever Kokkos was built to run.
#pragma once

#include <Kokkos_Core.hpp>

// On a GPU its elements live in device memory: the host reads them through a mirror.
using Vector = Kokkos::View<float*>;

// y = a x + y. It may return before it is done; Kokkos::fence() waits for it.
void saxpy(float a, const Vector& x, const Vector& y);

double sum(const Vector& x);

// Kokkos::Impl::throw_runtime_exception, with Kokkos::abort and KOKKOS_ASSERT.
#pragma once

#include <kokkos/compat/impl.hpp>

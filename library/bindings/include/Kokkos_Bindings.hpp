// For C++ that is called from another language: handles of the C interface as typed Views.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/bindings/signature.hpp>
#include <kokkos/bindings/typed.hpp>

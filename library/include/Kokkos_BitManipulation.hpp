// The functions of <bit>, for host and device.
#pragma once

#include <kokkos/base/bits.hpp>
#include <kokkos/base/numeric_traits.hpp>

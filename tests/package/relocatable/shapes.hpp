// Device code that is only declared here.
#pragma once

#include <Kokkos_Core.hpp>

KOKKOS_RELOCATABLE_FUNCTION int squared(int number);

#ifdef KOKKOS_ENABLE_SYCL  // which has no virtual functions
struct Square {
  KOKKOS_RELOCATABLE_FUNCTION int area(int side) const;
};
using Shape = Square;
#else
struct Shape {
  KOKKOS_DEFAULTED_FUNCTION virtual ~Shape() = default;
  KOKKOS_FUNCTION virtual int area(int side) const = 0;
};

struct Square : Shape {
  KOKKOS_FUNCTION int area(int side) const override;
};
#endif

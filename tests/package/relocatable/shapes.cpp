// Device code with no kernel beside it.
#include "shapes.hpp"

KOKKOS_RELOCATABLE_FUNCTION int squared(int number) { return number * number; }

KOKKOS_FUNCTION int Square::area(int side) const { return squared(side); }

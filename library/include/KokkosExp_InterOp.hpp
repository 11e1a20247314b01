// Experimental::python_view_type and as_python_type.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/compat/python_types.hpp>

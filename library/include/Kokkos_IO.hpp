// Views as files: NumPy's .npy, VTK image data for ParaView, and PNG pictures. Our addition.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/io/npy.hpp>
#include <kokkos/io/png.hpp>
#include <kokkos/io/vtk.hpp>

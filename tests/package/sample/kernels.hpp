// All that the program sees of the library, and so nothing of Kokkos.
#pragma once

// Runs a kernel of each kind, and says whether all gave the right result.
bool kernels_are_right();

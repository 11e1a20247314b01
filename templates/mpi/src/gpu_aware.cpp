// Each implementation of MPI has its own way to say whether it can use GPU memory.
#include "gpu_aware.hpp"

#include <mpi.h>
#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

#include <Kokkos_Core.hpp>
#include <cstdlib>
#include <string_view>

namespace {

// With no way to ask, the answer is no: a needless copy is slow, but a wrong pointer is fatal.
bool mpi_is_gpu_aware() {
  int answer = 0;
#if defined(KOKKOS_ENABLE_CUDA) && defined(MPIX_CUDA_AWARE_SUPPORT)  // Open MPI
  answer = MPIX_Query_cuda_support();
#elif defined(KOKKOS_ENABLE_HIP) && defined(MPIX_ROCM_AWARE_SUPPORT)  // Open MPI 5
  answer = MPIX_Query_rocm_support();
#elif (defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)) && defined(CRAY_MPICH_VERSION)
  const char* setting = std::getenv("MPICH_GPU_SUPPORT_ENABLED");
  answer = setting != nullptr && std::string_view(setting) == "1";
#elif defined(KOKKOS_ENABLE_CUDA) && defined(MPIX_GPU_SUPPORT_CUDA)  // MPICH 4
  MPIX_GPU_query_support(MPIX_GPU_SUPPORT_CUDA, &answer);
#elif defined(KOKKOS_ENABLE_HIP) && defined(MPIX_GPU_SUPPORT_HIP)
  MPIX_GPU_query_support(MPIX_GPU_SUPPORT_HIP, &answer);
#elif defined(KOKKOS_ENABLE_SYCL) && defined(MPIX_GPU_SUPPORT_ZE)
  MPIX_GPU_query_support(MPIX_GPU_SUPPORT_ZE, &answer);
#endif
  return answer != 0;
}

}  // namespace

bool mpi_reaches_views() {
  using Memory = Kokkos::DefaultExecutionSpace::memory_space;
  return Kokkos::SpaceAccessibility<Kokkos::HostSpace, Memory>::accessible || mpi_is_gpu_aware();
}

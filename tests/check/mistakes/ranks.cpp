// Buffers that are given to MPI.
#include <mpi.h>

#include "cases.hpp"

namespace {

struct Mpi {
  Mpi() { MPI_Init(nullptr, nullptr); }
  ~Mpi() { MPI_Finalize(); }
};

}  // namespace

// Finds: fence halo pack_halo (0)
MISTAKE(sent_too_early) {
  const Mpi mpi;
  const PinnedReals halo("halo", n), ghosts("ghosts", n);
  Kokkos::parallel_for(
      "pack_halo", n, KOKKOS_LAMBDA(int i) {
        halo(i) = i;  // <-
      });
  MPI_Request request;
  MPI_Irecv(ghosts.data(), n, MPI_DOUBLE, 0, 0, MPI_COMM_SELF, &request);
  if (!wrong) Kokkos::fence();
  MPI_Send(halo.data(), n, MPI_DOUBLE, 0, 0, MPI_COMM_SELF);  // <-
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

// Finds: fence on_device pack_device (0)
MISTAKE(device_memory_sent_too_early) {
  const Mpi mpi;
  const Reals mine("on_device", n);
  const Reals all(Kokkos::view_alloc(Kokkos::WithoutInitializing, "all"), n);
  Kokkos::parallel_for(
      "pack_device", n, KOKKOS_LAMBDA(int i) {
        mine(i) = i;  // <-
      });
  if (!wrong) Kokkos::fence();
  MPI_Allreduce(mine.data(), all.data(), n, MPI_DOUBLE, MPI_SUM, MPI_COMM_SELF);  // <-
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { mine(i) += all(i); });
}

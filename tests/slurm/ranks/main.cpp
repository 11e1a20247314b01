// Each rank says which MPI it has, how many ranks and threads it sees, and its argument. With the
// argument "fail", the last rank exits while the others wait for it.
#include <mpi.h>

#include <Kokkos_Core.hpp>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const char* argument = argc > 1 ? argv[1] : "";
  if (argument == std::string_view("fail") && rank == ranks - 1) std::_Exit(3);
  MPI_Barrier(MPI_COMM_WORLD);

  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> version{};
  int length = 0;
  MPI_Get_library_version(version.data(), &length);
  const bool is_mpich = std::string_view(version.data()).starts_with("MPICH");
  {
    const Kokkos::ScopeGuard kokkos(argc, argv);
    std::printf("%s rank %d of %d, threads %d: %s\n", is_mpich ? "mpich" : "openmpi", rank, ranks,
                Kokkos::DefaultExecutionSpace().concurrency(), argument);
  }
  MPI_Finalize();
}

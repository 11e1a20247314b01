// For `kokkosctl doctor`: starts MPI on one rank, and names the library.
#include <mpi.h>

#include <cstdio>
#include <cstring>

int main(int argc, char** argv) {
  char version[MPI_MAX_LIBRARY_VERSION_STRING] = {};
  int length = 0;
  MPI_Init(&argc, &argv);
  MPI_Get_library_version(version, &length);
  MPI_Finalize();
  std::printf("one rank runs on %.*s\n", static_cast<int>(std::strcspn(version, ",\n")), version);
}

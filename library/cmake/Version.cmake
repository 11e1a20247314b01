# The project's own version, and the version of the Kokkos API that the library implements.
set(KOKKOSCTL_VERSION 0.1.0)
set(KOKKOSCTL_ABI_VERSION 0.1)
set(KOKKOSCTL_API_VERSION 5.2.0)

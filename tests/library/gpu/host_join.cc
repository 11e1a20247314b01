// Must not compile for a GPU: join lacks KOKKOS_FUNCTION.
#include <Kokkos_Core.hpp>

struct Largest {
  KOKKOS_FUNCTION void operator()(int i, int& largest) const { largest = Kokkos::max(largest, i); }
  void join(int& into, const int& from) const { into = into < from ? from : into; }
};

void find_largest(int& result) { Kokkos::parallel_reduce(9, Largest(), result); }

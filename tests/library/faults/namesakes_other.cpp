// The other half of namesakes.cpp.
#include <Kokkos_Core.hpp>

namespace {

struct Namesake {
  KOKKOS_FUNCTION void operator()(int, int& sum) const { sum += 2; }
};

}  // namespace

int sum_of_other_file() {
  int sum = 0;
  Kokkos::parallel_reduce(10, Namesake(), sum);
  return sum;
}

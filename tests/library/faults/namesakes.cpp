// A kernel that is private to its file is not taken for its namesake in namesakes_other.cpp.
#include "support/kokkos.hpp"

int sum_of_other_file();

namespace {

struct Namesake {
  KOKKOS_FUNCTION void operator()(int, int& sum) const { sum += 1; }
};

}  // namespace

TEST_CASE("two files may each have a functor of one name") {
  int sum = 0;
  Kokkos::parallel_reduce(10, Namesake(), sum);
  CHECK(sum == 10);
  CHECK(sum_of_other_file() == 20);
}

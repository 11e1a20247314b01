// A kernel that faults is named, whichever later call learns of it.
#include "runtime/driver.hpp"
#include "support/kokkos.hpp"

#include <tuple>

// AMD's runtime ends the process by itself, with a message of its own.
#ifdef KOKKOS_ENABLE_CUDA
namespace {

using Gpu = Kokkos::DefaultExecutionSpace;

struct GivesUp {
  KOKKOS_FUNCTION void operator()(int) const { Kokkos::abort("the density is negative"); }
};

struct WritesAstray {
  KOKKOS_FUNCTION void operator()(int i) const { nowhere[i] = 1; }
  int* nowhere = nullptr;
};

struct Innocent {
  KOKKOS_FUNCTION void operator()(int) const {}
  KOKKOS_FUNCTION void operator()(int, int& count) const { ++count; }
};

// Returns once the GPU has faulted, and before the library knows.
template <class Functor>
void fault(const char* label) {
  Kokkos::parallel_for(label, 1, Functor());
  std::ignore = Kokkos::detail::driver::wait_for_device();
}

}  // namespace

TEST_CASE("a GPU fault names the kernel", "[faulting]") {
  const Kokkos::View<int*> numbers("numbers", 10);
  int count = 0;
  REQUIRE_ABORTS_WITH((fault<WritesAstray>("advect"), Kokkos::fence()), "\"advect\"");
  REQUIRE_ABORTS_WITH((fault<GivesUp>("advect"), Gpu().fence()), "the density is negative");
  REQUIRE_ABORTS_WITH((fault<GivesUp>(""), Kokkos::fence()), "GivesUp");
  REQUIRE_ABORTS_WITH((fault<GivesUp>("advect"), Kokkos::parallel_for(1, Innocent())),
                      "\"advect\"");
  REQUIRE_ABORTS_WITH((fault<GivesUp>("advect"), Kokkos::deep_copy(Gpu(), numbers, 0)),
                      "\"advect\"");
  REQUIRE_ABORTS_WITH((fault<GivesUp>("advect"), Kokkos::View<char*>("more", 1 << 26)),
                      "\"advect\"");
  REQUIRE_ABORTS_WITH((Kokkos::parallel_for("advect", 1, GivesUp()),
                       Kokkos::parallel_reduce("count", 1, Innocent(), count)),
                      "\"advect\"");
}
#endif

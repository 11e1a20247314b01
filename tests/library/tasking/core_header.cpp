// With the macro of Kokkos 4, Kokkos_Core.hpp alone brings tasks.
#ifndef KOKKOS_ENABLE_TASKDAG
#define KOKKOS_ENABLE_TASKDAG
#endif

#include "support/kokkos.hpp"

namespace {

struct Answer {
  using value_type = int;

  template <class Member>
  KOKKOS_FUNCTION void operator()(Member&, int& result) const {
    result = 42;
  }
};

}  // namespace

TEST_CASE("KOKKOS_ENABLE_TASKDAG makes Kokkos_Core.hpp bring the task scheduler") {
  const Kokkos::TaskScheduler<Kokkos::Serial> scheduler(Kokkos::HostSpace(), 1 << 16);
  const auto answer = Kokkos::host_spawn(Kokkos::TaskSingle(scheduler), Answer());
  Kokkos::wait(scheduler);
  CHECK(answer.get() == 42);
}

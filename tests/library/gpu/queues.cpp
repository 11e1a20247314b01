// SYCL: the program's own queues and kernels beside the library's, and a kernel that gives up.
#undef NDEBUG
#include <cassert>
#include <cstdlib>

#include "support/values.hpp"

namespace {

using Ints = Kokkos::View<int*>;
using Range = Kokkos::RangePolicy<Kokkos::SYCL>;

sycl::device our_device() { return Kokkos::SYCL().sycl_queue().get_device(); }

int sum_on(const Kokkos::SYCL& space, const Ints& numbers) {
  int total = 0;
  Kokkos::parallel_reduce(
      Range(space, 0, numbers.size()), KOKKOS_LAMBDA(int i, int& sum) { sum += numbers(i); },
      total);
  return total;
}

int sub_group_width() {
  int width = 0;
  Kokkos::parallel_reduce(
      1000,
      KOKKOS_LAMBDA(int, int& widest) {
        widest = Kokkos::max(widest, Kokkos::detail::vendor::warp_width());
      },
      Kokkos::Max<int>(width));
  return width;
}

// A call that does not return keeps a CPU device from vectorising this.
struct CountsByLanes {
  void operator()(const Kokkos::TeamPolicy<>::member_type& team, int& total) const {
    int count = 0;
    Kokkos::parallel_reduce(
        Kokkos::ThreadVectorRange(team, 100), [](int, int& part) { ++part; }, count);
    assert(count == 100);
    total += count;
  }
};

struct GivesUp {
  KOKKOS_FUNCTION void operator()(int) const { Kokkos::abort("the density is negative"); }
};

}  // namespace

TEST_CASE("the program's kernels and the library's take turns on its queue") {
  sycl::queue queue(our_device(), sycl::property::queue::in_order());
  const Kokkos::SYCL space(queue);
  CHECK(space.sycl_queue() == queue);
  CHECK(space != Kokkos::SYCL());

  const Ints numbers("numbers", 100'000);
  Kokkos::deep_copy(space, numbers, 2);
  queue.parallel_for(numbers.size(), [data = numbers.data()](std::size_t i) { data[i] *= 3; });
  CHECK(sum_on(space, numbers) == 600'000);
}

TEST_CASE("an instance outlives the program's handle of its queue") {
  const Kokkos::SYCL space(sycl::queue(our_device(), sycl::property::queue::in_order()));
  const Ints numbers("numbers", 1000);
  Kokkos::deep_copy(space, numbers, 1);
  CHECK(sum_on(space, numbers) == 1000);
}

TEST_CASE("a queue that would give wrong answers is refused") {
  CHECK_THROWS_WITH(Kokkos::SYCL(sycl::queue(our_device())), support::contains("out of order"));
  const sycl::queue apart(sycl::context(our_device()), our_device(),
                          sycl::property::queue::in_order());
  CHECK_THROWS_WITH(Kokkos::SYCL(apart), support::contains("a context of its own"));
}

TEST_CASE("each memory space is the kind of USM that its name says") {
  const auto kind_of = []<class Space>(Space) {
    const Kokkos::View<int, Space> one("one");
    return sycl::get_pointer_type(one.data(), Kokkos::SYCL().sycl_queue().get_context());
  };
  CHECK(kind_of(Kokkos::SYCLDeviceUSMSpace()) == sycl::usm::alloc::device);
  CHECK(kind_of(Kokkos::SYCLSharedUSMSpace()) == sycl::usm::alloc::shared);
  CHECK(kind_of(Kokkos::SYCLHostUSMSpace()) == sycl::usm::alloc::host);
}

TEST_CASE("kernels have the sub-groups that a CPU device is told to give them") {
  const char* const asked = std::getenv("CL_CONFIG_CPU_VECTORIZER_MODE");
  if (asked != nullptr && our_device().is_cpu())
    CHECK(std::to_string(sub_group_width()) == asked);
  else
    CHECK(sub_group_width() > 1);
}

TEST_CASE("a kernel that cannot be vectorised may still ask for vector lanes") {
  int total = 0;
  Kokkos::parallel_reduce(Kokkos::TeamPolicy<>(5, 3, 8), CountsByLanes(), total);
  CHECK(total == 5 * 3 * 100);
}

TEST_CASE("Kokkos::abort in a kernel ends the program, in an optimised build too") {
  REQUIRE_ABORTS_WITH((Kokkos::parallel_for(1, GivesUp()), Kokkos::fence()),
                      "the density is negative");
}

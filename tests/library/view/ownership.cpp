// Allocation, reference counts and the lifetime of elements.
#include <cstdint>
#include <string>
#include <utility>

#include "support/kokkos.hpp"

using Kokkos::HostSpace;
using Kokkos::View;
using Kokkos::view_alloc;

namespace {

// Counts its own destruction in a variable that it is later pointed to.
struct Mortal {
  Mortal() = default;
  KOKKOS_FUNCTION ~Mortal() {
    if (deaths) Kokkos::atomic_add(deaths, weight);
  }

  int weight = 3;
  int* deaths = nullptr;
};

struct alignas(256) Aligned {
  char byte;
};

}  // namespace

TEST_ON_EACH_SPACE("a new View is zeroed, aligned and labelled") {
  for (int round = 0; round < 2; ++round) {  // the second may get the memory of the first
    const View<double*, TestType> list(std::string("list"), 100);
    CHECK(reinterpret_cast<std::uintptr_t>(list.data()) % 64 == 0);
    CHECK(list.label() == "list");
    CHECK(Kokkos::create_mirror_view_and_copy(list)(99) == 0);
    Kokkos::deep_copy(list, 1);
  }
  CHECK(reinterpret_cast<std::uintptr_t>(View<Aligned, TestType>("a").data()) % 256 == 0);
  CHECK(View<int*, TestType>("empty", 0).is_allocated());
}

TEST_ON_EACH_SPACE("view_alloc takes its options in any order") {
  using List = View<int*, TestType>;
  const typename TestType::memory_space memory;
  CHECK(List(view_alloc(TestType(), Kokkos::WithoutInitializing, "a", memory), 1).label() == "a");
  CHECK(List(view_alloc(memory, std::string("b")), 1).label() == "b");
  CHECK(List(Kokkos::ViewAllocateWithoutInitializing("c"), 1).label() == "c");
}

TEST_CASE("a View of char tells a label from memory to wrap") {
  using Text = View<char*, HostSpace>;
  char buffer[4] = {};
  CHECK(Text("label", 4).label() == "label");
  CHECK(Text("label", Kokkos::LayoutRight(4)).label() == "label");
  CHECK(Text(buffer, 4).data() == buffer);
  CHECK(Text(Kokkos::view_wrap(buffer), 4).data() == buffer);
  CHECK(Text(Kokkos::view_wrap(HostSpace(), buffer, Kokkos::Serial()), 4).data() == buffer);
  CHECK(View<const char*, HostSpace>("text", 4)(1) == 'e');
}

TEST_ON_EACH_SPACE("copies of a View count as references, and kernels leave the count alone") {
  using List = View<int*, TestType>;
  const List list("list", 1);
  {
    List copy = list;
    const typename List::const_type constant = list;
    const View<int*, TestType, Kokkos::MemoryUnmanaged> unmanaged = list;
    CHECK((list.use_count() == 3 && unmanaged.use_count() == 0));
    List moved = std::move(copy);
    CHECK(list.use_count() == 3);
    moved.assign_data(list.data());
    CHECK((list.use_count() == 2 && moved.use_count() == 0));
  }
  Kokkos::parallel_for(
      Kokkos::RangePolicy<TestType>(0, 1000), KOKKOS_LAMBDA(int) {
        const List copy = list;  // NOLINT(performance-unnecessary-copy-initialization)
        Kokkos::atomic_inc(&copy(0));
      });
  CHECK(Kokkos::create_mirror_view_and_copy(list)(0) == 1000);
  CHECK(list.use_count() == 1);
}

TEST_ON_EACH_SPACE("elements are constructed, and destroyed with the last reference") {
  const View<int, TestType> deaths("deaths");
  View<Mortal**, TestType> mortals("mortals", 5, 2);
  auto column = Kokkos::subview(mortals, Kokkos::ALL, 1);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<TestType>(0, 5),
      KOKKOS_LAMBDA(int i) { column(i).deaths = deaths.data(); });
  mortals = {};
  CHECK(Kokkos::create_mirror_view_and_copy(deaths)() == 0);
  column = {};
  CHECK(Kokkos::create_mirror_view_and_copy(deaths)() == 15);
}

TEST_CASE("elements that were not constructed are not destroyed") {
  int deaths = 0;
  {
    const View<Mortal, HostSpace> raw(view_alloc("raw", Kokkos::WithoutInitializing));
    (new (raw.data()) Mortal)->deaths = &deaths;
  }
  CHECK(deaths == 0);
}

TEST_ON_EACH_SPACE("a View of Views frees the inner Views that only it holds") {
  using Inner = View<int*, TestType>;
  const Inner kept("kept", 1);
  {
    const View<Inner*, HostSpace> parallel("parallel", 100);
    const View<Inner*, HostSpace> sequential(view_alloc("in turn", Kokkos::SequentialHostInit), 2);
    for (int i = 1; i < 100; ++i) parallel(i) = Inner("inner", 1);
    parallel(0) = sequential(0) = kept;
    sequential(1) = Inner("inner", 1);
    CHECK(kept.use_count() == 3);
  }
  CHECK(kept.use_count() == 1);
}

TEST_CASE("a host kernel may allocate Views") {
  using Host = Kokkos::DefaultHostExecutionSpace;
  const View<View<std::string*, HostSpace>*, HostSpace> outer("outer", 8);
  Kokkos::parallel_for(Kokkos::RangePolicy<Host>(0, 8), [&](int i) {
    const View<std::string*, HostSpace> inner(view_alloc("inner", Kokkos::SequentialHostInit), 2);
    Kokkos::deep_copy(inner, std::string(40 + i, 'x'));
    outer(i) = inner;
  });
  CHECK(outer(7)(1).size() == 47);
  CHECK(outer(7).use_count() == 1);
}

TEST_ON_EACH_SPACE("an allocation that fails names the View") {
  using Matrix = View<double**, TestType>;
  constexpr std::size_t vast = std::size_t{1} << 28;
  if constexpr (Matrix::memory_space::memory != Kokkos::detail::Memory::managed)
    REQUIRE_THROWS_CONTAINING(Matrix("vast", vast, vast), "\"vast\"");
  REQUIRE_THROWS_CONTAINING(Matrix("negative", 3, -2), "3 x -2 elements");
  REQUIRE_THROWS_CONTAINING(Matrix("overflow", vast * 16, vast * 16), "overflows");
  CHECK(Matrix("afterwards", 2, 2).size() == 4);
}

TEST_ON_EACH_SPACE("the host cannot read memory that it does not reach") {
  const View<int*, TestType> list("list", 1);
  if constexpr (Kokkos::SpaceAccessibility<HostSpace, typename TestType::memory_space>::accessible)
    CHECK(list(0) == 0);
  else
    REQUIRE_ABORTS_WITH(list(0) = 1, "host code accessed \"list\"");
}

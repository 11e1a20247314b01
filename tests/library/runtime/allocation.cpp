// Memory that a program holds by address: kokkos_malloc, and the memory spaces' own functions.
#include <cstdint>

#include "support/values.hpp"

TEST_ON_EACH_SPACE("kokkos_realloc keeps the contents of what kokkos_malloc gave") {
  using Ints = Kokkos::View<int*, TestType>;
  auto* data = static_cast<int*>(Kokkos::kokkos_malloc<TestType>("numbers", 1000 * sizeof(int)));
  CHECK(reinterpret_cast<std::uintptr_t>(data) % 64 == 0);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<TestType>(0, 1000), KOKKOS_LAMBDA(int i) { data[i] = i; });
  for (const int count : {100'000, 10}) {
    data = static_cast<int*>(Kokkos::kokkos_realloc<TestType>(data, count * sizeof(int)));
    const Ints kept(data, Kokkos::min(count, 1000));
    CHECK(support::first_mismatch(kept, [](std::int64_t i) { return i; }) == -1);
  }
  Kokkos::kokkos_free<TestType>(data);
  REQUIRE_ABORTS_WITH(Kokkos::kokkos_free<TestType>(data), "already freed");
}

TEST_ON_EACH_SPACE("no bytes and null pointers are allowed") {
  CHECK(Kokkos::kokkos_malloc<TestType>(0) == nullptr);
  Kokkos::kokkos_free<TestType>(nullptr);
  void* const address = Kokkos::kokkos_realloc<TestType>(nullptr, 8);
  CHECK(address != nullptr);
  CHECK(Kokkos::kokkos_realloc<TestType>(address, 0) == nullptr);
  REQUIRE_ABORTS_WITH(Kokkos::kokkos_free<TestType>(address), "already freed");
}

TEST_ON_EACH_SPACE("a memory space allocates with and without a label") {
  const typename TestType::memory_space space;
  void* const plain = space.allocate(8);
  void* const labelled = space.allocate("labelled", 8);
  const Kokkos::View<double, TestType> first(static_cast<double*>(plain));
  const Kokkos::View<double, TestType> second(static_cast<double*>(labelled));
  Kokkos::deep_copy(first, 1.0);
  Kokkos::deep_copy(second, 2.0);
  CHECK(support::value_of(first) + support::value_of(second) == 3.0);
  space.deallocate(plain, 8);
  space.deallocate("labelled", labelled, 8);
}

TEST_ON_EACH_SPACE("a large View starts at zero, whatever its memory held before") {
  for (int round = 0; round < 3; ++round) {
    const Kokkos::View<char*, TestType> large("large", 5 << 20);
    CHECK(support::all_equal(large, char{0}));
    Kokkos::deep_copy(large, 'x');
  }
}

// Asking for more managed memory than there is can hang a GPU.
#ifndef KOKKOS_ENABLE_CUDA_UVM
TEST_ON_EACH_SPACE("running out of memory names what was asked for, and harms nothing") {
  using Bytes = Kokkos::View<char*, TestType>;
  constexpr std::size_t too_much = std::size_t{1} << 58;
  REQUIRE_THROWS_CONTAINING(Bytes("field", too_much), "memory for \"field\"");
  REQUIRE_THROWS_CONTAINING(Kokkos::kokkos_malloc<TestType>("buffer", too_much),
                            "288230376151711744 bytes");
  REQUIRE_THROWS_CONTAINING(Kokkos::kokkos_malloc<TestType>("buffer", static_cast<std::size_t>(-8)),
                            "negative");

  const Bytes kept(static_cast<char*>(Kokkos::kokkos_malloc<TestType>("kept", 8)), 8);
  Kokkos::deep_copy(kept, 'k');
  REQUIRE_THROWS_CONTAINING(Kokkos::kokkos_realloc<TestType>(kept.data(), too_much), "\"kept\"");
  CHECK(support::all_equal(kept, 'k'));
  Kokkos::kokkos_free<TestType>(kept.data());
}
#endif

TEST_CASE("the host and the default space can both use shared memory") {
  const auto doubled = []<class Memory>(Memory) {
    const Kokkos::View<int*, Memory> view("shared", 2);
    view(0) = 21;
    Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), Kokkos::subview(view, 1),
                      Kokkos::subview(view, 0));
    Kokkos::fence();
    return view(0) + view(1);
  };
  CHECK(doubled(Kokkos::SharedSpace()) == 42);
  CHECK(doubled(Kokkos::SharedHostPinnedSpace()) == 42);
}

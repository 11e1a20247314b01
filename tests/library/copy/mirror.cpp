// The types, labels, strides and contents of mirrors.
#include <type_traits>

#include "support/values.hpp"

using Kokkos::HostSpace;
using Kokkos::LayoutLeft;
using Kokkos::View;
using Kokkos::view_alloc;
using Kokkos::WithoutInitializing;
using support::Ints;
using support::values;

TEST_ON_EACH_SPACE("create_mirror always allocates") {
  using Source = View<const int* [2], LayoutLeft, TestType>;
  using Memory = typename TestType::memory_space;
  const Source source = typename Source::non_const_type("source", 3);
  const auto check = [&]<class Expected>(const auto& mirror, std::type_identity<Expected>) {
    static_assert(std::is_same_v<decltype(mirror), const Expected&>);
    CHECK(mirror.label() == "source_mirror");
    CHECK(mirror.extent(0) == 3);
    CHECK(mirror.data() != source.data());
  };
  const std::type_identity<typename Source::host_mirror_type> on_host;
  const std::type_identity<View<int* [2], LayoutLeft, Memory>> in_space;
  check(Kokkos::create_mirror(source), on_host);
  check(Kokkos::create_mirror(WithoutInitializing, source), on_host);
  check(Kokkos::create_mirror(view_alloc(Kokkos::Serial()), source), on_host);
  check(Kokkos::create_mirror(TestType(), source), in_space);
  check(Kokkos::create_mirror(WithoutInitializing, Memory(), source), in_space);
  check(Kokkos::create_mirror(view_alloc(Memory(), TestType()), source), in_space);
  // A mirror must be writable, which a View of const elements is not.
  check(Kokkos::create_mirror_view(source), on_host);
  CHECK(values(Kokkos::create_mirror(source)) == Ints(6, 0));
}

TEST_ON_EACH_SPACE("create_mirror_view allocates only in other memory") {
  using Source = View<int*, TestType>;
  using Memory = typename TestType::memory_space;
  constexpr bool on_host = Kokkos::SpaceAccessibility<HostSpace, Memory>::accessible;
  const Source source("source", 3);
  static_assert(
      std::is_same_v<decltype(Kokkos::create_mirror_view(source)), typename Source::HostMirror>);
  static_assert(std::is_same_v<decltype(Kokkos::create_mirror_view(Memory(), source)), Source>);
  CHECK((Kokkos::create_mirror_view(source).data() == source.data()) == on_host);
  CHECK((Kokkos::create_mirror_view(WithoutInitializing, source).use_count() > 1) == on_host);
  CHECK(Kokkos::create_mirror_view(TestType(), source) == source);
  CHECK(Kokkos::create_mirror_view(WithoutInitializing, Memory(), source) == source);
  CHECK(Kokkos::create_mirror_view(view_alloc(Memory()), source) == source);
  CHECK(Kokkos::create_mirror_view(Source()).size() == 0);
}

TEST_ON_EACH_SPACE("a mirror keeps the strides") {
  const View<int***, LayoutLeft, TestType> whole("whole", 4, 5, 6);
  const auto pitched = Kokkos::create_mirror(Kokkos::subview(whole, Kokkos::ALL, 1, Kokkos::ALL));
  CHECK(pitched.stride(1) == 20);
  const auto strided = Kokkos::create_mirror(Kokkos::subview(whole, 1, Kokkos::ALL, Kokkos::ALL));
  CHECK(strided.layout() == Kokkos::LayoutStride(5, 4, 6, 20));
}

TEST_ON_EACH_SPACE("create_mirror_view_and_copy") {
  using Memory = typename TestType::memory_space;
  constexpr bool shared = std::is_same_v<Memory, HostSpace>;
  const View<int*, HostSpace> host("host", 3);
  support::set_values(host, {1, 2, 3});
  const auto there = Kokkos::create_mirror_view_and_copy(TestType(), host, "there");
  CHECK(there.label() == (shared ? "host" : "there"));
  CHECK(values(there) == Ints{1, 2, 3});
  CHECK(Kokkos::create_mirror_view_and_copy(there)(1) == 2);
  CHECK(Kokkos::create_mirror_view_and_copy(HostSpace(), there)(2) == 3);
  const auto queued = Kokkos::create_mirror_view_and_copy(view_alloc(TestType(), Memory()), host);
  CHECK(queued.label() == (shared ? "host" : "host_mirror"));
  CHECK(values(queued) == Ints{1, 2, 3});
}

TEST_ON_EACH_SPACE("a View of Views reaches a kernel through a mirror") {
  using Inner = View<int*, TestType>;
  const View<Inner*, Kokkos::HostSpace> host(view_alloc("host", Kokkos::SequentialHostInit), 2);
  host(0) = Inner("first", 1);
  host(1) = Inner("second", 2);
  {
    const auto outer = Kokkos::create_mirror_view_and_copy(TestType(), host);
    Kokkos::parallel_for(
        Kokkos::RangePolicy<TestType>(0, 2), KOKKOS_LAMBDA(int i) { outer(i)(i) = 7; });
  }
  CHECK(values(host(1)) == Ints{0, 7});
  CHECK(host(1).use_count() == 1);
}

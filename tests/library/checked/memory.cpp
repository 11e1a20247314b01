// Checked's spaces, the accesses that it stops, and its poison.
#include <cmath>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

#include "support/kokkos.hpp"

namespace {

using Kokkos::HostSpace;
using Kokkos::View;
using Kokkos::Experimental::Checked;
using Kokkos::Experimental::CheckedSpace;
using Host = Kokkos::DefaultHostExecutionSpace;

static_assert(std::is_same_v<Kokkos::DefaultExecutionSpace, Checked>);
static_assert(std::is_same_v<View<int**>::memory_space, CheckedSpace>);
static_assert(std::is_same_v<View<int**>::array_layout, Kokkos::LayoutLeft>);
static_assert(!Kokkos::SpaceAccessibility<HostSpace, CheckedSpace>::accessible);
static_assert(!Kokkos::SpaceAccessibility<Checked, HostSpace>::accessible);
static_assert(Kokkos::SpaceAccessibility<CheckedSpace, Kokkos::SharedSpace>::assignable);
static_assert(!Kokkos::SpaceAccessibility<HostSpace, CheckedSpace>::assignable);

template <class AnyView>
auto on_host(const AnyView& view) {
  return Kokkos::create_mirror_view_and_copy(HostSpace(), view);
}

template <class AnyView>
struct WriteAt {
  void operator()(int i) const {
    if (i == at) view(i) = 1;
  }
  AnyView view;
  int at;
};

template <class Space, class AnyView>
void write_in_kernel(const char* label, const AnyView& view, int at = 0) {
  Kokkos::parallel_for(label, Kokkos::RangePolicy<Space>(0, at + 1), WriteAt<AnyView>{view, at});
}

// Can be constructed and destroyed only on the device.
struct Resident {
  Resident() { note(); }
  ~Resident() { note(); }
  static void note() { ++events(); }

  static inline View<int, Kokkos::MemoryUnmanaged> events;
  int value = 7;
};

}  // namespace

TEST_CASE("Checked stops each side from touching the other's memory") {
  const View<int*> device("on device", 100);
  const View<int*, HostSpace> host("on host", 100);
  REQUIRE_ABORTS_WITH(device(0) = 1, R"(host code accessed "on device", which is in Checked)");
  REQUIRE_ABORTS_WITH(write_in_kernel<Checked>("fill", host),
                      R"(kernel "fill" on Checked accessed "on host", which is in Host memory)");
  REQUIRE_ABORTS_WITH(write_in_kernel<Kokkos::Serial>("fill", device),
                      R"(kernel "fill" on Serial accessed "on device", which is in Checked)");
  // The last index falls to the last worker.
  REQUIRE_ABORTS_WITH(write_in_kernel<Host>("fill", device, 99),
                      std::string(R"(kernel "fill" on )") + Host::name() + " accessed");
  REQUIRE_ABORTS_WITH(write_in_kernel<Checked>("", host), "WriteAt<");

  // After a kernel, the thread is the host again.
  write_in_kernel<Checked>("fill", device);
  host(0) = on_host(device)(0);
  CHECK(host(0) == 1);
}

TEST_CASE("Checked stops an index out of bounds, and a View with no memory") {
  const View<int*> row("row", 4);
  const View<int**, HostSpace> grid("grid", 2, 3);
  REQUIRE_ABORTS_WITH(write_in_kernel<Checked>("shift", row, 4),
                      R"(index (4) is out of bounds for "row", whose extents are 4. )"
                      R"(This happened in kernel "shift" on Checked.)");
  REQUIRE_ABORTS_WITH(grid(0, -1) = 1, R"(index (0, -1) is out of bounds for "grid")");
  REQUIRE_ABORTS_WITH(write_in_kernel<Checked>("early", View<int[3]>()), "a View with no memory");
}

TEST_CASE("a Checked kernel can neither allocate nor launch") {
  const auto allocates = [](int) { const View<int*> local("local", 1); };
  const auto launches = [](int) { Kokkos::parallel_for("inner", 1, [](int) {}); };
  REQUIRE_ABORTS_WITH(Kokkos::parallel_for("outer", 1, allocates),
                      R"(kernel "outer" on Checked tried to allocate "local")");
  REQUIRE_ABORTS_WITH(Kokkos::parallel_for("outer", 1, launches),
                      R"(kernel "outer" on Checked tried to launch "inner")");
}

TEMPLATE_TEST_CASE("both sides reach shared memory", "", Kokkos::SharedSpace,
                   Kokkos::SharedHostPinnedSpace) {
  const View<int*, TestType> shared("shared", 3);
  shared(0) = 1;
  write_in_kernel<Host>("host", shared, 1);
  write_in_kernel<Checked>("device", shared, 2);
  Kokkos::fence();
  CHECK(shared(0) + shared(1) + shared(2) == 3);
  CHECK(Kokkos::create_mirror_view(shared).data() == shared.data());
}

TEST_CASE("a mirror of Checked memory sees only what is copied") {
  const View<double**> device("device", 3, 4);
  const auto mirror = Kokkos::create_mirror_view(device);
  Kokkos::deep_copy(Kokkos::subview(device, 1, Kokkos::ALL), 2.5);
  CHECK(mirror(1, 2) == 0);
  Kokkos::deep_copy(mirror, device);
  CHECK(mirror(1, 2) == 2.5);
  CHECK(mirror(2, 1) == 0);
}

TEST_CASE("uninitialised memory is poisoned") {
  const auto raw = Kokkos::view_alloc(Kokkos::WithoutInitializing, "raw");
  CHECK(std::isnan(on_host(View<double*>(raw, 3))(2)));
  CHECK(std::isnan(View<float*, HostSpace>(raw, 3)(2)));
  CHECK(on_host(View<int*>(raw, 3))(1) > 2'000'000'000);
  CHECK(on_host(View<int*>("zeroed", 3))(1) == 0);

  auto* memory = static_cast<double*>(Kokkos::kokkos_malloc(sizeof(double)));
  Kokkos::deep_copy(View<double*>(memory, 1), 1.5);
  memory = static_cast<double*>(Kokkos::kokkos_realloc(memory, 2 * sizeof(double)));
  const auto grown = on_host(View<double*>(memory, 2));
  Kokkos::kokkos_free(memory);
  CHECK(grown(0) == 1.5);
  CHECK(std::isnan(grown(1)));
}

TEST_CASE("elements in Checked memory live and die on the device") {
  const View<int> events("events");
  Resident::events = events;
  {
    const View<Resident*> residents("residents", 5);
    int sum = 0;
    Kokkos::parallel_reduce(5, [=](int i, int& part) { part += residents(i).value; }, sum);
    CHECK(sum == 35);
  }
  CHECK(on_host(events)() == 10);
}

TEST_CASE("the Checked device leaves reference counts alone") {
  const View<int*> inner("inner", 2);
  {
    const View<View<int*>*> outer("outer", 2);
    const View<View<int*>*> second("second", 2);
    const auto mirror = Kokkos::create_mirror_view(outer);
    mirror(0) = mirror(1) = inner;
    Kokkos::deep_copy(outer, mirror);
    Kokkos::deep_copy(Host(), second, outer);
    Kokkos::parallel_for(2, [=](int i) {
      outer(i) = second(i);
      outer(i)(i) = i + 1;
    });
    CHECK(inner.use_count() == 3);

    // A copy within host memory is the host's work, whichever instance orders it.
    const auto copy = Kokkos::create_mirror(mirror);
    Kokkos::deep_copy(Checked(), copy, mirror);
    CHECK(inner.use_count() == 5);
  }
  CHECK(inner.use_count() == 1);
  CHECK(on_host(inner)(1) == 2);
}

TEST_CASE("Checked has instances, and reports to tools") {
  namespace Tools = Kokkos::Tools::Experimental;
  static std::vector<std::string> events;
  const auto [first, second] = Kokkos::Experimental::partition_space(Checked(), 1, 0);
  CHECK(first != second);
  CHECK(second.concurrency() == Checked().concurrency());

  Tools::set_allocate_data_callback([](Kokkos::Tools::SpaceHandle space, const char*, const void*,
                                       std::uint64_t) { events.emplace_back(space.name); });
  Tools::set_begin_parallel_for_callback(
      [](const char* label, std::uint32_t, std::uint64_t*) { events.emplace_back(label); });
  const View<int*> view(Kokkos::view_alloc(first, "view"), 2);
  Kokkos::parallel_for("part", Kokkos::RangePolicy(second, 0, 2), WriteAt<View<int*>>{view, 1});
  Tools::set_allocate_data_callback(nullptr);
  Tools::set_begin_parallel_for_callback(nullptr);
  CHECK(events ==
        std::vector<std::string>{"Checked", "Kokkos::View::initialization [view]", "part"});
  CHECK(on_host(view)(1) == 1);

  std::ostringstream configuration;
  Kokkos::print_configuration(configuration);
  CHECK_THAT(configuration.str(), support::contains("Checked: one host thread"));
}

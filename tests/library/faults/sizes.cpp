// Sizes that no machine has, or that no int holds, in every part of the API that takes one.
#include <Kokkos_DualView.hpp>
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_DynamicView.hpp>
#include <Kokkos_ErrorReporter.hpp>
#include <Kokkos_OffsetView.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_Sort.hpp>

#include <climits>
#include <cstdint>

#include "support/values.hpp"

using Kokkos::Experimental::BadAlloc;
using std::int64_t;

namespace {

constexpr int64_t two_to(int power) { return int64_t{1} << power; }

// No container of doubles can have these two extents.
template <class Space>
void require_refusal_of(int64_t rows, int64_t columns, const std::string& reason) {
  using Layout = typename Space::array_layout;
  using Offset = Kokkos::Experimental::OffsetView<double**, Space>;
  using Scatter = Kokkos::Experimental::ScatterView<double**, Layout, Space>;
  using Dual = Kokkos::DualView<double**, Space>;
  using AnyRank = Kokkos::DynRankView<double, Space>;
  using Strided = Kokkos::View<double**, Kokkos::LayoutStride, Space>;
  using Plain = Kokkos::View<double**, Space>;
  const auto label = support::contains("\"field\"");
  const auto why = support::contains(reason);
  const auto message = label && why;

  REQUIRE_THROWS_AS(Plain("field", rows, columns), BadAlloc);
  REQUIRE_THROWS_WITH(Plain(Kokkos::view_alloc("field", Kokkos::AllowPadding), rows, columns),
                      message);
  REQUIRE_THROWS_WITH(Strided("field", Kokkos::LayoutStride(rows, 1, columns, rows)), message);
  REQUIRE_THROWS_WITH(Offset("field", {1, rows}, {1, columns}), message);
  REQUIRE_THROWS_WITH(Scatter("field", rows, columns), message);
  REQUIRE_THROWS_WITH(AnyRank("field", rows, columns), message);
  REQUIRE_THROWS_WITH(Dual("field", rows, columns), message);

  Dual dual("field", 1, 2);
  Kokkos::deep_copy(dual.view_host(), 7);
  dual.modify_host();
  REQUIRE_THROWS_WITH(dual.resize(rows, columns), why);
  dual.sync_device();
  CHECK(support::values(dual.view_device()) == std::vector<double>{7, 7});
}

struct Gibibyte {
  char bytes[two_to(30)];
};

struct NegativeCount {
  using value_type = int[];
  KOKKOS_FUNCTION void operator()(int, int* /*values*/) const {}
  int value_count = -1;
};

template <class Space>
struct CountTeams {
  KOKKOS_FUNCTION void operator()(const typename Kokkos::TeamPolicy<Space>::member_type& /*team*/,
                                  int& teams) const {
    ++teams;
  }
};

struct Count {
  KOKKOS_FUNCTION void operator()(int64_t i, int64_t& odd) const { odd += i & 1; }
  KOKKOS_FUNCTION void operator()(int64_t i, int64_t j, int64_t& odd) const { odd += (i ^ j) & 1; }
  KOKKOS_FUNCTION void operator()(int64_t i, int64_t& odd, bool /*final*/) const { odd += i & 1; }
};

}  // namespace

TEST_ON_EACH_SPACE("every container refuses extents whose product overflows") {
  require_refusal_of<TestType>(two_to(32), two_to(32), "4294967296 x 4294967296");
  require_refusal_of<TestType>(two_to(31), two_to(30), "overflows");  // only in bytes
}

// Asking for more managed memory than there is can hang a GPU.
#ifndef KOKKOS_ENABLE_CUDA_UVM
TEST_ON_EACH_SPACE("a container that memory cannot hold throws with its label and size") {
  require_refusal_of<TestType>(two_to(27), two_to(28), "288230376151711744 bytes");
}

TEST_ON_EACH_SPACE("a container that fails to grow keeps what it had") {
  Kokkos::Experimental::DynamicView<int*, TestType> list("list", two_to(46), two_to(56));
  REQUIRE_THROWS_CONTAINING(list.resize_serial(two_to(56)), "\"list\"");
  CHECK(list.size() == 0);

  Kokkos::Experimental::ErrorReporter<Gibibyte, TestType> reporter("reports", 0);
  REQUIRE_THROWS_CONTAINING(reporter.resize(two_to(20)), "\"reports\"");
  CHECK(reporter.capacity() == 0);

  using Pool = Kokkos::MemoryPool<TestType>;
  REQUIRE_THROWS_CONTAINING(Pool(typename TestType::memory_space(), two_to(58)), "MemoryPool");
}
#endif

TEST_ON_EACH_SPACE("scratch that memory cannot hold throws, and the next kernel runs") {
  Kokkos::TeamPolicy<TestType> policy(1, 1);
  int teams = 0;
  policy.set_scratch_size(1, Kokkos::PerTeam(two_to(46)), Kokkos::PerThread(two_to(46)));
  REQUIRE_THROWS_CONTAINING(Kokkos::parallel_reduce(policy, CountTeams<TestType>(), teams),
                            "scratch");
  policy.set_scratch_size(1, Kokkos::PerTeam(64), Kokkos::PerThread(64));
  Kokkos::parallel_reduce(policy, CountTeams<TestType>(), teams);
  CHECK(teams == 1);
}

TEST_ON_EACH_SPACE("a negative value_count is refused") {
  int value = 0;
  REQUIRE_ABORTS_WITH(
      Kokkos::parallel_reduce("bins", Kokkos::RangePolicy<TestType>(0, 1), NegativeCount(), &value),
      "value_count of kernel \"bins\" is -1");
}

TEST_CASE("BinSort refuses more keys or bins than an int can number") {
  using Keys = Kokkos::View<char*, Kokkos::Serial>;
  using Line = Kokkos::BinOp1D<Keys>;
  using Grid = Kokkos::BinOp3D<Kokkos::View<double* [3], Kokkos::Serial>>;
  char key = 0;
  const double corner[] = {0, 0, 0};
  const int many[] = {1700, 1700, 1700};
  const int negative[] = {-2, -2, 2};
  REQUIRE_ABORTS_WITH((Kokkos::BinSort<Keys, Line>(Keys(&key, two_to(32) + 1), Line(1, 0, 1))),
                      "4294967297 keys");
  REQUIRE_ABORTS_WITH(Line(INT_MAX, 0, 1), "2147483648 x 1 x 1 bins");
  REQUIRE_ABORTS_WITH(Grid(many, corner, corner), "1700 x 1700 x 1700 bins");
  REQUIRE_ABORTS_WITH(Grid(negative, corner, corner), "at least one bin, not -2");
}

TEST_ON_EACH_SPACE("a range, a box and a scan count beyond 2^32", "[.large]") {
  // Checked makes a call for each point, and would take many minutes.
  if (TestType::backend.simulates_device()) return;
  const Kokkos::RangePolicy<TestType> range(0, two_to(32) + 6);
  const Kokkos::MDRangePolicy<TestType, Kokkos::Rank<2>> box({0, 0}, {2, two_to(31) + 3});
  int64_t odd[3] = {};
  Kokkos::parallel_reduce(range, Count(), odd[0]);
  Kokkos::parallel_reduce(box, Count(), odd[1]);
  Kokkos::parallel_scan(range, Count(), odd[2]);
  for (const int64_t each : odd) CHECK(each == two_to(31) + 3);
}

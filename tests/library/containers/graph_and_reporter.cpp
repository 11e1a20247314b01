// StaticCrsGraph and ErrorReporter.
#include <Kokkos_ErrorReporter.hpp>
#include <Kokkos_StaticCrsGraph.hpp>

#include <cstddef>
#include <vector>

#include "support/in_kernel.hpp"
#include "support/values.hpp"

using support::Ints;
using support::values;

TEST_ON_EACH_SPACE("a StaticCrsGraph holds rows, and divides them by cost") {
  using Graph = Kokkos::StaticCrsGraph<int, TestType, void, void, int>;
  const auto graph =
      Kokkos::create_staticcrsgraph<Graph>("rows", std::vector<Ints>{{4, 9}, {}, {2}});
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    EXPECT(graph.numRows() == 3 && graph.rowConst(zero)(1) == 9 && graph.rowConst(1).length == 0);
  });
  CHECK(Kokkos::maximum_entry(graph) == 9);
  const auto mirror = Kokkos::create_mirror(graph);
  CHECK(values(mirror.row_map) == Ints{0, 2, 2, 3});
  CHECK(Kokkos::create_mirror_view(graph).entries(2) == 2);

  auto uneven = Kokkos::create_staticcrsgraph<Graph>("lengths", Ints{5, 5, 10, 4, 3, 3});
  uneven.create_block_partitioning(3, 0);
  CHECK(values(uneven.row_block_offsets) == Ints{0, 2, 3, 6});

  auto empty = Kokkos::create_staticcrsgraph<Graph>("empty", Ints{});
  empty.create_block_partitioning(2);
  CHECK(values(empty.row_block_offsets) == Ints{0, 0, 0});
  CHECK((empty.numRows() == 0 && Graph().numRows() == 0 && Kokkos::maximum_entry(empty) == 0));
}

TEST_ON_EACH_SPACE("an ErrorReporter keeps what fits and counts the rest") {
  Kokkos::Experimental::ErrorReporter<int, TestType> errors("errors", 4);
  CHECK(errors.get_reports().first.empty());
  int accepted = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<TestType>(0, 100),
      KOKKOS_LAMBDA(int i, int& sum) { sum += errors.add_report(i, -i) ? 1 : 0; }, accepted);
  CHECK((accepted == 4 && errors.full() && errors.num_report_attempts() == 100));

  errors.resize(6);
  const auto [ids, reports] = errors.get_reports();
  REQUIRE(ids.size() == 4);
  for (std::size_t i = 0; i < ids.size(); ++i) CHECK(reports[i] == -ids[i]);
  CHECK_FALSE(errors.full());
  errors.clear();
  CHECK(errors.num_reports() == 0);
  CHECK(Kokkos::Experimental::ErrorReporter<int, TestType>(0).full());
}

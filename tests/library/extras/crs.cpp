// Crs and count_and_fill_crs.
#include <vector>

#include "support/values.hpp"

namespace {

// Row i holds 10 i, 10 i + 1 and so on, i % 3 of them.
struct Row {
  KOKKOS_FUNCTION int operator()(int i, long* entries) const {
    for (int k = 0; entries != nullptr && k < i % 3; ++k) entries[k] = 10L * i + k;
    return i % 3;
  }
};

}  // namespace

TEST_ON_EACH_SPACE("count_and_fill_crs stores each row after the one before") {
  const int rows = GENERATE(0, 1, 5, 5000);
  Kokkos::Crs<long, TestType, void, int> graph;
  CHECK(graph.numRows() == 0);
  Kokkos::count_and_fill_crs(graph, rows, Row());

  std::vector<int> starts{0};
  std::vector<long> entries;
  for (int i = 0; i < rows; ++i) {
    for (int k = 0; k < i % 3; ++k) entries.push_back(10L * i + k);
    starts.push_back(static_cast<int>(entries.size()));
  }
  CHECK(graph.numRows() == rows);
  CHECK(support::values(graph.row_map) == starts);
  CHECK(support::values(graph.entries) == entries);
}

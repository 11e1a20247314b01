// WorkGraphPolicy, and the transposed graph that its functors read.
#include <vector>

#include "support/values.hpp"

using support::Ints;

namespace {

template <class Space>
auto graph_of(const std::vector<Ints>& successors) {
  using Graph = typename Kokkos::WorkGraphPolicy<int, Space>::graph_type;
  Ints starts{0}, entries;
  for (const Ints& row : successors) {
    entries.insert(entries.end(), row.begin(), row.end());
    starts.push_back(static_cast<int>(entries.size()));
  }
  Graph graph(typename Graph::row_map_type("starts", starts.size()),
              typename Graph::entries_type("entries", entries.size()));
  support::set_values(graph.row_map, starts);
  support::set_values(graph.entries, entries);
  return graph;
}

}  // namespace

TEST_ON_EACH_SPACE(
    "a work graph counts the paths through a grid, against the order of its indices") {
  constexpr int side = 12;
  std::vector<Ints> successors(std::size_t{side} * side);
  for (int cell = 0; cell < side * side; ++cell) {
    if (cell % side > 0) successors[cell].push_back(cell - 1);
    if (cell >= side) successors[cell].push_back(cell - side);
  }
  const auto graph = graph_of<TestType>(successors);
  auto before = graph;
  Kokkos::transpose_crs(before, graph);
  const Kokkos::View<int*, TestType> paths("paths", side * side);
  Kokkos::parallel_for(
      "paths", Kokkos::WorkGraphPolicy<int, TestType>(graph), KOKKOS_LAMBDA(int cell) {
        paths(cell) += cell == side * side - 1 ? 1 : 0;
        for (int at = before.row_map(cell); at < before.row_map(cell + 1); ++at)
          paths(cell) += paths(before.entries(at));
      });
  CHECK(support::values(paths).front() == 705432);  // 22 choose 11
}

TEST_ON_EACH_SPACE("a work graph with a cycle throws, and an empty one does nothing") {
  using Policy = Kokkos::WorkGraphPolicy<int, TestType>;
  const Kokkos::View<int*, TestType> calls("calls", 4);
  const auto count = KOKKOS_LAMBDA(int i) { ++calls(i); };
  Kokkos::parallel_for(Policy(typename Policy::graph_type()), count);
  REQUIRE_THROWS_CONTAINING(
      Kokkos::parallel_for(Policy(graph_of<TestType>({{1}, {2}, {1, 3}, {}})), count),
      "has a cycle, so 3 of its indices");
  CHECK(support::values(calls) == Ints{1, 0, 0, 0});
}

TEST_ON_EACH_SPACE("the rows of a transposed graph are in rising order") {
  constexpr int count = 3000;
  auto graph = graph_of<TestType>(std::vector<Ints>(count, Ints{1}));
  Kokkos::transpose_crs(graph, graph);
  CHECK(support::first_mismatch(graph.row_map, [](auto row) { return row < 2 ? 0 : count; }) == -1);
  CHECK(support::first_mismatch(graph.entries, [](auto at) { return at; }) == -1);
}

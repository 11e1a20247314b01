// Graphs: their order, each kind of node, what they keep alive, and their misuses.
#include <Kokkos_Graph.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/values.hpp"

using Kokkos::Experimental::create_graph;
using Kokkos::Experimental::Graph;
using Kokkos::Experimental::GraphNodeRef;
using Kokkos::Experimental::ThenPolicy;
using Kokkos::Experimental::when_all;
using support::Ints;
using support::value_of;

namespace graph_test {

struct Twice {};

// Appends a decimal digit to a number, which so spells out the order of the calls.
template <class Space>
struct Append {
  Kokkos::View<int, Space> number;
  int digit;

  KOKKOS_FUNCTION void operator()() const { number() = 10 * number() + digit; }
  KOKKOS_FUNCTION void operator()(Twice) const { number() = 100 * number() + 11 * digit; }
};

// Too large to be a GPU kernel's parameter.
struct Table {
  int entries[10000];

  KOKKOS_FUNCTION void operator()(int i, int& sum) const { sum += entries[i]; }
};

}  // namespace graph_test

using graph_test::Append;

TEST_ON_EACH_SPACE("a diamond runs at each submission, on any instance, and not before") {
  constexpr int n = 10000;
  const Kokkos::View<int*, TestType> a("a", n), b("b", n), c("c", n), d("d", n);
  const auto parts = Kokkos::Experimental::partition_space(TestType(), 1, 1);
  const Graph graph(parts[0]);
  const auto top = graph.root_node().then_parallel_for("a", n, KOKKOS_LAMBDA(int i) { ++a(i); });
  const auto left = top.then_parallel_for(n, KOKKOS_LAMBDA(int i) { b(i) = 10 * a(n - 1 - i); });
  const auto right = top.then_parallel_for(
      Kokkos::RangePolicy<TestType>(parts[1], -n, 0), KOKKOS_LAMBDA(int i) { c(n + i) = a(~i); });
  when_all(left, right, top, left)
      .then_parallel_for(
          n, KOKKOS_LAMBDA(int i) { d(i) += b(n - 1 - i) + c(n - 1 - i); })
      .then_parallel_for(0, KOKKOS_LAMBDA(int) { d(0) = -1; });
  graph.instantiate();
  CHECK(graph.get_execution_space() == parts[0]);
  CHECK(support::all_equal(a, 0));

  graph.submit();
  CHECK(support::all_equal(d, 11));
  graph.submit(parts[1]);
  graph.submit(parts[1]);
  CHECK(support::all_equal(d, 11 + 22 + 33));

  create_graph<TestType>([](const auto&) {}).submit();
}

TEST_ON_EACH_SPACE("reductions that may run side by side each give their own result") {
  using Teams = Kokkos::TeamPolicy<TestType>;
  using Scratch = Kokkos::View<int*, typename TestType::scratch_memory_space>;
  constexpr int n = 100000;
  const Kokkos::View<int, TestType> unit("unit"), sum("sum"), most("most"), cells("cells"),
      teams("teams"), table_sum("table"), none("none");
  const Graph<TestType> graph;
  const auto start = graph.root_node().then(KOKKOS_LAMBDA() { none() = ++unit(); });

  const auto sum_and_most = KOKKOS_LAMBDA(int i, int& total, int& highest) {
    total += unit();
    highest = Kokkos::max(highest, i * unit());
  };
  start.then_parallel_reduce("two results", n, sum_and_most, sum, Kokkos::Max<int, TestType>(most));
  start.then_parallel_reduce(
      Kokkos::MDRangePolicy<TestType, Kokkos::Rank<2>>({0, 0}, {300, 200}),
      KOKKOS_LAMBDA(int, int, int& total) { total += unit(); }, cells);
  start.then_parallel_reduce(
      Teams(50, 1).set_scratch_size(1, Kokkos::PerTeam(Scratch::shmem_size(4))),
      KOKKOS_LAMBDA(const typename Teams::member_type& team, int& total) {
        const Scratch scratch(team.team_scratch(1), 4);
        scratch(3) = unit();
        total += scratch(3);
      },
      teams);
  start.then_parallel_reduce(0, KOKKOS_LAMBDA(int, int& total) { ++total; }, none);
  graph_test::Table table{};
  table.entries[9999] = 7;
  start.then_parallel_reduce(10000, table, table_sum);
  table.entries[9999] = 0;

  for (const int round : {1, 2}) {
    graph.submit();
    CHECK(Ints{value_of(sum), value_of(most), value_of(cells), value_of(teams), value_of(none),
               value_of(table_sum)} ==
          Ints{n * round, (n - 1) * round, 60000 * round, 50 * round, 0, 7});
  }
}

TEST_ON_EACH_SPACE("then and then_host take their turns in a chain") {
  using Digit = Append<Kokkos::SharedHostPinnedSpace>;
  const Kokkos::View<int, Kokkos::SharedHostPinnedSpace> number("number");
  const TestType space;
  const ThenPolicy<graph_test::Twice> twice;
  auto graph = create_graph(space, [&](GraphNodeRef<TestType> node) {
    node = node.then("label", Digit{number, 1}).then_host("host", Digit{number, 2});
    node = node.then(space, Digit{number, 3}).then(twice, Digit{number, 4});
    node.then(std::string("all"), space, twice, Digit{number, 5})
        .then_host([number, digit = std::make_unique<int>(6)] { Digit{number, (*digit)++}(); });
  });
  for (const int expected : {12344556, 12344557}) {
    number() = 0;
    graph.submit();
    space.fence();
    CHECK(number() == expected);
  }
}

TEST_ON_EACH_SPACE("a graph keeps its functors and results for as long as any copy of it lives") {
  const Kokkos::View<int, TestType> number("number"), result("result");
  std::optional<Graph<TestType>> copy;
  {
    const Graph<TestType> graph;
    graph.root_node()
        .then(Append<TestType>{number, 3})
        .then_parallel_reduce(4, KOKKOS_LAMBDA(int i, int& sum) { sum += i; }, result);
    copy = graph;
  }
  CHECK(Ints{number.use_count(), result.use_count()} == Ints{2, 2});
  copy->submit();
  copy.reset();
  CHECK(Ints{number.use_count(), result.use_count()} == Ints{1, 1});
  CHECK(Ints{value_of(number), value_of(result)} == Ints{3, 6});
}

// Whether the graph is the vendor's own, which tools hear of as one launch.
template <class Space>
#ifdef KOKKOSCTL_GPU_GRAPHS
constexpr bool is_native = support::is_gpu<Space>;
#else
constexpr bool is_native = false;
#endif

TEST_ON_EACH_SPACE("tools hear of a graph's kernels when it is submitted") {
  namespace tools = Kokkos::Tools::Experimental;
  static std::vector<std::string> heard;
  heard.clear();
  const Kokkos::View<int, TestType> number("number");
  const tools::EventSet before = tools::get_callbacks();
  tools::set_begin_parallel_for_callback(
      [](const char* name, std::uint32_t, std::uint64_t*) { heard.emplace_back(name); });

  const Graph<TestType> graph;
  graph.root_node().then("node", Append<TestType>{number, 1});
  graph.instantiate();
  heard.emplace_back("defined");
  graph.submit();
  tools::set_callbacks(before);
  CHECK(heard == std::vector<std::string>{"defined",
                                          is_native<TestType> ? "Kokkos::Graph::submit" : "node"});
}

TEST_CASE("a misused graph stops the program") {
  const Graph<Kokkos::Serial> graph, other;
  const auto root = graph.root_node();
  int sum = 0;
  const auto count = [](int, int& part) { ++part; };
  REQUIRE_ABORTS_WITH(root.then_parallel_reduce("count", 1, count, Kokkos::Sum<int>(sum)),
                      "\"count\" cannot reduce into a variable");
  REQUIRE_ABORTS_WITH(when_all(root, other.root_node()), "nodes of different graphs");
  REQUIRE_ABORTS_WITH(GraphNodeRef<Kokkos::Serial>().then_host([] {}), "is empty");
  graph.submit();
  REQUIRE_ABORTS_WITH(graph.instantiate(), "only once");
  REQUIRE_ABORTS_WITH(root.then([] {}), "cannot add a node");
}

#ifdef KOKKOS_ENABLE_CHECKED
TEST_CASE("Checked runs independent nodes in the opposite order to their making") {
  using Digit = Append<Kokkos::Experimental::Checked>;
  const Kokkos::View<int> number("number");
  create_graph([&](const auto& root) {
    const auto first = root.then(Digit{number, 1});
    when_all(first, root.then(Digit{number, 2})).then(Digit{number, 3});
  }).submit();
  CHECK(value_of(number) == 213);
}
#endif

#ifdef KOKKOSCTL_GPU_GRAPHS
#include "runtime/driver.hpp"

namespace graph_test {

using Gpu = Kokkos::DefaultExecutionSpace;

template <class Functor>
GraphNodeRef<Gpu> capture(const GraphNodeRef<Gpu>& after, const Functor& functor) {
#ifdef KOKKOS_ENABLE_CUDA
  return after.cuda_capture(Gpu(), functor);
#else
  return after.hip_capture(Gpu(), functor);
#endif
}

// The second reduction needs more workspace than the first, and the third's functor is gone by the
// time that it runs.
struct Library {
  Kokkos::View<int*> sums;

  KOKKOS_FUNCTION void operator()(int, int& sum) const { ++sum; }

  void operator()(const Gpu& space) const {
    const auto range = [&](int end) { return Kokkos::RangePolicy<>(space, 0, end); };
    Kokkos::parallel_reduce(range(5), *this, Kokkos::subview(sums, 0));
    Kokkos::parallel_reduce(range(1 << 24), *this, Kokkos::subview(sums, 1));
    Kokkos::parallel_reduce(range(1), Table{{9}}, Kokkos::subview(sums, 2));
    Kokkos::detail::driver::queue_fill(Kokkos::detail::stream_of(space.instance_ref()),
                                       sums.data() + 3, 0xff, sizeof(int));
  }
};

}  // namespace graph_test

TEST_CASE("a capture node replays what a function queued, and a failed one leaves no trace") {
  const Kokkos::View<int*> sums("sums", 4);
  const Graph<> graph;
  const auto fence = [](const graph_test::Gpu& space) { space.fence(); };
  REQUIRE_THROWS_CONTAINING(graph_test::capture(graph.root_node(), fence), "cannot wait");
  graph_test::capture(graph.root_node(), graph_test::Library{sums});
  for (int round = 0; round < 2; ++round) {
    CHECK(support::all_equal(sums, 0));
    graph.submit();
    CHECK(support::values(sums) == Ints{5, 1 << 24, 9, -1});
    Kokkos::deep_copy(sums, 0);
  }
}

TEST_CASE("a capture node keeps the value that a fill was given") {
  using Triple = Kokkos::Array<int, 3>;  // fits no word, so it is no kernel's parameter
  const Kokkos::View<Triple*> triples("triples", 2);
  const Graph<> graph;
  graph_test::capture(graph.root_node(), [&](const graph_test::Gpu& space) {
    Triple value{1, 2, 3};
    Kokkos::deep_copy(space, triples, value);
  });
  graph.submit();
  CHECK(support::values(Kokkos::View<int*>(reinterpret_cast<int*>(triples.data()), 6)) ==
        Ints{1, 2, 3, 1, 2, 3});
}

TEST_CASE("a graph on a GPU is the vendor's, with one node for the root and one for a kernel") {
  namespace driver = Kokkos::detail::driver;
  const driver::Graph native = driver::create_graph();
  const Graph graph(graph_test::Gpu(), native);
  const Kokkos::View<int> number("number");
  graph.root_node().then(Append<graph_test::Gpu>{number, 4});
  CHECK(graph.native_graph() == native);
  CHECK(graph.native_graph_exec() == nullptr);

  CHECK(driver::count_nodes(native) == 2);

  graph.submit();
  driver::launch_graph(graph.native_graph_exec(), nullptr);
  CHECK(value_of(number) == 44);
}
#endif

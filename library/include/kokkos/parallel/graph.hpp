// Graph: kernels and their dependencies, described once and submitted any number of times.
#pragma once

#include <kokkos/parallel/graph_node.hpp>

namespace Kokkos::Experimental {

// Kernels and their dependencies. Copies of a Graph, and references to its nodes, share one graph
// and keep it alive.
//
//   const Kokkos::Experimental::Graph graph(space);
//   graph.root_node().then_parallel_for("move", n, move).then_parallel_for("push", n, push);
//   for (int step = 0; step < steps; ++step) graph.submit();
template <class Space = DefaultExecutionSpace>
class Graph {
  static_assert(is_execution_space_v<Space>, "A Graph's argument is an execution space.");

 public:
  using execution_space = Space;
  using graph = Graph;
  using root_t = GraphNodeRef<Space>;

  Graph(const Space& space = Space()) : root_(space, detail::graph::create(space.instance_ref())) {}

  const Space& get_execution_space() const { return root_.get_execution_space(); }
  root_t root_node() const { return root_; }

  // Ends the graph's definition. The first submission does this if the program has not.
  void instantiate() const { detail::graph::instantiate(root_.node_ref()); }

  // Runs the whole graph, in order with the other work of the instance. A GPU only queues it.
  void submit(const Space& space) const {
    detail::graph::submit(root_.node_ref(), space.instance_ref());
  }
  void submit() const { submit(get_execution_space()); }

#ifdef KOKKOSCTL_GPU_GRAPHS
  // Takes ownership of `native`.
  Graph(const Space& space, detail::vendor::Graph native)
    requires(Space::backend.device_code)
      : root_(space, detail::graph::adopt(space.instance_ref(), native)) {}

  detail::vendor::Graph native_graph() const
    requires(Space::backend.device_code)
  {
    return detail::graph::native_of(root_.node_ref());
  }

  // Null until the graph is instantiated.
  detail::vendor::ExecutableGraph native_graph_exec() const
    requires(Space::backend.device_code)
  {
    return detail::graph::executable_of(root_.node_ref());
  }
#endif

 private:
  root_t root_;
};

// Calls `define` with the root of a new graph.
template <detail::AnyExecutionSpace Space, class Definition>
Graph<Space> create_graph(const Space& space, Definition&& define) {
  Graph<Space> graph(space);
  std::forward<Definition>(define)(graph.root_node());
  return graph;
}

template <class Space = DefaultExecutionSpace, class Definition>
Graph<Space> create_graph(Definition&& define) {
  return Experimental::create_graph(Space(), std::forward<Definition>(define));
}

}  // namespace Kokkos::Experimental

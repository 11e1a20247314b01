// The inside of a graph: its nodes, and the steps in which a host's and a GPU's differ.
#pragma once

#include <kokkos/parallel/graph_task.hpp>

#include "runtime/host_mutex.hpp"
#include "runtime/record.hpp"

#include <cstddef>
#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace Kokkos::detail::graph {

struct Node {
  std::vector<std::size_t> after;  // each predecessor once
  std::unique_ptr<Task> task{};    // none in the root and in a join
  Kind kind = Kind::kernel;
  std::string label{};
};

class GraphRecord : public Record {
 public:
  // Returns the node's number. If this throws, the graph is as it was.
  std::size_t add(Node node, InstanceRef where);
  void instantiate();
  void submit(InstanceRef where);

 protected:
  const std::deque<Node>& nodes() const { return nodes_; }

 private:
  // The node stays at this address for as long as the graph lives.
  virtual void record(const Node& node, InstanceRef where) = 0;
  virtual void prepare() = 0;
  virtual void launch(InstanceRef where) = 0;

  HostMutex lock_;
  std::deque<Node> nodes_;
  bool instantiated_ = false;
};

// Aborts if the reference is empty.
GraphRecord& graph_of(const NodeRef& node);

// Gives a new graph its root and its first owner.
NodeRef root_of(GraphRecord* graph, InstanceRef where);

// Only in a GPU build.
NodeRef create_on_gpu(InstanceRef where);

}  // namespace Kokkos::detail::graph

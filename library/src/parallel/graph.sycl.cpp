// Runs a graph on a GPU that has no graphs of its own, as launches in the order of its nodes.
#include "parallel/graph_record.hpp"
#include "runtime/instances.hpp"

namespace Kokkos::detail::graph {
namespace {

class OrderedGraph final : public GraphRecord {
  void record(const Node& node, InstanceRef where) override {
    homes_.push_back(node.task ? share_instance(where) : Tracker());
  }

  void prepare() override {}  // each node was made after its predecessors

  // One queue keeps the order. The host has to keep it for its own nodes, and for another GPU's.
  void launch(InstanceRef where) override {
    const Tracker submitter = share_instance(where);
    for (std::size_t n = 0; n < nodes().size(); ++n) {
      const Node& node = nodes()[n];
      if (!node.task) continue;
      const InstanceRef home = instance_in(where.backend, homes_[n]);
      if (node.kind == Kind::kernel && device_of(home) == device_of(where)) {
        node.task->run(node.label, submitter);
        continue;
      }
      resolve(where).wait();
      node.task->run(node.label, homes_[n]);
      resolve(home).wait();
    }
  }

  std::vector<Tracker> homes_;  // the instance that each node was given
};

}  // namespace

NodeRef create_on_gpu(InstanceRef where) { return root_of(new OrderedGraph, where); }

}  // namespace Kokkos::detail::graph

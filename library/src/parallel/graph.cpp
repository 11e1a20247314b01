// Keeps a graph's nodes, and runs them one after another where there is no GPU to do it.
#include <kokkos/base/error.hpp>
#include <kokkos/runtime/tracing.hpp>

#include "parallel/graph_record.hpp"
#include "runtime/gpu_runtime.hpp"
#include "runtime/instances.hpp"

#include <set>
#include <utility>

namespace Kokkos::detail::graph {
namespace {

class HostGraph final : public GraphRecord {
 public:
  // Checked runs the newest of the nodes that are ready, so that a missing dependency shows.
  explicit HostGraph(Backend backend) : newest_first_(backend.simulates_device()) {}

 private:
  void record(const Node& /*node*/, InstanceRef /*where*/) override {}

  void prepare() override {
    std::vector<std::vector<std::size_t>> successors(nodes().size());
    std::vector<std::size_t> finished_before(nodes().size());
    for (std::size_t n = 0; n < nodes().size(); ++n)
      for (const std::size_t before : nodes()[n].after) successors[before].push_back(n);

    for (std::set<std::size_t> ready{0}; !ready.empty();) {
      const std::size_t n = newest_first_ ? *ready.rbegin() : *ready.begin();
      ready.erase(n);
      if (nodes()[n].task) order_.push_back(&nodes()[n]);
      for (const std::size_t next : successors[n])
        if (++finished_before[next] == nodes()[next].after.size()) ready.insert(next);
    }
  }

  // A host kernel has finished when its launch returns, so the order is all that it takes.
  void launch(InstanceRef where) override {
    resolve(where).wait();
    const tracer::OnOneInstance ordered(where);
    for (const Node* node : order_) {
      if (tracer::enabled && node->kind == Kind::host) resolve(where).wait();
      node->task->run(node->label, {});
    }
  }

  const bool newest_first_;
  std::vector<const Node*> order_;
};

}  // namespace

std::size_t GraphRecord::add(Node node, InstanceRef where) {
  const std::scoped_lock guard(lock_);
  if (instantiated_)
    abort_with("Kokkos::Graph: cannot add a node to a graph that was instantiated or submitted.");
  nodes_.push_back(std::move(node));
  try {
    record(nodes_.back(), where);
  } catch (...) {
    nodes_.pop_back();
    throw;
  }
  return nodes_.size() - 1;
}

void GraphRecord::instantiate() {
  const std::scoped_lock guard(lock_);
  if (instantiated_)
    abort_with("Kokkos::Graph: a graph is instantiated only once, and before its first submit.");
  prepare();
  instantiated_ = true;
}

void GraphRecord::submit(InstanceRef where) {
  const std::scoped_lock guard(lock_);
  if (!instantiated_) prepare();
  instantiated_ = true;
  launch(where);
}

GraphRecord& graph_of(const NodeRef& node) {
  require_running("use a graph");
  if (!node.graph.record())
    abort_with("Kokkos::Graph: this graph or node is empty. It was moved from, or never assigned.");
  return static_cast<GraphRecord&>(*node.graph.record());
}

NodeRef root_of(GraphRecord* graph, InstanceRef where) {
  Tracker owner(graph);
  const std::size_t root = graph->add({}, where);
  return {std::move(owner), root};
}

NodeRef create(InstanceRef where) {
  require_running("create a graph");
  if constexpr (has_gpu)
    if (where.backend.asynchronous) return create_on_gpu(where);
  return root_of(new HostGraph(where.backend), where);
}

NodeRef add(const NodeRef& after, Kind kind, Label label, InstanceRef where, Task* task) {
  std::unique_ptr<Task> owned(task);
  return {after.graph,
          graph_of(after).add({{after.number}, std::move(owned), kind, label.c_str()}, where)};
}

NodeRef join(const NodeRef* after, std::size_t count) {
  GraphRecord& graph = graph_of(after[0]);
  std::set<std::size_t> distinct;
  for (std::size_t n = 0; n < count; ++n) {
    if (&graph_of(after[n]) != &graph)
      abort_with("Kokkos::Graph: when_all was given nodes of different graphs.");
    distinct.insert(after[n].number);
  }
  return {after[0].graph, graph.add({{distinct.begin(), distinct.end()}}, {})};
}

void instantiate(const NodeRef& root) { graph_of(root).instantiate(); }
void submit(const NodeRef& root, InstanceRef where) { graph_of(root).submit(where); }

void check_result(const Destination& destination, Label kernel) {
  if (destination.blocking)
    abort_with(
        "Kokkos::Graph: kernel \"%s\" cannot reduce into a variable. Give its reducer a View.",
        kernel.c_str());
}

}  // namespace Kokkos::detail::graph

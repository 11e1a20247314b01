// A graph without its types: what Graph and GraphNodeRef ask of compiled code.
#pragma once

#include <kokkos/policy/results.hpp>
#include <kokkos/runtime/instance.hpp>

#include <cstddef>

namespace Kokkos::detail::graph {

// What a node does. It owns its functor, and so keeps the functor's Views alive.
class Task {
 public:
  Task() = default;
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  virtual ~Task() = default;

  // A host calls this at each submission. A GPU calls it once, to record what it queues on the
  // instance that `recorder` holds.
  virtual void run(Label label, const Tracker& recorder) = 0;
};

template <class Closure>
class TaskOf final : public Task {
 public:
  explicit TaskOf(Closure&& closure) : closure_(static_cast<Closure&&>(closure)) {}
  void run(Label label, const Tracker& recorder) override { closure_(label, recorder); }

 private:
  Closure closure_;
};

enum class Kind : unsigned char {
  kernel,   // one parallel_for or parallel_reduce
  capture,  // whatever a function queues on a GPU's stream
  host      // a function that the host calls at each submission
};

// Nodes are numbered in the order of their making, so each comes after its predecessors.
struct NodeRef {
  Tracker graph;
  std::size_t number = 0;
};

// These return the root of a new graph.
NodeRef create(InstanceRef where);
#ifdef KOKKOSCTL_GPU_GRAPHS
NodeRef adopt(InstanceRef where, vendor::Graph native);

vendor::Graph native_of(const NodeRef& root);
vendor::ExecutableGraph executable_of(const NodeRef& root);
#endif

// Takes ownership of `task`.
NodeRef add(const NodeRef& after, Kind kind, Label label, InstanceRef where, Task* task);
NodeRef join(const NodeRef* after, std::size_t count);

void instantiate(const NodeRef& root);
void submit(const NodeRef& root, InstanceRef where);

// Aborts if a reducer refers to a variable, for which a kernel would have to be waited.
void check_result(const Destination& destination, Label kernel);

}  // namespace Kokkos::detail::graph

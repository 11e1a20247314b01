// Builds a CUDA or HIP graph. Each node launches itself as usual, on a stream that is being
// captured, and what that stream saw becomes a node of the vendor's graph.
#include <kokkos/base/lock_table.hpp>
#include <kokkos/runtime/hooks.hpp>

#include "parallel/graph_record.hpp"
#include "runtime/gpu_instance.hpp"
#include "runtime/gpu_runtime.hpp"

#include <map>
#include <type_traits>
#include <utility>

namespace Kokkos::detail::graph {
namespace {

using NativeNodes = std::vector<vendor::GraphNode>;

struct Destroy {
  void operator()(vendor::Graph graph) const {
    if (running()) driver::destroy_graph(graph);
  }
  void operator()(vendor::ExecutableGraph graph) const {
    if (running()) driver::destroy_executable(graph);
  }
};
template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroy>;

// What the node's task queues on the recorder, as a graph of its own.
Owned<vendor::Graph> capture(const Node& node, const Tracker& recorder) {
  GpuInstance& instance =
      GpuInstance::activate(instance_in(DefaultExecutionSpace::backend, recorder));
  connect_late_gpu_lock_users();  // it may wait, so the launch must find it done
  const std::scoped_lock no_waits(instance.gpu.capture_lock);
  const hooks::Muted muted;

  driver::begin_capture(instance.stream);
  vendor::Graph captured = nullptr;
  try {
    node.task->run(node.label, recorder);
  } catch (...) {
    if (!driver::failed(driver::end_capture(instance.stream, captured))) Destroy()(captured);
    driver::clear_error();
    throw;
  }
  driver::check(driver::end_capture(instance.stream, captured), "to end a capture");
  return Owned<vendor::Graph>(captured);
}

// The driver calls this on a thread of its own, which must not wait for the GPU.
void run_on_host(void* erased) noexcept {
  const Node& node = *static_cast<const Node*>(erased);
  const hooks::Muted muted;
  node.task->run(node.label, {});
}

class GpuGraph final : public GraphRecord {
 public:
  GpuGraph(GpuDevice& gpu, vendor::Graph native) : gpu_(gpu), native_(native) {}

  // A submission in flight still needs the nodes' functors.
  ~GpuGraph() override {
    if (executable_ && running()) wait_for_gpus();
  }

  vendor::Graph native() const { return native_.get(); }
  vendor::ExecutableGraph executable() const { return executable_.get(); }

 private:
  void record(const Node& node, InstanceRef where) override {
    NativeNodes after;
    for (const std::size_t before : node.after) after.push_back(native_nodes_[before]);
    gpu_.make_current();
    if (!node.task)
      native_nodes_.push_back(driver::add_empty_node(native(), after));
    else if (node.kind == Kind::host)
      native_nodes_.push_back(
          driver::add_host_node(native(), after, run_on_host, const_cast<Node*>(&node)));
    else
      native_nodes_.push_back(add_captured(after, node, where));
  }

  void prepare() override {
    gpu_.make_current();
    executable_.reset(driver::instantiate(native()));
  }

  // The host does not see the kernels start and end, so tools hear of the graph as one kernel.
  void launch(InstanceRef where) override {
    constexpr const char* label = "Kokkos::Graph::submit";
    const hooks::Scope reported(hooks::Event::parallel_for, label, nullptr, where);
    const GpuInstance& instance = GpuInstance::activate(where);
    instance.gpu.note_launch(label, nullptr);
    driver::launch_graph(executable(), instance.stream);
  }

  // A launch of ours that needs no preparation is a plain kernel node. A program's own launch may
  // have attributes that only a child graph keeps.
  vendor::GraphNode add_captured(const NativeNodes& after, const Node& node, InstanceRef where) {
    const Owned<vendor::Graph> captured = capture(node, recorder_for(node.kind, where));
    const std::size_t count = driver::count_nodes(captured.get());
    if (count == 0) return driver::add_empty_node(native(), after);
    if (count == 1 && node.kind == Kind::kernel)
      if (const vendor::GraphNode added = driver::add_kernel_node(native(), after, captured.get()))
        return added;
    return driver::add_child_node(native(), after, captured.get());
  }

  // A capture node gets its instance's own stream, to which the program may have bound a library.
  // Kernels get a private one that is not ordered with stream 0, so other threads can carry on.
  const Tracker& recorder_for(Kind kind, InstanceRef where) {
    const GpuInstance& given = GpuInstance::activate(where);
    vendor::Stream stream = kind == Kind::capture ? given.stream : nullptr;
    Tracker& recorder = recorders_[{given.device, stream}];
    if (recorder.record()) return recorder;

    const bool is_private = !stream;
    if (is_private) stream = driver::create_stream(driver::WithStreamZero::independent);
    auto* const instance = new GpuInstance(given.gpu, stream, is_private);
    instance->serves_graph = true;
    return recorder = enrol(instance);
  }

  GpuDevice& gpu_;
  std::map<std::pair<int, vendor::Stream>, Tracker> recorders_;  // they own the kernels' workspace
  Owned<vendor::Graph> native_;
  Owned<vendor::ExecutableGraph> executable_;
  NativeNodes native_nodes_;
};

}  // namespace

NodeRef adopt(InstanceRef where, vendor::Graph native) {
  return root_of(new GpuGraph(GpuInstance::activate(where).gpu, native), where);
}

NodeRef create_on_gpu(InstanceRef where) {
  GpuInstance::activate(where);
  return adopt(where, driver::create_graph());
}

vendor::Graph native_of(const NodeRef& root) {
  return static_cast<const GpuGraph&>(graph_of(root)).native();
}

vendor::ExecutableGraph executable_of(const NodeRef& root) {
  return static_cast<const GpuGraph&>(graph_of(root)).executable();
}

}  // namespace Kokkos::detail::graph

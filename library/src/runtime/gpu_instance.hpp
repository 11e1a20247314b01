// An instance of the GPU back end: a stream, and the workspace that its kernels share.
#pragma once

#include "runtime/gpu_device.hpp"
#include "runtime/gpu_workspace.hpp"
#include "runtime/instances.hpp"
#include "runtime/staged_copy.hpp"
#include "runtime/timed_contest.hpp"

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <thread>
#include <unordered_map>

namespace Kokkos::detail {

// What the driver has said about a kernel. Asking again would cost more than a launch.
struct KernelFacts {
  KernelLimits limits;
  bool large_shared_allowed = false;

  // The answer to the last question about occupancy, which is nearly always the next one too.
  int asked_threads = 0;
  std::size_t asked_shared_bytes = 0;
  int blocks_per_processor = 0;

  // Among the shapes of a parallel_for's blocks, for each size class of its loop.
  // ROCm 5's Clang crashes on a std::map of these.
  std::unordered_map<std::uint64_t, TimedContest> contests{};
};

// False under --kokkos-disable-tuning.
bool launches_adapt();

class GpuInstance final : public Instance {
 public:
  GpuInstance(GpuDevice& on, vendor::Stream queue, bool owns_stream);
  ~GpuInstance() override;

  // The instance that `where` names, with its GPU made current.
  static GpuInstance& activate(InstanceRef where);

  void wait() override;
  int concurrency() const override;
  void describe(std::ostream& out, bool verbose) const override;
  Tracker part(int concurrency) const override;

  // Both are queued. A copy that involves pageable memory is done with that when it returns.
  void copy_bytes(void* to, const void* from, std::size_t bytes) override;
  void set_bytes(void* to, unsigned char value, std::size_t bytes) override;

  // Queues a copy of host memory that may change or end as soon as the call returns.
  void send(void* to, const void* from, std::size_t bytes);

  // If the stream is being captured, the allocation lives as long as that capture's workspace.
  void keep_for_queued_work(const Tracker& allocation) override;

  // The capture that the stream is in, by a Kokkos::Graph or by the program itself, or null.
  Capture* capture();

  // Throws if the stream is being captured, as its work then does not run.
  void require_running_stream();

  GpuDevice& gpu;
  const vendor::Stream stream;
  bool serves_graph = false;  // a Kokkos::Graph made this instance, to capture its nodes

  // Held from the first use of anything below until the kernel that uses it has been queued.
  std::mutex lock;
  GpuWorkspace& workspace();
  GpuBuffer mailbox;  // results on their way to the host, which waits for them
  std::unordered_map<const void*, KernelFacts> kernels;
  bool cache_holds_ends = false;  // the latest long kernel ran forwards

 private:
  const bool owns_stream_;
  StagedCopy staged_copy_;
  Captures captures_;
  std::map<std::thread::id, GpuWorkspace> workspaces_;  // one, unless the stream differs by thread
};

}  // namespace Kokkos::detail

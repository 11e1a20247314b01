// An instance of the GPU back end: a stream, and the workspace that its kernels share.
#pragma once

#include "runtime/gpu_buffer.hpp"
#include "runtime/gpu_device.hpp"
#include "runtime/instances.hpp"
#include "runtime/staged_copy.hpp"

#include <cstddef>
#include <forward_list>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace Kokkos::detail {

// What the driver has said about a kernel. Asking again would cost more than a launch.
struct KernelFacts {
  int most_threads;
  int registers;
  std::size_t static_shared_bytes;
  bool large_shared_allowed = false;

  // The answer to the last question about occupancy, which is nearly always the next one too.
  int asked_threads = 0;
  std::size_t asked_shared_bytes = 0;
  int blocks_per_processor = 0;
};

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

  void queue_copy(void* to, const void* from, std::size_t bytes) const;

  GpuDevice& gpu;
  const vendor::Stream stream;
  StagedCopy staged_copy;

  // Held from the first use of anything below until the kernel that uses it has been queued.
  std::mutex lock;
  GpuBuffer partials;  // of reductions and scans
  GpuBuffer scratch;   // level 1 of teams
  GpuBuffer staged;    // arguments too large to be parameters
  GpuBuffer mailbox;   // results on their way to the host
  GpuBuffer ticket;    // counts the finished blocks of a reduction; zero between kernels
  bool ticket_cleared = false;
  std::unordered_map<const void*, KernelFacts> kernels;

  // Set if the stream is captured for a graph, which runs the kernels later and maybe side by side.
  bool recording = false;

  // This instance; when recording, one on the same stream whose workspace no other kernel uses.
  GpuInstance& for_next_kernel();

  // These bytes; when recording, a copy that lasts as long as the instance.
  const void* lasting(const void* address, std::size_t bytes);

 private:
  const bool owns_stream_;
  std::vector<std::unique_ptr<GpuInstance>> recorded_;
  std::forward_list<GpuBuffer> copies_;
};

}  // namespace Kokkos::detail

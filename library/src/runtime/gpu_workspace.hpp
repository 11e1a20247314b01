// The memory that kernels need besides the program's own, and how long it lives.
#pragma once

#include <kokkos/runtime/tracker.hpp>

#include "runtime/gpu_device.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

namespace Kokkos::detail {

// A buffer that only grows. A stream runs its kernels one after another, so each can reuse it.
class GpuBuffer {
 public:
  // A graph keeps the addresses that it was captured with, so no block of its buffers may go.
  enum class Outgrown { freed, kept };

  GpuBuffer(GpuDevice& gpu, Memory memory, Outgrown outgrown = Outgrown::freed)
      : gpu_(gpu), memory_(memory), outgrown_(outgrown) {}
  ~GpuBuffer();
  GpuBuffer(const GpuBuffer&) = delete;
  GpuBuffer& operator=(const GpuBuffer&) = delete;

  // Growth waits for no stream. The content does not survive it.
  char* at_least(std::size_t bytes);

 private:
  struct Block {
    char* data;
    std::size_t bytes;
  };

  GpuDevice& gpu_;
  const Memory memory_;
  const Outgrown outgrown_;
  std::vector<Block> blocks_;  // the last is in use
};

// For kernels that run one after another.
struct GpuWorkspace {
  GpuWorkspace(GpuDevice& gpu, GpuBuffer::Outgrown outgrown)
      : partials(gpu, Memory::device, outgrown),
        scratch(gpu, Memory::device, outgrown),
        staged(gpu, Memory::device, outgrown),
        ticket(gpu, Memory::device, outgrown) {}

  GpuBuffer partials;  // of reductions and scans
  GpuBuffer scratch;   // level 1 of teams
  GpuBuffer staged;    // arguments too large to be parameters
  GpuBuffer ticket;    // counts the finished blocks of a reduction; zero between kernels
  bool ticket_cleared = false;
};

// All that the work of one capture points at. Its graph runs at any later time, and maybe beside
// the instance's other work, so it shares nothing with that.
struct Capture {
  Capture(GpuDevice& gpu, std::uint64_t capture)
      : number(capture), workspace(gpu, GpuBuffer::Outgrown::kept) {}

  const std::uint64_t number;
  GpuWorkspace workspace;
  std::forward_list<GpuBuffer> host_copies;  // of bytes that the graph sends to the GPU
  std::vector<Tracker> allocations;          // made during the capture, such as a sort's buffers

  // Shared with the driver, which may set it after the instance has ended.
  const std::shared_ptr<std::atomic<bool>> graph_is_gone = std::make_shared<std::atomic<bool>>();
};

// An instance's captures. Each lives as long as the instance, unless its graph is known to be gone.
class Captures {
 public:
  // The capture that `stream` is in, or null. `graphs_are_copied` says that the captured graph's
  // nodes will live on in another.
  Capture* current(GpuDevice& gpu, vendor::Stream stream, bool graphs_are_copied);

 private:
  std::mutex lock_;
  std::list<Capture> captures_;
};

}  // namespace Kokkos::detail

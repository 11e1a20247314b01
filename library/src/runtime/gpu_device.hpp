// One GPU: its properties, its memory, and what is known about its latest kernels.
#pragma once

#include "runtime/block_cache.hpp"
#include "runtime/driver.hpp"

#include <array>
#include <cstddef>
#include <mutex>
#include <optional>
#include <vector>

namespace Kokkos::detail {

class GpuDevice {
 public:
  // The GPU with this number, set up on first use.
  static GpuDevice& get(int number);
  static void configure(std::optional<std::size_t> cache_bytes);

  // Makes this the calling thread's current GPU, as most of the vendor's calls need.
  void make_current() const;

  // Waits for all streams. The second leaves out those that are being captured, and spares their
  // captures.
  void wait() noexcept;
  void wait_beside_captures() noexcept;

  // Null only if there is no room even after all that this object keeps has been given back.
  void* allocate(Memory memory, std::size_t bytes);

  // Nothing may still be using the block.
  void free(Memory memory, void* address, std::size_t bytes) noexcept;

  // For a block that queued work may still use. It is freed after the next wait.
  void free_later(Memory memory, void* address, std::size_t bytes);

  // Remembers a launch, to be named if the GPU reports a fault. `signature` may be null.
  void note_launch(const char* label, const char* signature);

  // A fault leaves the GPU unusable for this process, so this aborts on one.
  void check_for_fault(driver::Status status) noexcept;

  const int id;
  const vendor::DeviceProperties properties;
  const driver::DeviceFacts facts;

  // Held while a Kokkos::Graph captures a stream, which wait() would ruin.
  std::recursive_mutex capture_lock;

 private:
  friend void stop_gpu();
  explicit GpuDevice(int number);

  void wait_by(driver::Status (*waiting_call)()) noexcept;

  BlockCache cache_;
  void* lock_table_ = nullptr;

  struct Block {
    Memory memory;
    void* address;
    std::size_t bytes;
  };
  std::mutex postponed_lock_;
  std::vector<Block> postponed_;

  // A fault surfaces some calls later, often after the program has launched further kernels.
  struct Launch {
    std::array<char, 96> label;
    const char* signature;
  };
  std::mutex launches_lock_;
  std::array<Launch, 8> latest_{};
  std::size_t launch_count_ = 0;
};

}  // namespace Kokkos::detail

// Grows workspace, and gives each capture its own.
#include "runtime/gpu_workspace.hpp"

#include <kokkos/runtime/allocation.hpp>

#include "runtime/gpu_runtime.hpp"
#include "runtime/instances.hpp"

#include <algorithm>

namespace Kokkos::detail {
namespace {

void watch_graph(vendor::Stream stream, const Capture& capture) {
  using Flag = std::shared_ptr<std::atomic<bool>>;
  const auto set_and_delete = [](void* flag) {
    **std::unique_ptr<Flag>(static_cast<Flag*>(flag)) = true;
  };
  auto* const flag = new Flag(capture.graph_is_gone);
  if (!driver::call_when_graph_is_gone(stream, set_and_delete, flag)) delete flag;
}

}  // namespace

GpuBuffer::~GpuBuffer() {
  if (!running()) return;
  for (const Block& block : blocks_) gpu_free(memory_, gpu_.id, block.data, block.bytes);
}

char* GpuBuffer::at_least(std::size_t bytes) {
  const Block last = blocks_.empty() ? Block{} : blocks_.back();
  if (bytes <= last.bytes) return last.data;
  constexpr std::size_t least = 4096;
  const std::size_t grown = std::max({bytes, last.bytes + last.bytes / 2, least});
  if (last.data && outgrown_ == Outgrown::freed) {
    gpu_.free_later(memory_, last.data, last.bytes);
    blocks_.clear();
  }
  auto* const data = static_cast<char*>(gpu_.allocate(memory_, grown));
  if (!data)
    throw Experimental::BadAlloc("Kokkos: cannot allocate " + std::to_string(grown) +
                                 " bytes for a kernel's scratch and partial results. " +
                                 gpu_memory_summary(gpu_.id));
  blocks_.push_back({data, grown});
  return data;
}

Capture* Captures::current(GpuDevice& gpu, vendor::Stream stream, bool graphs_are_copied) {
  const std::optional<std::uint64_t> number = driver::capture_of(stream);
  if (!number) return nullptr;
  const std::scoped_lock guard(lock_);
  const auto known = std::ranges::find(captures_, *number, &Capture::number);
  if (known != captures_.end()) return &*known;

  // A program may capture at every time step.
  captures_.remove_if([](const Capture& old) { return old.graph_is_gone->load(); });
  Capture& capture = captures_.emplace_front(gpu, *number);
  if (!graphs_are_copied) watch_graph(stream, capture);
  return &capture;
}

}  // namespace Kokkos::detail

// Copies between host and device memory that are not one block of bytes. The elements cross as a
// packed block, and each side that is not laid out like that block gets a buffer that is.
#include <kokkos/runtime/space_traits.hpp>

#include "copy/plan.hpp"
#include "runtime/allocation_record.hpp"
#include "runtime/bytes.hpp"
#include "runtime/instances.hpp"

#include <optional>

namespace Kokkos::detail {
namespace {

using Side = std::size_t Axis::*;

// The steps of a packed block whose axes are in the same order as those of one side of the walk.
struct Packing {
  Packing(const Walk& walk, Side model, std::size_t element_bytes) {
    for (std::size_t a = 0; a < walk.rank; ++a) {
      step[a] = element_bytes;
      for (std::size_t b = 0; b < walk.rank; ++b) {
        const std::size_t mine = walk.axis[a].*model;
        const std::size_t other = walk.axis[b].*model;
        if (other < mine || (other == mine && b < a)) step[a] *= walk.axis[b].count;
      }
    }
  }

  bool matches(const Walk& walk, Side side) const {
    for (std::size_t a = 0; a < walk.rank; ++a)
      if (walk.axis[a].*side != step[a]) return false;
    return true;
  }

  // The walk with the block in place of one side.
  Walk replacing(Walk walk, Side side, void* block) const {
    if (side == &Axis::to_step)
      walk.to = static_cast<char*>(block);
    else
      walk.from = static_cast<const char*>(block);
    for (std::size_t a = 0; a < walk.rank; ++a) walk.axis[a].*side = step[a];
    return simplified(walk);
  }

  std::size_t step[Walk::most_axes] = {};
};

}  // namespace

void copy_staged(InstanceRef gpu, Toward toward, const Walk& walk, const Assignment& how) {
  const bool upward = toward == Toward::device;
  const Side host_side = upward ? &Axis::from_step : &Axis::to_step;
  const Side device_side = upward ? &Axis::to_step : &Axis::from_step;
  const InstanceRef host{DefaultHostExecutionSpace::backend};

  // The host converts, so the block has the device's element type. It takes the host's order if
  // that spares the host a pass, since the GPU reorders much faster.
  const std::size_t element_bytes = upward ? how.to_bytes : how.from_bytes;
  const std::size_t bytes = walk.size() * element_bytes;
  const bool host_is_packed =
      how.bitwise() && Packing(walk, host_side, element_bytes).matches(walk, host_side);
  const Packing packing(walk, host_is_packed ? host_side : device_side, element_bytes);

  const char* const label = "Kokkos::deep_copy staging buffer";
  std::optional<Allocation> on_host;
  std::optional<Allocation> on_device;
  if (!host_is_packed) on_host.emplace(label, Memory::host, host, bytes);
  if (!packing.matches(walk, device_side)) on_device.emplace(label, Memory::device, gpu, bytes);
  const std::optional<Allocation>& packed = upward ? on_host : on_device;
  const std::optional<Allocation>& arrived = upward ? on_device : on_host;

  const auto rearrange = [&](bool in_host_memory, Side side, void* block) {
    const Walk part = packing.replacing(walk, side, block);
    if (!in_host_memory) return copy_words_on_gpu(gpu, part, element_bytes);
    resolve(gpu).wait();
    walk_on_host(host, part, how);
  };
  if (packed) rearrange(upward, &Axis::to_step, packed->data);
  copy_bytes(gpu, arrived ? arrived->data : walk.to, packed ? packed->data : walk.from, bytes);
  if (arrived) rearrange(!upward, &Axis::from_step, arrived->data);
  resolve(gpu).wait();
}

}  // namespace Kokkos::detail

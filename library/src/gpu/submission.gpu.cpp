// Asks the driver about kernels, and launches them.
#include "gpu/submission.hpp"

#include <kokkos/base/error.hpp>
#include <kokkos/base/lock_table.hpp>

#include "runtime/gpu_runtime.hpp"

#include <algorithm>
#include <climits>
#include <tuple>

namespace Kokkos::detail::gpu {
namespace {

void check(driver::Status status, const Kernel& kernel, GpuDevice& gpu) {
  if (status == driver::success) return;
  if (driver::is_fault(status)) gpu.check_for_fault(status);
  std::ignore = KOKKOSCTL_API(GetLastError)();
  throw_error(
      "Kokkos: cannot launch kernel \"%s\" on GPU %d (%s): %s. The library was built for %s.",
      kernel.label, gpu.id, gpu.limits.architecture.c_str(), KOKKOSCTL_API(GetErrorString)(status),
      KOKKOSCTL_ARCHITECTURES);
}

KernelFacts& facts_of(const Kernel& kernel, GpuInstance& instance) {
  if (const auto known = instance.kernels.find(kernel.entry); known != instance.kernels.end())
    return known->second;
  if (!kernel.entry)
    abort_with(
        "Kokkos: kernel \"%s\" has no GPU code, as its file was compiled by a plain host compiler. "
        "Link its CMake target to Kokkos::kokkos.",
        kernel.label);
  KOKKOSCTL_API(FuncAttributes) attributes{};
  check(KOKKOSCTL_API(FuncGetAttributes)(&attributes, kernel.entry), kernel, instance.gpu);
  return instance.kernels[kernel.entry] = {attributes.maxThreadsPerBlock, attributes.numRegs,
                                           attributes.sharedSizeBytes};
}

}  // namespace

Submission::Submission(InstanceRef where, const Kernel& kernel)
    : kernel_(kernel),
      instance_(GpuInstance::activate(where).for_next_kernel()),
      lock_(instance_.lock),
      facts_(facts_of(kernel, instance_)) {}

std::size_t Submission::most_shared_bytes() const {
  return instance_.gpu.limits.most_shared_bytes - facts_.static_shared_bytes;
}

std::int64_t Submission::most_blocks(int threads) const {
  return static_cast<std::int64_t>(
      std::min<std::uint64_t>(INT_MAX, instance_.gpu.limits.most_grid_threads / threads));
}

void Submission::allow_shared_bytes(std::size_t bytes) {
  if (facts_.large_shared_allowed ||
      bytes + facts_.static_shared_bytes <= instance_.gpu.limits.default_shared_bytes)
    return;
  driver::allow_shared_bytes(kernel_.entry, most_shared_bytes());
  facts_.large_shared_allowed = true;
}

std::int64_t Submission::resident_blocks(const Grid& grid) {
  if (facts_.asked_threads != grid.threads() || facts_.asked_shared_bytes != grid.shared_bytes) {
    allow_shared_bytes(grid.shared_bytes);
    KOKKOSCTL_CALL(OccupancyMaxActiveBlocksPerMultiprocessor, &facts_.blocks_per_processor,
                   kernel_.entry, grid.threads(), grid.shared_bytes);
    facts_.asked_threads = grid.threads();
    facts_.asked_shared_bytes = grid.shared_bytes;
  }
  return std::int64_t{std::max(facts_.blocks_per_processor, 1)} * processors();
}

void Submission::submit(const Grid& grid, const void* plan, const ReduceWorkspace* workspace) {
  const void* parameters[] = {kernel_.functor.address, plan, kernel_.reducer.address, workspace};

  const std::size_t functor_bytes = round_up(kernel_.functor.staged_bytes, memory_alignment);
  char* const staged_functor =
      instance_.staged.at_least(functor_bytes + kernel_.reducer.staged_bytes);
  char* const staged_reducer = staged_functor + functor_bytes;
  const auto stage = [&](const Argument& argument, char* const& copy, const void*& parameter) {
    if (argument.staged_bytes == 0) return;
    gpu_send({Backend::gpu, &instance_}, copy, argument.address, argument.staged_bytes);
    parameter = static_cast<const void*>(&copy);
  };
  stage(kernel_.functor, staged_functor, parameters[0]);
  stage(kernel_.reducer, staged_reducer, parameters[2]);

  allow_shared_bytes(grid.shared_bytes);
  connect_late_gpu_lock_users();
  instance_.gpu.note_launch(kernel_.label, kernel_.signature);
  check(KOKKOSCTL_API(LaunchKernel)(kernel_.entry, dim3(static_cast<unsigned>(grid.blocks)),
                                    dim3(grid.width, grid.height), const_cast<void**>(parameters),
                                    grid.shared_bytes, instance_.stream),
        kernel_, instance_.gpu);
}

}  // namespace Kokkos::detail::gpu

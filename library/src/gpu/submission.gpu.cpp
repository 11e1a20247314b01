// Asks the driver about kernels, and launches them.
#include "gpu/submission.hpp"

#include <kokkos/base/error.hpp>
#include <kokkos/base/lock_table.hpp>

namespace Kokkos::detail::gpu {
namespace {

void check(driver::Status status, const Kernel& kernel, GpuDevice& gpu) {
  if (!driver::failed(status)) return;
  if (driver::is_fault(status)) gpu.check_for_fault(status);
  driver::clear_error();
  throw_error(
      "Kokkos: cannot launch kernel \"%s\" on GPU %d (%s): %s. The library was built for %s.",
      kernel.label, gpu.id, gpu.facts.architecture.c_str(), driver::text_of(status),
      *KOKKOSCTL_ARCHITECTURES ? KOKKOSCTL_ARCHITECTURES : "any device");
}

KernelFacts& facts_of(const Kernel& kernel, GpuInstance& instance) {
  const void* const handle = kernel.code.handle;
  if (const auto known = instance.kernels.find(handle); known != instance.kernels.end())
    return known->second;
  if (!handle)
    abort_with(
        "Kokkos: kernel \"%s\" has no GPU code, as its file was compiled by a plain host compiler. "
        "Link its CMake target to Kokkos::kokkos.",
        kernel.label);
  KernelLimits limits{};
  check(driver::ask_about_kernel(handle, limits), kernel, instance.gpu);
  return instance.kernels.try_emplace(handle, KernelFacts{limits}).first->second;
}

}  // namespace

Submission::Submission(InstanceRef where, const Kernel& kernel)
    : kernel_(kernel),
      instance_(GpuInstance::activate(where)),
      lock_(instance_.lock),
      facts_(facts_of(kernel, instance_)),
      target_{kernel.label, instance_.gpu.facts.limits, facts_.limits,
              [this](const Grid& grid) { return blocks_per_processor(grid); }} {
  if (facts_.limits.warp_width > 0) target_.device.warp_width = facts_.limits.warp_width;
}

void Submission::allow_shared_bytes(std::size_t bytes) {
  if (facts_.large_shared_allowed ||
      bytes + target_.kernel.static_shared_bytes <= target_.device.default_shared_bytes)
    return;
  driver::allow_shared_bytes(kernel_.code.handle, target_.most_shared_bytes());
  facts_.large_shared_allowed = true;
}

int Submission::blocks_per_processor(const Grid& grid) {
  if (facts_.asked_threads != grid.threads() || facts_.asked_shared_bytes != grid.shared_bytes) {
    allow_shared_bytes(grid.shared_bytes);
    facts_.blocks_per_processor =
        driver::blocks_per_processor(kernel_.code.handle, grid.threads(), grid.shared_bytes);
    facts_.asked_threads = grid.threads();
    facts_.asked_shared_bytes = grid.shared_bytes;
  }
  return facts_.blocks_per_processor;
}

void Submission::submit(Grid grid, const void* plan, const ReduceWorkspace* workspace) {
  const void* parameters[] = {kernel_.functor.address, plan, kernel_.reducer.address, workspace};

  const std::size_t functor_bytes = round_up(kernel_.functor.staged_bytes, memory_alignment);
  const std::size_t staged_bytes = functor_bytes + kernel_.reducer.staged_bytes;
  char* const staged_functor =
      staged_bytes > 0 ? instance_.workspace().staged.at_least(staged_bytes) : nullptr;
  char* const staged_reducer = staged_functor + functor_bytes;
  const auto stage = [&](const Argument& argument, char* const& copy, const void*& parameter) {
    if (argument.staged_bytes == 0) return;
    instance_.send(copy, argument.address, argument.staged_bytes);
    parameter = static_cast<const void*>(&copy);
  };
  stage(kernel_.functor, staged_functor, parameters[0]);
  stage(kernel_.reducer, staged_reducer, parameters[2]);

  allow_shared_bytes(grid.shared_bytes);
  // In a graph, the order of the nodes is for the graph's maker to say.
  grid.starts_early =
      launches_adapt() && facts_.limits.may_start_early && !driver::capture_of(instance_.stream);
  connect_late_gpu_lock_users();
  instance_.gpu.note_launch(kernel_.label, kernel_.signature);
  check(kernel_.code.launch(kernel_.code.handle, grid, parameters, instance_.stream), kernel_,
        instance_.gpu);
}

}  // namespace Kokkos::detail::gpu

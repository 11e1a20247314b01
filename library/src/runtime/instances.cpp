// The default instances, their start and stop, and the operations that any instance supports.
#include "runtime/instances.hpp"

#include <kokkos/base/error.hpp>
#include <kokkos/runtime/hooks.hpp>
#include <kokkos/runtime/space_traits.hpp>

#include "runtime/backends.hpp"
#include "runtime/gpu_runtime.hpp"
#include "runtime/host_instance.hpp"
#include "runtime/host_memory.hpp"

#include <array>
#include <cmath>
#include <numeric>
#include <ostream>
#include <utility>

namespace Kokkos::detail {
namespace {

// What compiled code needs from each space's description.
struct Description {
  const char* name;
  Tools::Experimental::DeviceType tool_type;
  Instance* (*start)(const BackendSettings&);
};

template <class... Space>
constexpr auto descriptions_of(TypeList<Space...>* /*spaces*/) {
  return std::array{Description{Space::name(), Space::impl_tool_type, &Space::impl_start}...};
}

// Both are indexed by a Backend's number. The instances are plain pointers, because a program may
// finalise Kokkos from an exit handler that runs after static destructors.
constexpr auto descriptions = descriptions_of(static_cast<EnabledSpaces*>(nullptr));
std::array<Instance*, descriptions.size()> defaults{};

}  // namespace

const char* name_of(Backend backend) { return descriptions[backend.number].name; }

Tools::Experimental::DeviceType tool_type_of(Backend backend) {
  return descriptions[backend.number].tool_type;
}

// Serial comes last in the list, and first here: a device may need the host.
void start_backends(const BackendSettings& settings) {
  this_host_thread().main_team_rank = 0;
  for (std::size_t n = defaults.size(); n-- > 0;) defaults[n] = descriptions[n].start(settings);
}

void stop_backends() {
  wait_for_all();
  for (Instance*& instance : defaults) delete std::exchange(instance, nullptr);
  if constexpr (has_gpu) stop_gpu();
  empty_host_cache();
}

void describe_backends(std::ostream& out, bool verbose) {
  for (std::size_t n = defaults.size(); n-- > 0;)
    if (defaults[n]) defaults[n]->describe(out, verbose);
}

Tracker enrol(Instance* instance) {
  static std::atomic<unsigned> next_id{2};
  instance->id = next_id++;
  return Tracker(instance);
}

Instance& resolve(InstanceRef where) {
  require_running("use an execution space");
  return where.instance ? *where.instance : *defaults[where.backend.number];
}

InstanceRef instance_in(Backend backend, const Tracker& owner) {
  return {backend, static_cast<Instance*>(owner.record())};
}

Tracker share_instance(InstanceRef where) {
  if (!where.instance) return {};
  // This Tracker stands for the caller's own reference, so it is copied but never destroyed.
  alignas(Tracker) char callers[sizeof(Tracker)];
  return *new (callers) Tracker(where.instance);
}

unsigned id_of(InstanceRef where) { return where.instance ? where.instance->id : 1; }
int device_of(InstanceRef where) { return resolve(where).device; }
int concurrency_of(InstanceRef where) { return resolve(where).concurrency(); }

void describe(InstanceRef where, std::ostream& out, bool verbose) {
  resolve(where).describe(out, verbose);
}

void fence_instance(InstanceRef where, Label label) {
  observer::fence(label.c_str());
  Instance& instance = resolve(where);
  const hooks::Scope reported(hooks::Event::fence, label, nullptr, where);
  instance.wait();
}

void wait_for_all() {
  if (!running()) return;
  wait_for_host_instances();
  if constexpr (has_gpu) wait_for_gpus();
  if constexpr (tracer::enabled) tracer::finished_all();
}

void partition(InstanceRef whole, const double* weights, std::size_t count, Tracker* parts) {
  if (count == 0) abort_with("Kokkos::partition_space needs at least one weight.");
  for (std::size_t i = 0; i < count; ++i)
    if (!std::isfinite(weights[i]) || weights[i] < 0)
      abort_with("Kokkos::partition_space: weight %zu is %g, but must be finite and not negative.",
                 i, weights[i]);
  const Instance& instance = resolve(whole);
  const double total = std::accumulate(weights, weights + count, 0.0);
  const double units = instance.concurrency();

  // Rounding the running sum, not each share, hands out every thread.
  double weight_before = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const auto boundary = [&](double weight) {
      return total > 0 ? std::round(units * weight / total) : 0;
    };
    const double share = boundary(weight_before + weights[i]) - boundary(weight_before);
    parts[i] = instance.part(static_cast<int>(share));
    weight_before += weights[i];
  }
}

#ifndef KOKKOSCTL_GPU
int visible_gpu_count() { return -1; }
const char* why_no_gpu() { return "this build has no GPU back end"; }
#endif

#ifndef KOKKOS_ENABLE_OPENMP
std::optional<int> openmp_default_threads() { return std::nullopt; }
std::optional<int> openmp_processors() { return std::nullopt; }
#endif

}  // namespace Kokkos::detail

void Kokkos::fence(detail::Label label) {
  detail::observer::fence(label.c_str());
  const detail::hooks::Scope reported(detail::hooks::Event::global_fence, label, nullptr,
                                      {DefaultExecutionSpace::backend});
  detail::wait_for_all();
}

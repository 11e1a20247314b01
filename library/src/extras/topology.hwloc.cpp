// Kokkos::hwloc over the hwloc library.
#include <kokkos/base/error.hpp>
#include <kokkos/extras/hwloc.hpp>
#include <kokkos/runtime/space_traits.hpp>

#include "runtime/host_instance.hpp"

#include <hwloc.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <new>
#include <vector>

namespace Kokkos::hwloc {
namespace {

// The part of the machine that the process is bound to at the first call. It is never freed.
hwloc_topology_t topology() {
  static hwloc_topology* const loaded = [] {
    hwloc_topology_t machine = nullptr;
    if (hwloc_topology_init(&machine) != 0 || hwloc_topology_load(machine) != 0)
      detail::throw_error("Kokkos::hwloc cannot read the topology of this machine.");
    // A process is bound to where its threads are. Under OMP_PROC_BIND the main thread has one
    // place only, so the others must have started. HPX's have.
    if (detail::running() && !detail::host_can_suspend)
      detail::WorkerLease({DefaultHostExecutionSpace::backend}).run(2, [](int, int) {});
    hwloc_bitmap_t bound = hwloc_bitmap_alloc();
    const bool lost =
        hwloc_get_cpubind(machine, bound, HWLOC_CPUBIND_PROCESS) == 0 &&
        hwloc_topology_restrict(machine, bound, HWLOC_RESTRICT_FLAG_REMOVE_CPULESS) != 0 &&
        errno == ENOMEM;  // any other failure leaves the topology whole
    hwloc_bitmap_free(bound);
    if (lost) throw std::bad_alloc();
    return machine;
  }();
  return loaded;
}

// The processors of each object of a type. Two kinds of memory beside the same cores count once.
std::vector<hwloc_const_cpuset_t> processors_of_each(hwloc_obj_type_t type) {
  std::vector<hwloc_const_cpuset_t> sets;
  for (hwloc_obj_t object = nullptr;
       (object = hwloc_get_next_obj_by_type(topology(), type, object)) != nullptr;) {
    const auto overlaps = [&](auto set) { return hwloc_bitmap_intersects(set, object->cpuset); };
    if (!hwloc_bitmap_iszero(object->cpuset) && std::ranges::none_of(sets, overlaps))
      sets.push_back(object->cpuset);
  }
  return sets;
}

unsigned fewest(hwloc_obj_type_t parts, hwloc_obj_type_t whole) {
  int least = INT_MAX;
  for (const hwloc_const_cpuset_t set : processors_of_each(whole))
    least = std::min(least, hwloc_get_nbobjs_inside_cpuset_by_type(topology(), set, parts));
  return least == INT_MAX ? 1 : static_cast<unsigned>(std::max(least, 1));
}

}  // namespace

bool available() { return true; }

unsigned get_available_numa_count() {
  return static_cast<unsigned>(processors_of_each(HWLOC_OBJ_NUMANODE).size());
}
unsigned get_available_cores_per_numa() { return fewest(HWLOC_OBJ_CORE, HWLOC_OBJ_NUMANODE); }
unsigned get_available_threads_per_core() { return fewest(HWLOC_OBJ_PU, HWLOC_OBJ_CORE); }

// A task has no thread of its own to bind.
bool can_bind_threads() {
  return !detail::host_can_suspend && hwloc_topology_is_thissystem(topology()) != 0 &&
         hwloc_topology_get_support(topology())->cpubind->set_thisthread_cpubind != 0;
}

bool pin_threads() {
  if (!can_bind_threads()) return false;
  detail::WorkerLease lease({DefaultHostExecutionSpace::backend});
  std::vector<hwloc_cpuset_t> shares(static_cast<std::size_t>(lease.size()));
  hwloc_obj_t root = hwloc_get_root_obj(topology());
  hwloc_distrib(topology(), &root, 1, shares.data(), static_cast<unsigned>(shares.size()), INT_MAX,
                0);
  std::atomic<bool> pinned{true};
  lease.run(shares.size(), [&](int worker, int /*workers*/) {
    const hwloc_const_cpuset_t share = shares[static_cast<std::size_t>(worker)];
    if (worker > 0 && hwloc_set_cpubind(topology(), share, HWLOC_CPUBIND_THREAD) != 0)
      pinned = false;
  });
  std::ranges::for_each(shares, hwloc_bitmap_free);
  return pinned;
}

}  // namespace Kokkos::hwloc

// Brief measurements of the default execution space, which the profiling tool asks for once the
// program has finished.
#include <kokkos/copy/arrays.hpp>
#include <kokkos/runtime/hooks.hpp>
#include <kokkos/runtime/space_traits.hpp>

#include "runtime/allocation_record.hpp"
#include "runtime/bytes.hpp"
#include "runtime/gpu_runtime.hpp"
#include "runtime/host_instance.hpp"
#include "runtime/tool_link.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <limits>

namespace Kokkos::detail::tool {
namespace {

constexpr InstanceRef probed{DefaultExecutionSpace::backend};

// The program's threads have finished with the library, so nothing else reads the flag.
class Unreported {
 public:
  Unreported() { hooks::active = false; }
  ~Unreported() { hooks::active = was_active_; }
  Unreported(const Unreported&) = delete;
  Unreported& operator=(const Unreported&) = delete;

 private:
  bool was_active_ = hooks::active;
};

// The shortest of a few rounds, each of which ends with a fence. The first also warms up. Threads
// that compete for a processor can take milliseconds over each launch, and then two rounds must do.
template <class Work>
double best_seconds(const Work& work) {
  using Clock = std::chrono::steady_clock;
  constexpr int rounds = 5;
  constexpr double slow_round = 0.1;
  double best = std::numeric_limits<double>::infinity();
  for (int round = 0; round < (best > slow_round ? 2 : rounds); ++round) {
    const Clock::time_point start = Clock::now();
    work();
    resolve(probed).wait();
    best = std::min(best, std::chrono::duration<double>(Clock::now() - start).count());
  }
  return best;
}

template <class Launch>
extension::LaunchCost cost_of(const Launch& launch) {
  constexpr int launches = 32;
  const auto each = [&](bool fenced) {
    return best_seconds([&] {
             for (int n = 0; n < launches; ++n) {
               launch();
               if (fenced) resolve(probed).wait();
             }
           }) /
           launches;
  };
  return {each(false), each(true)};
}

// STREAM's copy, between arrays several times the size of a GPU's cache.
double gpu_stream_gbs() {
  constexpr std::size_t bytes = std::size_t{512} << 20;
  const Allocation from("Kokkos::stream probe", Memory::device, probed, bytes);
  const Allocation to("Kokkos::stream probe", Memory::device, probed, bytes);
  set_bytes(probed, from.data, 1, bytes);
  return 2e-9 * bytes / best_seconds([&] { copy_bytes(probed, to.data, from.data, bytes); });
}

// STREAM's triad. Each array is four times the last cache, within bounds that keep it brief.
double host_stream_gbs() {
  const long cache = sysconf(_SC_LEVEL3_CACHE_SIZE);
  const auto count =
      static_cast<std::size_t>(std::clamp(4 * cache, 64L << 20, 256L << 20)) / sizeof(double);
  const Allocation arrays("Kokkos::stream probe", Memory::host, probed, 3 * count * sizeof(double));
  arrays.host_block.use_huge_pages();
  auto* const a = static_cast<double*>(arrays.data);
  double* const b = a + count;
  double* const c = b + count;
  const auto for_each_index = [&](const auto& body) {
    WorkerLease lease(probed);
    lease.run(lease.size(), [&](int worker, int workers) {
      const Share share = share_of(count, worker, workers);
      for (std::size_t i = share.begin; i < share.end; ++i) body(i);
    });
  };
  for_each_index([=](std::size_t i) { a[i] = b[i] = c[i] = 1; });
  return 1e-9 * static_cast<double>(arrays.bytes) /
         best_seconds([&] { for_each_index([=](std::size_t i) { a[i] = b[i] + 3 * c[i]; }); });
}

}  // namespace

// On a GPU the kernel is a fill of two elements, with a value that the driver cannot set by bytes.
extension::LaunchCost measure_launch() {
  if constexpr (probed.backend.simulates_device()) return {};
  const Unreported unreported;
  if constexpr (has_gpu) {
    const double value = 1;
    const Allocation pair("Kokkos::launch probe", Memory::device, probed, 2 * sizeof value);
    const ArrayRef array{pair.data, Memory::device, &pair, {1, {2}, {1}}};
    return cost_of(
        [&] { fill_array({probed, false}, array, &value, {sizeof value, sizeof value}); });
  }
  return cost_of([] {
    WorkerLease lease(probed);
    lease.run(lease.size(), [](int /*worker*/, int /*workers*/) {});
  });
}

double measure_stream_gbs() {
  if constexpr (probed.backend.simulates_device()) return 0;
  const Unreported unreported;
  return has_gpu ? gpu_stream_gbs() : host_stream_gbs();
}

}  // namespace Kokkos::detail::tool

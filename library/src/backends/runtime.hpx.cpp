// Starts and stops HPX's runtime for a program that has not started it.
#include <kokkos/base/error.hpp>

#include "backends/hpx_tasks.hpp"
#include "runtime/affinity_mask.hpp"

#include <hpx/init_runtime_local/init_runtime_local.hpp>
#include <hpx/modules/runtime_local.hpp>
#include <hpx/modules/threading_base.hpp>

#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <new>
#include <string>

namespace Kokkos::detail {
namespace {

// The process in which we started the runtime, or 0. A forked child has none of its threads.
pid_t hpx_started_in = 0;

// HPX takes over these when it starts, and would turn an abort into an exit.
class KeptHandlers {
 public:
  KeptHandlers() {
    for (std::size_t n = 0; n < signals.size(); ++n) sigaction(signals[n], nullptr, &actions_[n]);
  }
  ~KeptHandlers() {
    for (std::size_t n = 0; n < signals.size(); ++n) sigaction(signals[n], &actions_[n], nullptr);
    std::set_new_handler(out_of_memory_);
  }
  KeptHandlers(const KeptHandlers&) = delete;
  KeptHandlers& operator=(const KeptHandlers&) = delete;

 private:
  static constexpr std::array signals{SIGABRT, SIGBUS,  SIGFPE,  SIGILL,
                                      SIGINT,  SIGPIPE, SIGSEGV, SIGSYS};
  std::array<struct sigaction, signals.size()> actions_{};
  std::new_handler out_of_memory_ = std::get_new_handler();
};

// HPX 1.9 pins its threads even if it is told not to, and pays no heed to the process's own mask.
void unpin_hpx_threads(const AffinityMask& allowed) {
  if (hpx::get_config_entry("hpx.bind", "") != "none") return;
  hpx::threads::thread_pool_base& pool = *hpx::threads::detail::get_self_or_default_pool();
  for (std::size_t thread = 0; thread < pool.get_os_thread_count(); ++thread)
    allowed.apply(pool.get_os_thread_handle(thread).native_handle());
}

}  // namespace

void start_hpx(int threads) {
  if (hpx::get_runtime_ptr()) return;
  // HPX refuses more threads than processors. Any further workers share these, as tasks.
  auto most = static_cast<int>(hpx::threads::hardware_concurrency());
  AffinityMask allowed{};
  const bool has_mask = allowed.read();
  if (has_mask) most = std::min(most, allowed.count());

  hpx::local::init_params parameters;
  parameters.cfg = {
      "hpx.os_threads=" + std::to_string(std::min(threads, most)),
      // HPX would pin every process of a node to the same first cores.
      "hpx.bind!=none",
      // The program's own thread is not one of HPX's, and needs a core between kernels. So idle
      // threads soon sleep; and not for long, since HPX can miss a thread that is falling asleep.
      "hpx.max_idle_loop_count=2000",
      "hpx.max_idle_backoff_time=10",
  };
  const KeptHandlers kept;
  if (!hpx::local::start(nullptr, 0, nullptr, parameters))
    throw_error("HPX's runtime did not start. Check HPX_COMMANDLINE_OPTIONS.");
  if (has_mask) unpin_hpx_threads(allowed);
  hpx_started_in = getpid();
  // HPX's statics must not be destroyed under its threads if Kokkos is finalised later, or never.
  std::atexit(stop_hpx);
}

// Only a task can ask the runtime to end, and only another thread can wait for that.
void stop_hpx() {
  if (hpx_started_in != getpid() || in_hpx_task()) return;
  hpx_started_in = 0;
  hpx::threads::thread_init_data ending(
      hpx::threads::make_thread_function_nullary([] { hpx::local::finalize(); }),
      "Kokkos::finalize");
  hpx::threads::register_thread(ending);
  hpx::local::stop();
}

int hpx_threads() {
  if (!in_hpx_task() && !hpx::is_running()) return 0;
  return static_cast<int>(hpx::threads::detail::get_self_or_default_pool()->get_os_thread_count());
}

}  // namespace Kokkos::detail

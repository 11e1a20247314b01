// Starts and stops Kokkos and HPX's runtime in the order that the first argument names.
#include <Kokkos_Core.hpp>

#include <hpx/future.hpp>
#include <hpx/init.hpp>
#include <hpx/runtime.hpp>

#include <sched.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

namespace {

void require(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "It is not so that %s.\n", claim);
  std::_Exit(EXIT_FAILURE);
}

void require_working_kernels() {
  int sum = 0;
  Kokkos::parallel_reduce(100, [](int i, int& partial) { partial += i; }, sum);
  require(sum == 4950, "a reduction is right");
}

void require_threads_of_hpx() {
  const auto threads = static_cast<int>(hpx::get_num_worker_threads());
  require(Kokkos::num_threads() == threads, "Kokkos counts HPX's threads");
  require(Kokkos::Experimental::HPX().concurrency() == threads, "each thread is a worker");
}

void in_main_task(int argc, char* argv[]) {
  const auto main_task = [](int count, char* arguments[]) {
    {
      const Kokkos::ScopeGuard guard(count, arguments);
      require_threads_of_hpx();
      require_working_kernels();
    }
    require(hpx::is_running() && hpx::async([] { return true; }).get(), "HPX outlives Kokkos");
    return hpx::finalize();
  };
  require(hpx::init(main_task, argc, argv) == 0, "HPX ends well");
}

void beside_runtime(int argc, char* argv[]) {
  hpx::start(nullptr, argc, argv);
  const Kokkos::ScopeGuard guard;
  require_threads_of_hpx();
  require_working_kernels();
  hpx::post([] { hpx::finalize(); });
  require(hpx::stop() == 0, "HPX ends well");
  require_working_kernels();
}

void never_finalized(int, char*[]) {
  Kokkos::initialize();
  require(hpx::is_running(), "Kokkos starts HPX");
  require_working_kernels();
}

void static_guard(int, char*[]) {
  static const Kokkos::ScopeGuard guard;
  require_working_kernels();
  Kokkos::push_finalize_hook(require_working_kernels);
}

void signal_handlers(int, char*[]) {
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGSEGV, SIG_DFL);
  Kokkos::initialize();
  require(std::signal(SIGINT, SIG_DFL) == SIG_IGN, "the program's handler stays");
  require(std::signal(SIGSEGV, SIG_DFL) == SIG_DFL, "no handler is added");
  Kokkos::finalize();
  require(!hpx::is_running(), "Kokkos stops the runtime that it started");
}

// HPX itself would use the machine's first processor.
void affinity(int, char*[]) {
  cpu_set_t allowed;
  require(sched_getaffinity(0, sizeof allowed, &allowed) == 0, "the mask can be read");
  for (int processor = 0; CPU_COUNT(&allowed) > 1; ++processor) CPU_CLR(processor, &allowed);
  require(sched_setaffinity(0, sizeof allowed, &allowed) == 0, "the mask can be set");
  const Kokkos::ScopeGuard guard;
  Kokkos::parallel_for(1, [&](int) {
    cpu_set_t own;
    sched_getaffinity(0, sizeof own, &own);
    require(CPU_EQUAL(&own, &allowed), "a worker keeps to the program's processors");
  });
}

}  // namespace

int main(int argc, char* argv[]) {
  const std::map<std::string, void (*)(int, char*[])> scenarios{
      {"in-main-task", in_main_task},
      {"beside-runtime", beside_runtime},
      {"never-finalized", never_finalized},
      {"static-guard", static_guard},
      {"affinity", affinity},
      {"signal-handlers", signal_handlers}};
  scenarios.at(argc > 1 ? argv[1] : "in-main-task")(argc, argv);
}

// The HPX back end: a job is one task for each worker.
#include <kokkos/backends/hpx.hpp>

#include "backends/hpx_tasks.hpp"
#include "runtime/backends.hpp"
#include "runtime/host_instance.hpp"

#include <hpx/modules/threading_base.hpp>
#include <hpx/synchronization/latch.hpp>

#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace Kokkos::detail {
namespace {

// What a worker remembers from one kernel to the next, although each kernel has new tasks. Without
// it a ScatterView would make new copies for every kernel.
struct alignas(128) Worker {
  HostThread thread;
};
using Workers = std::vector<std::unique_ptr<Worker>>;

// The workers of instances that have ended. They keep their numbers as holders of copies.
struct SpareWorkers {
  std::mutex lock;
  Workers workers;
};
SpareWorkers& spare_workers() {
  static auto* const instance = new SpareWorkers;  // instances may be static too
  return *instance;
}

// The launcher is worker 0, as on the other back ends. But any number of tasks may take turns at
// that, so it uses the instance's copies of ScatterViews and not its own.
class LentCopies {
 public:
  LentCopies(HostThread& launcher, Worker& first) : launcher_(launcher), first_(first) { swap(); }
  ~LentCopies() { swap(); }
  LentCopies(const LentCopies&) = delete;
  LentCopies& operator=(const LentCopies&) = delete;

 private:
  void swap() { std::swap(launcher_.copy_holder, first_.thread.copy_holder); }

  HostThread& launcher_;
  Worker& first_;
};

// The task goes ahead of the program's others, since its launcher and its team wait for it. An idle
// thread may steal it from `thread`. HPX's usual stack of 64 KiB is too small for many functors.
template <class Body>
void start_task(std::size_t thread, Body body) {
  namespace threads = hpx::threads;
  threads::thread_init_data task(threads::make_thread_function_nullary(std::move(body)),
                                 "Kokkos::HPX", threads::thread_priority::boost,
                                 threads::thread_schedule_hint(static_cast<std::int16_t>(thread)),
                                 threads::thread_stacksize::large);
  threads::register_thread(task);
}

class HpxInstance : public HostInstance {
 public:
  explicit HpxInstance(int workers) : HostInstance(Experimental::HPX::backend, workers) {
    SpareWorkers& spare = spare_workers();
    const std::scoped_lock guard(spare.lock);
    for (int worker = 0; worker < workers; ++worker) {
      if (spare.workers.empty()) spare.workers.push_back(std::make_unique<Worker>());
      workers_.push_back(std::move(spare.workers.back()));
      spare.workers.pop_back();
      workers_.back()->thread.worker = worker;
    }
  }

  ~HpxInstance() override {
    const std::scoped_lock guard(spare_workers().lock);
    for (auto& worker : workers_) spare_workers().workers.push_back(std::move(worker));
  }

  using HostInstance::busy;

 private:
  HostInstance* new_instance(int workers) const override { return new HpxInstance(workers); }

  int available_workers() const override { return hpx_threads() > 0 ? concurrency() : 1; }

  // As under OpenMP, an exception that leaves a parallel kernel ends the program.
  void run(const Job& job) noexcept override {
    const int workers = concurrency();
    on_workers(workers, [&](int worker) noexcept { job.work(worker, workers); });
  }

  void run_alone(const Job& job) override {
    std::exception_ptr thrown;
    on_workers(1, [&](int /*worker*/) {
      try {
        job.work(0, 1);
      } catch (...) {
        thrown = std::current_exception();
      }
    });
    if (thrown) std::rethrow_exception(thrown);
  }

  // A launcher that is not a task sleeps while a task works in its place. If it worked too, it
  // would compete for a core with the thread of HPX that then had nothing to do.
  template <class Work>
  void on_workers(int workers, const Work& work) {
    HostThread& launcher = this_host_thread();
    const LentCopies lent(launcher, *workers_[0]);
    const int threads = hpx_threads();
    const bool works_too = in_hpx_task() || threads == 0;
    if (works_too && workers == 1) return work(0);

    const int first_task = works_too ? 1 : 0;
    const std::size_t here = works_too ? hpx::get_local_worker_thread_num() : 0;
    // Shared, because the last task is still using it when the launcher wakes.
    const auto unfinished = std::make_shared<hpx::latch>(workers - first_task);
    for (int worker = first_task; worker < workers; ++worker) {
      HostThread& role = worker == 0 ? launcher : workers_[worker]->thread;
      start_task((here + worker) % threads, [&work, &role, worker, unfinished] {
        const ActingAs acting(role);
        work(worker);
        unfinished->count_down(1);
      });
    }
    if (works_too) work(0);
    unfinished->wait();
  }

  Workers workers_;
};

class DefaultHpxInstance final : public HpxInstance {
 public:
  explicit DefaultHpxInstance(int workers) : HpxInstance(workers) { start_hpx(workers); }
  ~DefaultHpxInstance() override { stop_hpx(); }
};

HostMutex& lock_of(const Experimental::HPX& space) {
  return static_cast<HpxInstance&>(resolve(space.instance_ref())).busy();
}

}  // namespace
}  // namespace Kokkos::detail

namespace Kokkos::Experimental {

detail::Instance* HPX::impl_start(const detail::BackendSettings& settings) {
  return new detail::DefaultHpxInstance(settings.threads);
}

int HPX::impl_running_threads() { return detail::hpx_threads(); }
int HPX::impl_worker_number() { return detail::this_host_thread().worker; }

detail::Tracker HPX::new_instance() {
  return detail::make_host_instance(backend, detail::concurrency_of({backend}));
}

void HPX::hold() const { detail::lock_of(*this).lock(); }
void HPX::release() const { detail::lock_of(*this).unlock(); }
void HPX::wait() const { detail::resolve(instance_ref()).wait(); }

bool HPX::is_idle() const {
  return std::unique_lock(detail::lock_of(*this), std::try_to_lock).owns_lock();
}

}  // namespace Kokkos::Experimental

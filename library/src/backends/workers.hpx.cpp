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
#include <thread>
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

// Starts a task that calls `work` as `role`. It goes ahead of the program's other tasks, since its
// launcher and its team wait for it. An idle thread may steal it from `thread`. HPX's usual stack
// of 64 KiB is too small for many functors.
template <class Work>
void start_task(std::size_t thread, HostThread& role, Work work) {
  namespace threads = hpx::threads;
  auto body = threads::make_thread_function_nullary([&role, work = std::move(work)]() noexcept {
    const ActingAs acting(role);
    work();
  });
  threads::thread_init_data task(std::move(body), "Kokkos::HPX", threads::thread_priority::boost,
                                 threads::thread_schedule_hint(static_cast<std::int16_t>(thread)),
                                 threads::thread_stacksize::large);
  threads::register_thread(task);
}

// It is shared because the last task is still using it when the waiter wakes.
std::shared_ptr<hpx::latch> latch_for(int tasks) { return std::make_shared<hpx::latch>(tasks); }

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
    as_first_worker([&]() noexcept {
      const int workers = concurrency();
      const std::size_t here = hpx::get_local_worker_thread_num();
      const auto threads = static_cast<std::size_t>(hpx_threads());
      const auto unfinished = latch_for(workers - 1);
      for (int worker = 1; worker < workers; ++worker)
        start_task((here + worker) % threads, workers_[worker]->thread, [=, &job] {
          job.work(worker, workers);
          unfinished->count_down(1);
        });
      job.work(0, workers);
      unfinished->wait();
    });
  }

  void run_alone(const Job& job) override {
    std::exception_ptr thrown;
    as_first_worker([&]() noexcept {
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
  void as_first_worker(const Work& work) {
    HostThread& launcher = this_host_thread();
    const LentCopies lent(launcher, *workers_[0]);
    if (in_hpx_task() || hpx_threads() == 0) return work();
    const auto unfinished = latch_for(1);
    start_task(0, launcher, [&work, unfinished] {
      work();
      unfinished->count_down(1);
      // The launcher now needs a core, and HPX's idle threads spin on all of them. With two cores,
      // this takes a short kernel from 70 to 7 microseconds.
      std::this_thread::yield();
    });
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

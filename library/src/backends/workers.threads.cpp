// The Threads back end: a pool of std::threads that sleep between jobs.
#include <kokkos/backends/threads.hpp>

#include "runtime/backends.hpp"
#include "runtime/host_instance.hpp"

#include <atomic>
#include <thread>
#include <vector>

namespace Kokkos::detail {
namespace {

thread_local int worker_number = 0;

// Kernels tend to follow each other within microseconds, which is less than waking a sleeping
// thread takes. Yielding keeps the spin harmless when threads outnumber cores.
void wait_while(const std::atomic<unsigned>& word, unsigned value) {
  constexpr int spins = 200;
  for (int spin = 0; spin < spins && word.load() == value; ++spin) std::this_thread::yield();
  word.wait(value);
}

class ThreadPool final : public HostInstance {
 public:
  explicit ThreadPool(int workers) : HostInstance(Threads::backend, workers) {
    for (int worker = 1; worker < workers; ++worker)
      threads_.emplace_back([this, worker] { serve(worker); });
  }

  ~ThreadPool() override {
    post({});
    for (std::thread& thread : threads_) thread.join();
  }

 private:
  HostInstance* new_instance(int workers) const override { return new ThreadPool(workers); }

  void post(const Job& job) {
    job_ = job;
    unfinished_ = static_cast<unsigned>(threads_.size());
    ++posted_;
    posted_.notify_all();
  }

  // As under OpenMP, an exception that leaves a parallel kernel ends the program.
  void run(const Job& job) noexcept override {
    post(job);
    job.work(0, concurrency());
    for (unsigned left = unfinished_; left != 0; left = unfinished_) wait_while(unfinished_, left);
  }

  void serve(int worker) {
    worker_number = worker;
    for (unsigned served = 0;; ++served) {
      wait_while(posted_, served);
      if (!job_.function) return;
      job_.work(worker, concurrency());
      if (--unfinished_ == 0) unfinished_.notify_one();
    }
  }

  Job job_{};  // a null function tells the threads to end
  std::atomic<unsigned> posted_{0};
  std::atomic<unsigned> unfinished_{0};
  std::vector<std::thread> threads_;
};

}  // namespace
}  // namespace Kokkos::detail

namespace Kokkos {

detail::Instance* Threads::impl_start(const detail::BackendSettings& settings) {
  return new detail::ThreadPool(settings.threads);
}

int Threads::impl_worker_number() { return detail::worker_number; }

}  // namespace Kokkos

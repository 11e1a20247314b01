// An instance of a host back end: some workers, a lock and a workspace. A back end supplies only
// the way to run a job on those workers.
#pragma once

#include <kokkos/runtime/host_thread.hpp>
#include <kokkos/runtime/observer.hpp>

#include "runtime/host_memory.hpp"
#include "runtime/host_mutex.hpp"
#include "runtime/instances.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>

namespace Kokkos::detail {

// A function that each of `workers` workers calls once.
struct Job {
  void (*function)(const void* context, int worker, int workers);
  const void* context;
  const void* needed_next;  // memory that the context points to, for a worker to fetch meanwhile
  const observer::InKernel* launcher;
  bool of_main_thread;

  // Calls the function, with the calling thread marked as inside the kernel.
  void work(int worker, int workers) const;
};

// This class is the Serial back end; the parallel ones derive from it.
class HostInstance : public Instance {
 public:
  HostInstance(Backend kind, int workers);
  ~HostInstance() override;

  void wait() override;
  int concurrency() const override { return workers_; }
  void describe(std::ostream& out, bool verbose) const override;
  Tracker part(int concurrency) const final;
  void copy_bytes(void* to, const void* from, std::size_t bytes) override;
  void set_bytes(void* to, unsigned char value, std::size_t bytes) override;

 protected:
  // Another instance of the same back end.
  virtual HostInstance* new_instance(int /*workers*/) const { return new HostInstance(backend, 1); }

  // The workers that a job started now would get.
  virtual int available_workers() const { return workers_; }

  // Runs the job on all workers at once, the caller among them. There may be fewer than
  // available_workers() said; the job is told.
  virtual void run(const Job& job) { job.work(0, 1); }

  // Runs the job on one worker, and passes on what it throws. Only where host_can_suspend.
  virtual void run_alone(const Job& job) { job.work(0, 1); }

  // Held during a kernel.
  HostMutex& busy() const { return *busy_; }

 private:
  friend class WorkerLease;
  friend void wait_for_host_instances();

  // One worker, for a kernel inside a kernel. No fence needs to know of it.
  HostInstance();

  void drop_workspace();

  const int workers_;
  std::shared_ptr<HostMutex> busy_;  // a fence may outlast the instance
  HostBlock workspace_;
  std::size_t workspace_bytes_ = 0;
};

void wait_for_host_instances();

// The sole use of an instance's workers and workspace, for as long as this object lives. Inside a
// kernel the instance is already taken, so a lease made there is the calling thread alone.
class WorkerLease {
 public:
  explicit WorkerLease(InstanceRef where, const char* kernel = "Kokkos::deep_copy");
  ~WorkerLease();
  WorkerLease(const WorkerLease&) = delete;
  WorkerLease& operator=(const WorkerLease&) = delete;

  int size() const { return size_; }

  // Aligned to a pair of cache lines. Its content does not survive a call that asks for more.
  void* workspace(std::size_t bytes);

  // Calls `work(worker, workers)` on each worker, or on the caller alone if `busy_workers` is 1.
  template <class Work>
  void run(std::size_t busy_workers, const Work& work, const void* needed_next = nullptr) {
    if (needs_one(busy_workers)) return work(0, 1);
    // Idle workers are woken too: shrinking an OpenMP team can end threads that the next kernel has
    // to start again.
    instance_->run(job_for(work, needed_next));
  }

  // The same for work that calls the program's functor. Where there are tasks the functor may count
  // on being in one, however short the loop is and whoever launches it.
  template <class Work>
  void run_functor(std::size_t busy_workers, const Work& work, const void* needed_next = nullptr) {
    if (host_can_suspend && needs_one(busy_workers))
      instance_->run_alone(job_for(work, needed_next));
    else
      run(busy_workers, work, needed_next);
  }

 private:
  bool needs_one(std::size_t busy_workers) const { return busy_workers <= 1 || size_ == 1; }

  template <class Work>
  Job job_for(const Work& work, const void* needed_next) const {
    return {[](const void* context, int worker, int workers) {
              (*static_cast<const Work*>(context))(worker, workers);
            },
            &work, needed_next, &inside_, caller_.main_team_rank == 0};
  }

  HostThread& caller_ = this_host_thread();
  observer::InKernel inside_;
  std::unique_ptr<HostInstance> alone_;
  HostInstance* instance_;
  std::unique_lock<HostMutex> lock_;
  int size_;
};

// The half-open part of [0, count) that is number `part` of `parts` near-equal ones.
struct Share {
  std::size_t begin, end;
};
inline Share share_of(std::size_t count, std::size_t part, std::size_t parts) {
  const auto start = [&](std::size_t p) {
    return p * (count / parts) + std::min(p, count % parts);
  };
  return {start(part), start(part + 1)};
}

}  // namespace Kokkos::detail

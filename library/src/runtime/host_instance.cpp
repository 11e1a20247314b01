// Host instances, and the rules by which a thread takes one for a kernel.
#include "runtime/host_instance.hpp"

#include <kokkos/backends/serial.hpp>
#include <kokkos/base/error.hpp>

#include <algorithm>
#include <ostream>
#include <vector>

namespace Kokkos::detail {
namespace {

struct Nesting {
  explicit Nesting(HostThread& of) : thread(of) { ++thread.kernel_depth; }
  ~Nesting() { --thread.kernel_depth; }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;

  HostThread& thread;
};

// The locks of all instances, for the global fence. Never destroyed: instances may be static too.
struct Roster {
  std::mutex lock;
  std::vector<std::shared_ptr<HostMutex>> busy;
};
Roster& roster() {
  static auto* const instance = new Roster;
  return *instance;
}

}  // namespace

constinit thread_local HostThread system_thread;

void Job::work(int worker, int workers) const {
  __builtin_prefetch(needed_next);
  const Nesting marked(this_host_thread());
  const observer::InKernel inside(launcher);
  const bool helps = of_main_thread && worker > 0;
  if (helps) marked.thread.main_team_rank = worker;
  function(context, worker, workers);
  if (helps) marked.thread.main_team_rank = -1;
}

HostInstance::HostInstance(Backend kind, int workers)
    : Instance(kind, 0), workers_(workers), busy_(std::make_shared<HostMutex>()) {
  const std::scoped_lock guard(roster().lock);
  roster().busy.push_back(busy_);
}

HostInstance::HostInstance() : Instance(Serial::backend, 0), workers_(1) {}

HostInstance::~HostInstance() {
  if (!busy_) return;
  const std::scoped_lock guard(roster().lock);
  std::erase(roster().busy, busy_);
}

// A host kernel has finished when its launch returns, so only another thread's can be in flight.
void HostInstance::wait() {
  if (!in_host_kernel()) const std::scoped_lock finished(*busy_);
}

void HostInstance::drop_workspace() {
  workspace_ = {};
  workspace_bytes_ = 0;
}

void HostInstance::describe(std::ostream& out, bool /*verbose*/) const {
  out << name_of(backend) << ": " << workers_ << (workers_ == 1 ? " thread\n" : " threads\n");
}

Tracker HostInstance::part(int concurrency) const {
  return enrol(new_instance(std::max(concurrency, 1)));
}

Tracker make_host_instance(Backend backend, int workers) {
  require_running("create an instance");
  if (workers < 1)
    abort_with("Kokkos::%s: an instance needs at least one thread, not %d.", name_of(backend),
               workers);
  return resolve({backend}).part(workers);
}

bool in_host_kernel() { return this_host_thread().kernel_depth > 0; }

void wait_for_host_instances() {
  if (in_host_kernel()) return;
  std::vector<std::shared_ptr<HostMutex>> in_use;
  {
    const std::scoped_lock guard(roster().lock);
    for (const auto& busy : roster().busy)
      if (!std::unique_lock(*busy, std::try_to_lock)) in_use.push_back(busy);
  }
  // Waiting under the roster's lock would deadlock with a kernel that drops an instance.
  for (const auto& busy : in_use) const std::scoped_lock finished(*busy);
}

WorkerLease::WorkerLease(InstanceRef where, const char* kernel)
    : inside_(where.backend, kernel), instance_(static_cast<HostInstance*>(&resolve(where))) {
  if (caller_.kernel_depth > 0) {
    alone_ = std::unique_ptr<HostInstance>(new HostInstance);
    instance_ = alone_.get();
  } else {
    lock_ = std::unique_lock(*instance_->busy_);
  }
  size_ = instance_->available_workers();
  ++caller_.kernel_depth;
}

// A large workspace goes back to the cache of host memory, which is bounded and gives way to Views.
WorkerLease::~WorkerLease() {
  constexpr std::size_t most_kept = std::size_t{4} << 20;
  if (instance_->workspace_bytes_ >= most_kept) instance_->drop_workspace();
  --caller_.kernel_depth;
}

void* WorkerLease::workspace(std::size_t bytes) {
  constexpr std::size_t alignment = 128;
  if (bytes > instance_->workspace_bytes_) {
    instance_->drop_workspace();
    instance_->workspace_ = HostBlock(bytes, alignment);
    if (!instance_->workspace_.data())
      throw_error("Kokkos: out of host memory for %zu bytes of scratch and partial results.",
                  bytes);
    instance_->workspace_bytes_ = bytes;
  }
  return instance_->workspace_.data();
}

}  // namespace Kokkos::detail

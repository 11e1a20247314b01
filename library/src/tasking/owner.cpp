// Owns a queue's memory, and runs its workers.
#include <kokkos/tasking/owner.hpp>

#include "runtime/record.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace Kokkos::detail::tasking {
namespace {

// Each worker follows a branch of the graph, so the pool that a program needs grows with their
// number. A GPU gets a warp for every 512 threads that it can hold: three or four a processor.
int workers_of(Backend backend) {
  constexpr int gpu_threads_per_worker = 512;
  if (backend.simulates_device()) return 1;  // it runs one team at a time
  const int threads = concurrency_of({backend});
  return std::clamp(backend.device_code ? threads / gpu_threads_per_worker : threads, 1,
                    int{UINT16_MAX});
}

template <class T>
T* make_array(std::size_t count, Backend backend, Memory memory, Tracker& owner) {
  auto* const array = static_cast<T*>(allocate_array(
      {"Kokkos::TaskScheduler", memory, sizeof(T), alignof(T), false, {{backend}, true}},
      {1, {count}, {1}}, owner));
  std::uninitialized_value_construct_n(array, count);
  return array;
}

int sum_over_desks(const Queue& queue, int Desk::* count) {
  unsigned sum = 0;  // one desk's count may have wrapped round
  for (int worker = 0; worker < queue.workers; ++worker)
    sum += static_cast<unsigned>(queue.desks[worker].*count);
  return static_cast<int>(sum);
}

bool has_ready_tasks(const Queue& queue) {
  return std::any_of(queue.desks, queue.desks + queue.workers,
                     [](const Desk& desk) { return !desk.ready.looks_empty(); });
}

}  // namespace

class Owner {
 public:
  // What host_spawn has left for the next wait.
  struct Pending {
    std::vector<std::shared_ptr<const void>> kept;
    DeviceCode device_code;
  };

  Owner(Backend kind, Memory memory)
      : backend(kind), queue(*make_array<Queue>(1, kind, memory, queue_memory_)) {
    queue.owner = this;
    queue.workers = workers_of(kind);
    queue.desks = make_array<Desk>(queue.workers, kind, memory, desks_memory_);
  }
  ~Owner() { std::destroy_at(queue.pool); }
  Owner(const Owner&) = delete;
  Owner& operator=(const Owner&) = delete;

  Pending take_pending() {
    const std::scoped_lock guard(lock);
    return std::exchange(pending, {});
  }

 private:
  Tracker queue_memory_, desks_memory_;

 public:
  const Backend backend;
  Queue& queue;
  std::mutex lock;  // of `pending`
  Pending pending;
  std::atomic<bool> running = false;
  std::atomic<int> orphans = 0;
};

namespace {

// What the copies of a scheduler count. Futures do not, as a device copies and drops them too. So
// if some outlive the scheduler, the last of their nodes frees the queue.
class SchedulerRecord final : public Record {
 public:
  SchedulerRecord(Backend backend, Memory memory) : owner(new Owner(backend, memory)) {}

  ~SchedulerRecord() override {
    if (has_ready_tasks(owner->queue))
      warn(
          "a TaskScheduler ended with tasks that never ran, so its pool is not freed. Call "
          "Kokkos::wait before that.");
    owner->take_pending();
    owner->orphans = owner->queue.allocation_count();
    owner->queue.orphaned = true;
    if (owner->orphans == 0) delete owner;
  }

  Owner* const owner;
};

// Marks a queue as being waited for, even if the launch throws.
class Running {
 public:
  explicit Running(Owner& owner) : owner_(owner) {
    if (owner_.running.exchange(true))
      abort_with(
          "Kokkos::wait was called inside one of the scheduler's tasks, or by two threads at once. "
          "A task waits by Kokkos::respawn.");
  }
  ~Running() { owner_.running = false; }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;

 private:
  Owner& owner_;
};

}  // namespace

int Queue::allocation_count() const { return sum_over_desks(*this, &Desk::nodes); }

Queue* open_queue(Backend backend, Memory memory, Tracker& owner) {
  auto* const record = new SchedulerRecord(backend, memory);
  owner = Tracker(record);
  return &record->owner->queue;
}

void drop_orphan(Queue& queue) {
  if (--queue.owner->orphans == 0) delete queue.owner;
}

void keep_until_waited(Queue& queue, std::shared_ptr<const void> object) {
  const std::scoped_lock guard(queue.owner->lock);
  queue.owner->pending.kept.push_back(std::move(object));
}

DeviceCode ask_device(Launch launch, Backend backend, Memory memory) {
  Tracker owner;
  auto* const answer = make_array<DeviceCode>(1, backend, memory, owner);
  answer->launch = launch;
  launch(nullptr, answer);
  fence_instance({backend}, "Kokkos::host_spawn");
  return *answer;
}

void require_module(Queue& queue, const DeviceCode& code) {
  const std::scoped_lock guard(queue.owner->lock);
  DeviceCode& required = queue.owner->pending.device_code;
  if (required.launch && required.module != code.module)
    throw_error(
        "Kokkos::host_spawn: this scheduler already has a task whose GPU code is in another source "
        "file. Call Kokkos::wait between the two, or configure with "
        "-DKokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE=ON.");
  required = code;
}

void run_workers(Queue& queue, Launch launch) {
  const Running running(*queue.owner);
  const Owner::Pending pending = queue.owner->take_pending();
  if (!launch) launch = pending.device_code.launch;
  if (!has_ready_tasks(queue)) return;
  if (!launch) abort_with("Kokkos::task_spawn was called outside a task. Use host_spawn there.");

  queue.busy_workers = 0;
  launch(&queue, nullptr);
  fence_instance({queue.owner->backend}, "Kokkos::wait");
  if (const int stuck = sum_over_desks(queue, &Desk::waiting); stuck != 0)
    abort_with("Kokkos::wait: %d tasks can never run, as their dependencies form a cycle.", stuck);
}

}  // namespace Kokkos::detail::tasking

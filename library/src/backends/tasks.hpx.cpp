// Lets the library treat an HPX task as a thread: it has a HostThread, and waits by suspension.
#include <kokkos/runtime/host_thread.hpp>

#include "backends/hpx_tasks.hpp"
#include "runtime/host_mutex.hpp"

#include <hpx/modules/threading_base.hpp>
#include <hpx/synchronization/binary_semaphore.hpp>
#include <hpx/threading/thread.hpp>

#include <array>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <utility>

namespace Kokkos::detail {
namespace {

// HPX has one word of data for each task, but that is the program's. So tasks are looked up by
// their address. HPX reuses an ended task's object, and the next task then reuses its entry, which
// keeps the table as small as HPX's own pool.
struct TaskEntry {
  HostThread own;
  HostThread* role = &own;
};

TaskEntry& find_entry(const void* task) {
  struct alignas(128) Shard {
    std::mutex lock;
    std::unordered_map<const void*, TaskEntry> entries;
  };
  constexpr std::size_t shard_count = 61;  // a prime, as the addresses are evenly spaced
  static auto* const shards = new std::array<Shard, shard_count>;  // tasks may outlive main
  Shard& shard = (*shards)[reinterpret_cast<std::uintptr_t>(task) % shard_count];
  const std::scoped_lock guard(shard.lock);
  return shard.entries[task];
}

// Null outside a task. Never inlined: a caller might keep the address of a thread_local variable
// across a suspension, and go on in another thread.
[[gnu::noinline]] HostThread** role_of_task() {
  thread_local const void* last_task = nullptr;
  thread_local TaskEntry* last_entry = nullptr;
  const void* const task = hpx::threads::get_self_id_data();
  if (!task) return nullptr;
  if (task != last_task) {
    last_entry = &find_entry(task);
    last_task = task;
  }
  return &last_entry->role;
}

}  // namespace

bool in_hpx_task() { return hpx::threads::get_self_ptr() != nullptr; }

HostThread& this_task() {
  HostThread* const* const role = role_of_task();
  return role ? **role : system_thread;
}

ActingAs::ActingAs(HostThread& thread)
    : role_(*role_of_task()), before_(std::exchange(role_, &thread)) {}
ActingAs::~ActingAs() { role_ = before_; }

// A task that only yields is always ready to run, so it would starve one of a lower priority.
void Patience::give_way(unsigned turns_so_far) {
  constexpr unsigned turns_between_naps = 256;
  constexpr std::chrono::microseconds nap(20);
  std::this_thread::yield();
  if (!in_hpx_task()) return;
  if ((turns_so_far + 1) % turns_between_naps == 0)
    hpx::this_thread::sleep_for(nap);
  else
    hpx::this_thread::yield();
}

// Unlike hpx::mutex, a semaphore also serves threads that are not HPX's.
struct TaskMutex::Semaphore {
  hpx::binary_semaphore semaphore{1};
};

TaskMutex::TaskMutex() : free_(std::make_unique<Semaphore>()) {}
TaskMutex::~TaskMutex() = default;
void TaskMutex::lock() { free_->semaphore.acquire(); }
bool TaskMutex::try_lock() { return free_->semaphore.try_acquire(); }
void TaskMutex::unlock() { free_->semaphore.release(); }

}  // namespace Kokkos::detail

// The lock to use where its holder may run a kernel, fence or call the program's code. A std::mutex
// serves only for a few statements during which no task can be suspended.
#pragma once

#include <kokkos/base/suspension.hpp>

#include <memory>
#include <mutex>
#include <type_traits>

namespace Kokkos::detail {

// Suspends a task that waits for it, and puts any other thread to sleep. It has no owner, so any
// thread or task may unlock it. The back end that has tasks defines it.
class TaskMutex {
 public:
  TaskMutex();
  ~TaskMutex();
  TaskMutex(const TaskMutex&) = delete;
  TaskMutex& operator=(const TaskMutex&) = delete;

  void lock();
  bool try_lock();
  void unlock();

 private:
  struct Semaphore;
  std::unique_ptr<Semaphore> free_;
};

using HostMutex = std::conditional_t<host_can_suspend, TaskMutex, std::mutex>;

}  // namespace Kokkos::detail

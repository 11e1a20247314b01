// One worker's tasks that are ready to run, in a list for each priority.
//
// The worker takes its newest task, so that a recursion goes depth first and needs little memory.
// Others steal its oldest, which is likely to hold the most work.
#pragma once

#include <kokkos/base/suspension.hpp>
#include <kokkos/tasking/nodes.hpp>

namespace Kokkos::detail::tasking {

// Called in each round of a loop that waits for another worker, which may need this thread's core.
// On a GPU that worker is a block that has started, and so goes on by itself.
class Backoff {
 public:
  KOKKOS_FUNCTION void wait() { KOKKOSCTL_ON_HOST((patience_.wait();)) }

#ifndef KOKKOSCTL_DEVICE_PASS
 private:
  static constexpr int looks_before_yielding = 200;
  Patience patience_{looks_before_yielding};
#endif
};

enum class End : unsigned char { newest, oldest };

class ReadyTasks {
 public:
  KOKKOS_FUNCTION bool looks_empty() const { return Kokkos::atomic_load(&size_) == 0; }

  KOKKOS_FUNCTION void add(Task& task, TaskPriority priority, End end) {
    for (Backoff backoff; !try_lock();) backoff.wait();
    lists_[static_cast<int>(priority)].add(task, end);
    Kokkos::atomic_store(&size_, Kokkos::atomic_load(&size_) + 1);
    unlock();
  }

  // A task of the highest priority. Null if there is none, or if another thread holds the lock:
  // idle workers that queued for it would keep out the one that has work to add.
  KOKKOS_FUNCTION Task* try_take(End end) {
    if (!try_lock()) return nullptr;
    Node* task = nullptr;
    for (List& list : lists_)
      if (!task) task = list.take(end);
    if (task) Kokkos::atomic_store(&size_, Kokkos::atomic_load(&size_) - 1);
    unlock();
    return static_cast<Task*>(task);
  }

 private:
  // `next` leads from the newest to the oldest.
  struct List {
    KOKKOS_FUNCTION void add(Node& node, End end) {
      node.previous = end == End::newest ? nullptr : oldest;
      node.next = end == End::newest ? newest : nullptr;
      (node.previous ? node.previous->next : newest) = &node;
      (node.next ? node.next->previous : oldest) = &node;
    }

    KOKKOS_FUNCTION Node* take(End end) {
      Node* const node = end == End::newest ? newest : oldest;
      if (!node) return nullptr;
      (node->previous ? node->previous->next : newest) = node->next;
      (node->next ? node->next->previous : oldest) = node->previous;
      return node;
    }

    Node* newest = nullptr;
    Node* oldest = nullptr;
  };

  KOKKOS_FUNCTION bool try_lock() {
    if (Kokkos::atomic_load(&locked_) != 0 || Kokkos::atomic_exchange(&locked_, 1) != 0)
      return false;
    Kokkos::load_fence();
    return true;
  }
  KOKKOS_FUNCTION void unlock() {
    Kokkos::store_fence();
    Kokkos::atomic_store(&locked_, 0);
  }

  List lists_[static_cast<int>(TaskPriority::Low) + 1];
  int locked_ = 0;
  int size_ = 0;
};

}  // namespace Kokkos::detail::tasking

// What the copies of a scheduler share, and the steps in the life of a node:
//
//   allocate -> schedule -> (waits for another node) -> ready -> runs -> finish -> release
//                  ^-------------------- respawn ------------------'
//
// All of it lies in memory that both the host and the workers reach. No step calls itself, so a
// graph of any depth needs the same stack. The long steps are not inlined, as each spawn and each
// future's destructor would repeat them, and nvcc takes long over that.
#pragma once

#include <kokkos/extras/memory_pool.hpp>
#include <kokkos/runtime/observer.hpp>
#include <kokkos/tasking/ready_tasks.hpp>

#include <cstddef>

namespace Kokkos::detail::tasking {

// What one worker writes most, on cache lines of its own. Only the sums of the counts mean
// anything.
struct alignas(memory_alignment) Desk {
  ReadyTasks ready;
  alignas(memory_alignment) int nodes = 0;  // that hold a block of the pool
  int waiting = 0;                          // tasks, for another node
};

class Owner;  // the host's side of a Queue; see owner.hpp

// Frees a queue that has outlived its scheduler, along with the last of its nodes.
void drop_orphan(Queue& queue);

struct Queue {
  // The tasks and when_alls that have not been freed. Exact while no worker runs.
  int allocation_count() const;

  // Null if the pool is full.
  [[gnu::noinline]] KOKKOS_FUNCTION void* allocate(std::size_t bytes, int worker) {
    if (bytes > pool->max_block_size())
      Kokkos::abort(
          "Kokkos::TaskScheduler: a task or when_all is larger than the pool's largest block. See "
          "spawn_allocation_size and when_all_allocation_size.");
    constexpr int attempts = 4;  // one may miss a block that another worker is freeing
    void* const block = pool->allocate(bytes, attempts);
    if (block) Kokkos::atomic_inc(&desks[worker].nodes);
    return block;
  }

  KOKKOS_FUNCTION static void retain(Node* node) {
    if (node) Kokkos::atomic_inc(&node->references);
  }

  KOKKOS_FUNCTION static void release(Node* node) {
    if (!node) return;
    Kokkos::store_fence();
    if (Kokkos::atomic_fetch_dec(&node->references) != 1) return;
    Kokkos::load_fence();
    node->queue->deallocate(*node);
  }

  KOKKOS_FUNCTION void require_own(const Node* node) const {
    if (node && node->queue != this)
      Kokkos::abort(
          "Kokkos::TaskScheduler: a task can wait only for futures of its own scheduler.");
  }

  // Makes the task ready once `predecessor`, which may be null, has finished.
  [[gnu::noinline]] KOKKOS_FUNCTION void schedule(Task& task, Node* predecessor, int worker) {
    if (predecessor && task.wait_for(*predecessor))
      Kokkos::atomic_inc(&desks[worker].waiting);
    else
      desks[worker].ready.add(task, task.priority, End::newest);
  }

  [[gnu::noinline]] KOKKOS_FUNCTION void schedule(Join& join, int worker) {
    if (passes_all_inputs(join)) finish(join, worker);
  }

  // Once the functor has returned, on all of its threads.
  KOKKOS_FUNCTION void after_run(Task& task, int worker) {
    task.end_run();
    if (!task.respawned) return finish(task, worker);
    if (Node* const predecessor = task.next) {
      schedule(task, predecessor, worker);
      release(predecessor);
    } else {
      // It is trying again for something, such as room in the pool, that only other tasks can give.
      desks[worker].ready.add(task, TaskPriority::Low, End::oldest);
    }
  }

  Pool* pool = nullptr;  // a MemoryPool in `pool_storage`, of the scheduler's own type
  Desk* desks = nullptr;
  Owner* owner = nullptr;
  int workers = 0;
  bool orphaned = false;  // its scheduler is gone, but some futures are not
  alignas(Pool) char pool_storage[sizeof(Pool)];
  alignas(memory_alignment) int busy_workers = 0;

 private:
  // If not, the join now waits for one of them, and may belong to another thread.
  KOKKOS_FUNCTION static bool passes_all_inputs(Join& join) {
    while (join.inputs_left > 0) {
      Node* const input = join.inputs()[--join.inputs_left];
      const bool waits = join.wait_for(*input);
      release(input);
      if (waits) return false;
    }
    return true;
  }

  // Wakes the node's waiters. Joins that finish as a result are listed, and get their turn.
  KOKKOS_FUNCTION void finish(Node& first, int worker) {
    first.next = nullptr;
    for (Node* listed = &first; listed;) {
      Node* const node = listed;
      listed = node->next;
      Kokkos::store_fence();
      Node* waiters = Kokkos::atomic_exchange(&node->waiters, Node::closed());
      Kokkos::load_fence();
      while (Node* const waiter = waiters) {
        waiters = waiter->next;
        if (waiter->kind != Kind::join) {
          Kokkos::atomic_dec(&desks[worker].waiting);
          desks[worker].ready.add(*static_cast<Task*>(waiter), waiter->priority, End::newest);
        } else if (passes_all_inputs(*static_cast<Join*>(waiter))) {
          waiter->next = listed;
          listed = waiter;
        }
      }
      release(node);
    }
  }

  [[gnu::noinline]] KOKKOS_FUNCTION void deallocate(Node& node) {
    KOKKOSCTL_ON_HOST((destroy_result(node);))
    Kokkos::atomic_dec(&desks[node.home].nodes);
    pool->deallocate(&node, 0);
    KOKKOSCTL_ON_HOST((if (orphaned && !observer::on_device()) drop_orphan(*this);))
  }

  static void destroy_result(Node& node) {
    if (node.kind == Kind::join) return;
    if (auto& task = static_cast<Task&>(node); task.code) task.code(task, nullptr);
  }
};

}  // namespace Kokkos::detail::tasking

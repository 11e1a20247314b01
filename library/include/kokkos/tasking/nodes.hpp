// The nodes of a graph of tasks. Each is one block of the scheduler's pool:
//
//   a task      Task | the functor | the result
//   a when_all  Join | the nodes that it waits for
#pragma once

#include <kokkos/base/atomics.hpp>
#include <kokkos/base/error.hpp>
#include <kokkos/runtime/allocation.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace Kokkos {

// Which of the ready tasks a worker takes first.
enum class TaskPriority : unsigned char { High, Regular, Low };

namespace detail::tasking {

struct Queue;

enum class Kind : unsigned char { single, team, join };

struct Node {
  KOKKOS_FUNCTION Node(Queue& owner, int worker, Kind what)
      : queue(&owner), home(static_cast<std::uint16_t>(worker)), kind(what) {}

  // What `waiters` holds once the node has finished.
  KOKKOS_FUNCTION static Node* closed() {
    return reinterpret_cast<Node*>(alignof(Node));  // NOLINT(performance-no-int-to-ptr)
  }

  // If so, the caller also sees all that the node wrote.
  KOKKOS_FUNCTION bool has_finished() const {
    if (Kokkos::atomic_load(&waiters) != closed()) return false;
    Kokkos::load_fence();
    return true;
  }

  // Joins the list of those that wait for `other`, unless that has finished. After true, another
  // thread may already be running or freeing this node.
  KOKKOS_FUNCTION bool wait_for(Node& other) {
    for (Node* first = Kokkos::atomic_load(&other.waiters); first != closed();) {
      next = first;
      Kokkos::store_fence();
      Node* const found = Kokkos::atomic_compare_exchange(&other.waiters, first, this);
      if (found == first) return true;
      first = found;
    }
    Kokkos::load_fence();
    return false;
  }

  // A node is in at most one list: of ready tasks, or of another node's waiters. A running task is
  // in none, so `previous` then holds its mark and `next` what it has been respawned after.
  Node* previous = nullptr;
  Node* next = nullptr;
  Node* waiters = nullptr;
  Queue* queue;
  int references = 2;  // its first future, and the queue until the node has finished
  std::uint16_t home;  // the worker that made it
  Kind kind;
  TaskPriority priority = TaskPriority::Regular;
};

struct Task : Node {
  using Node::Node;

  // Calls the functor with a member. Once that is gone, it destroys the result, or is null.
  using Code = void (*)(Task& task, void* member);

  // The running task that a functor, or one of its bases, lies in. respawn is given nothing else,
  // and a worker has no thread-local state, so this looks back for a marked start of a block.
  KOKKOS_FUNCTION static Task& around(const void* functor) {
    constexpr std::size_t farthest = 4096;
    const char* const inside = static_cast<const char*>(functor);
    for (std::size_t back = reinterpret_cast<std::uintptr_t>(inside) % memory_alignment;
         back < farthest; back += memory_alignment) {
      char* const start = const_cast<char*>(inside) - back;
      std::uintptr_t first_word = 0;
      if (back > 0) memcpy(&first_word, start, sizeof first_word);
      if (first_word == mark_of(start)) return *reinterpret_cast<Task*>(start);
    }
    Kokkos::abort("Kokkos::respawn: the first argument must be `this` of the running task.");
  }

  KOKKOS_FUNCTION void begin_run() {
    previous = reinterpret_cast<Node*>(mark_of(this));  // NOLINT(performance-no-int-to-ptr)
    respawned = false;
  }
  KOKKOS_FUNCTION void end_run() { previous = nullptr; }

  KOKKOS_FUNCTION void* at(std::size_t offset) { return reinterpret_cast<char*>(this) + offset; }

  Code code = nullptr;
  std::uint32_t result_offset = 0;
  bool respawned = false;

 private:
  // No pointer has this value, so a functor's own members do not pass for it.
  KOKKOS_FUNCTION static std::uintptr_t mark_of(const void* start) {
    return ~reinterpret_cast<std::uintptr_t>(start);
  }
};

// Task::around counts on this: a block of more than half the alignment is itself aligned.
static_assert(sizeof(Task) > memory_alignment / 2 && sizeof(Task) < memory_alignment);

// It waits for one input at a time, from the last to the first, and holds a reference to the rest.
struct Join : Node {
  KOKKOS_FUNCTION Join(Queue& owner, int worker) : Node(owner, worker, Kind::join) {}

  KOKKOS_FUNCTION static constexpr std::size_t bytes_for(std::size_t inputs) {
    return sizeof(Join) + inputs * sizeof(Node*);
  }
  KOKKOS_FUNCTION Node** inputs() { return reinterpret_cast<Node**>(this + 1); }

  std::size_t inputs_left = 0;
};

}  // namespace detail::tasking
}  // namespace Kokkos

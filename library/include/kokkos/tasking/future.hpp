// BasicFuture: a counted reference to a task or a when_all, and the way to a task's result.
#pragma once

#include <kokkos/tasking/queue.hpp>

#include <type_traits>

namespace Kokkos {
namespace detail::tasking {

// What futures of all types have in common.
class Handle {
 public:
  Handle() = default;

  // Takes over the reference that a new node starts with.
  KOKKOS_FUNCTION explicit Handle(Node* node) : node_(node) {}

  KOKKOS_FUNCTION Handle(const Handle& other) noexcept : node_(other.node_) {
    Queue::retain(node_);
  }
  KOKKOS_FUNCTION Handle(Handle&& other) noexcept : node_(other.node_) { other.node_ = nullptr; }

  KOKKOS_FUNCTION Handle& operator=(Handle other) noexcept {
    Node* const old = node_;
    node_ = other.node_;
    other.node_ = old;
    return *this;
  }

  KOKKOS_FUNCTION ~Handle() { Queue::release(node_); }

  // True of a default-constructed future, and of what a spawn returns when the pool is full.
  KOKKOS_FUNCTION bool is_null() const noexcept { return !node_; }

  // A null future is always ready. A task must not loop until this is true; it respawns.
  KOKKOS_FUNCTION bool is_ready() const noexcept { return !node_ || node_->has_finished(); }

  KOKKOS_FUNCTION void clear() noexcept { *this = Handle(); }

  KOKKOS_FUNCTION int reference_count() const noexcept {
    return node_ ? Kokkos::atomic_load(&node_->references) : 0;
  }

  KOKKOS_FUNCTION Node* impl_node() const { return node_; }

 private:
  Node* node_ = nullptr;
};

}  // namespace detail::tasking

// Copies refer to the same task, whose block of the pool is freed with the last of them.
template <class T, class Scheduler>
class BasicFuture : public detail::tasking::Handle {
 public:
  using value_type = T;
  using scheduler_type = Scheduler;
  using execution_space = typename Scheduler::execution_space;

  BasicFuture() = default;
  KOKKOS_FUNCTION explicit BasicFuture(detail::tasking::Node& node) : Handle(&node) {}

  // Not defaulted, for the same reason as View's.
  KOKKOS_FUNCTION ~BasicFuture() {}  // NOLINT(modernize-use-equals-default)
  BasicFuture(const BasicFuture&) = default;
  BasicFuture(BasicFuture&&) = default;
  BasicFuture& operator=(const BasicFuture&) = default;
  BasicFuture& operator=(BasicFuture&&) = default;

  // Any future converts to one of void.
  template <class Other>
    requires std::is_void_v<T>
  KOKKOS_FUNCTION BasicFuture(BasicFuture<Other, Scheduler> other)
      : Handle(static_cast<Handle&&>(other)) {}

  // The task's result. It does not wait, and aborts if the task has not finished.
  KOKKOS_FUNCTION std::conditional_t<std::is_void_v<T>, void, std::add_lvalue_reference_t<const T>>
  get() const {
    if (is_null())
      Kokkos::abort(
          "Kokkos::BasicFuture::get: the future is null. A spawn returns that when the pool is "
          "full.");
    if (!is_ready())
      Kokkos::abort(
          "Kokkos::BasicFuture::get: the task has not finished. Call Kokkos::wait first, or in a "
          "task respawn after the future.");
    if constexpr (!std::is_void_v<T>) {
      auto* const task = static_cast<detail::tasking::Task*>(impl_node());
      return *static_cast<const T*>(task->at(task->result_offset));
    }
  }
};

template <class T>
inline constexpr bool is_future_v = false;
template <class T, class Scheduler>
inline constexpr bool is_future_v<BasicFuture<T, Scheduler>> = true;
template <class T>
struct is_future : std::bool_constant<is_future_v<std::remove_cv_t<T>>> {};

}  // namespace Kokkos

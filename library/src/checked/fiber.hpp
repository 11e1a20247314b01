// A function with a stack of its own, which can pause and go on later on the same host thread.
#pragma once

#include <ucontext.h>

#include <csetjmp>
#include <span>

namespace Kokkos::detail::checked {

class Fiber {
 public:
  // The first resume() calls `function(context)`, which must pause in place of returning.
  Fiber(void (*function)(void* context), void* context);
  ~Fiber();
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;

  // Runs the fiber until it pauses.
  void resume();

  // Called on a fiber: goes back to the caller of resume().
  static void pause();

  // Where all stacks lie, for as long as only one team has run at a time.
  static std::span<const char> stacks();

 private:
  static void start() noexcept;

  void (*function_)(void*);
  void* context_;
  void* stack_;
  ucontext_t own_{}, caller_{};
  std::jmp_buf own_jump_{}, caller_jump_{};
  bool has_started_ = false;
};

}  // namespace Kokkos::detail::checked

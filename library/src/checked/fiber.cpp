// Fibers, over POSIX contexts.
#include <kokkos/base/error.hpp>

#include "checked/device.hpp"
#include "checked/fiber.hpp"

#include <sys/mman.h>

#include <cstddef>
#include <mutex>
#include <utility>
#include <vector>

namespace Kokkos::detail::checked {

// _longjmp, without the check of a fortified build that it stays on one stack.
[[noreturn]] void jump_to(std::jmp_buf place, int value) asm("_longjmp");

namespace {

// A GPU thread has at most 512 KiB. Only the pages that are used take up memory.
constexpr std::size_t stack_bytes = std::size_t{1} << 20;

// The end of a stack is barred, so that an overflow faults and does not damage the next one.
constexpr std::size_t guard_bytes = std::size_t{64} << 10;

constexpr std::size_t run_bytes = largest_team * stack_bytes;

// Mapping a stack takes longer than most kernels do, so stacks are kept. Never destroyed, as a
// program may launch kernels at exit.
class Stacks {
 public:
  static Stacks& get() {
    static auto* const stacks = new Stacks;
    return *stacks;
  }

  void* take() {
    const std::scoped_lock guard(lock_);
    if (spare_.empty()) return map();
    void* const stack = spare_.back();
    spare_.pop_back();
    return stack;
  }

  void give_back(void* stack) {
    const std::scoped_lock guard(lock_);
    spare_.push_back(stack);
  }

  std::span<const char> first_run;

 private:
  // Stacks lie side by side, in runs that are long enough for any team.
  void* map() {
    if (left_in_run_ == 0) {
      next_ =
          static_cast<char*>(mmap(nullptr, run_bytes, PROT_NONE,
                                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0));
      if (next_ != MAP_FAILED) left_in_run_ = largest_team;
      if (next_ != MAP_FAILED && first_run.empty()) first_run = {next_, run_bytes};
    }
    if (left_in_run_ == 0 ||
        mprotect(next_ + guard_bytes, stack_bytes - guard_bytes, PROT_READ | PROT_WRITE) != 0)
      throw_error("Kokkos: out of host memory for the stacks of a team's threads on Checked.");
    --left_in_run_;
    return std::exchange(next_, next_ + stack_bytes);
  }

  std::mutex lock_;
  std::vector<void*> spare_;
  char* next_ = nullptr;
  int left_in_run_ = 0;
};

thread_local Fiber* running = nullptr;

}  // namespace

Fiber::Fiber(void (*function)(void*), void* context)
    : function_(function), context_(context), stack_(Stacks::get().take()) {
  getcontext(&own_);
  own_.uc_stack.ss_sp = static_cast<char*>(stack_) + guard_bytes;
  own_.uc_stack.ss_size = stack_bytes - guard_bytes;
  makecontext(&own_, &start, 0);
}

Fiber::~Fiber() { Stacks::get().give_back(stack_); }

std::span<const char> Fiber::stacks() { return Stacks::get().first_run; }

// swapcontext makes a system call, which under the tracer is most of a barrier's time. A jump makes
// none, but would confuse the address sanitizer.
void Fiber::resume() {
  running = this;
  if constexpr (!tracer::enabled) {
    swapcontext(&caller_, &own_);
  } else if (_setjmp(caller_jump_) == 0) {
    if (std::exchange(has_started_, true)) jump_to(own_jump_, 1);
    setcontext(&own_);
  }
}

void Fiber::pause() {
  if constexpr (!tracer::enabled)
    swapcontext(&running->own_, &running->caller_);
  else if (_setjmp(running->own_jump_) == 0)
    jump_to(running->caller_jump_, 1);
}

// An exception cannot cross to another stack, so it ends the program.
void Fiber::start() noexcept { running->function_(running->context_); }

}  // namespace Kokkos::detail::checked

// Ctrl-C and its relatives end the process at once, unless there is something to clear up. Then
// they reach the running child and unwind the command, so that nothing half-made stays behind.
#pragma once

#include <sys/types.h>

namespace kokkosctl {

/// Not a std::exception, so that no handler of failures mistakes it for one.
struct Interrupted {
  int signal;
};

void catch_signals();

/// A member of whatever must be destroyed before the process ends. While one exists, a signal takes
/// effect at the next throw_if_interrupted.
class DeferInterrupts {
 public:
  DeferInterrupts();
  DeferInterrupts(const DeferInterrupts&) = delete;
  ~DeferInterrupts();
};

/// Names what signals are passed on to: a process, a process group as its negated id, or 0 for
/// none.
void forward_signals_to(pid_t target);

void throw_if_interrupted();

/// Lets a command that has caught Interrupted finish something, before it throws that again.
void forget_interruption();

/// Ends this process by the signal itself, which is how a calling shell knows to stop too.
[[noreturn]] void die_of(Interrupted interruption);

}  // namespace kokkosctl

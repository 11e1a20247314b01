// Signal handlers.
#include "base/signals.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <initializer_list>

namespace kokkosctl {
namespace {

std::atomic<int> received{0};
std::atomic<int> deferrals{0};
std::atomic<pid_t> forwarded_to{0};

void signal_children(int signal) {
  if (const pid_t target = forwarded_to; target != 0) kill(target, signal);
}

void on_interrupt(int signal, siginfo_t* origin, void* /*context*/) {
  if (deferrals == 0) die_of({signal});
  if (received.exchange(signal) != 0) return signal_children(SIGKILL);
  const bool shares_our_group = forwarded_to > 0;
  // The terminal has told such a child already, and many programs take a second Ctrl-C as a kill.
  if (shares_our_group && signal != SIGHUP && origin->si_code == SI_KERNEL) return;
  // Ninja stops its compilers on SIGTERM, but dies of SIGQUIT and leaves them running.
  signal_children(signal == SIGQUIT && !shares_our_group ? SIGTERM : signal);
}

void on_suspend(int /*signal*/, siginfo_t* /*origin*/, void* /*context*/) {
  signal_children(SIGSTOP);
  std::raise(SIGSTOP);
  signal_children(SIGCONT);
}

void handle(int signal, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action = {};
  sigaction(signal, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return;  // under nohup, or in a script's background job
  action.sa_sigaction = handler;
  // Without SA_RESTART, so that a wait for a lock ends. With SA_NODEFER, so that die_of can raise
  // the signal that is being handled.
  action.sa_flags = SA_SIGINFO | (signal == SIGTSTP ? 0 : SA_NODEFER);
  sigaction(signal, &action, nullptr);
}

}  // namespace

void catch_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) handle(signal, on_interrupt);
  handle(SIGTSTP, on_suspend);
  // If it is inherited as ignored, the system throws away the exit status of every child.
  std::signal(SIGCHLD, SIG_DFL);
}

DeferInterrupts::DeferInterrupts() { ++deferrals; }
DeferInterrupts::~DeferInterrupts() { --deferrals; }

void forward_signals_to(pid_t target) {
  forwarded_to = target;
  if (received != 0) signal_children(received);  // it came while the child was starting
}

void throw_if_interrupted() {
  if (received != 0) throw Interrupted{received};
}

void forget_interruption() { received = 0; }

void die_of(Interrupted interruption) {
  std::signal(interruption.signal, SIG_DFL);
  std::raise(interruption.signal);
  std::_Exit(128 + interruption.signal);
}

}  // namespace kokkosctl

// Protects pages, and handles the faults.
#include "tracer/guard.hpp"

#include <kokkos/base/error.hpp>
#include <kokkos/runtime/observer.hpp>

#include "tracer/access.hpp"
#include "tracer/arena.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <csignal>
#include <set>
#include <vector>

namespace Kokkos::detail::tracer::guard {
namespace {

struct Chunks {
  std::set<Address> open, always_open;
  struct sigaction earlier_handler{};
};

void protect(Address begin, Address end, int protection) {
  if (begin < end && mprotect(pointer_to(begin), end - begin, protection) != 0)
    abort_with("Kokkos: cannot protect the memory of Checked. Raise vm.max_map_count.");
}

void pass_on(int signal, siginfo_t* fault, void* context) {
  const struct sigaction& earlier = lasting<Chunks>().earlier_handler;
  if ((earlier.sa_flags & SA_SIGINFO) != 0) return earlier.sa_sigaction(signal, fault, context);
  if (earlier.sa_handler != SIG_DFL && earlier.sa_handler != SIG_IGN)
    return earlier.sa_handler(signal);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// The thread has faulted in the program's code or in a routine like memcpy, and so holds none of
// the locks that a report needs.
void on_fault(int signal, siginfo_t* fault, void* context) {
  const Address at = address_of(fault->si_addr);
  if (fault->si_code <= 0 || !arena.device.holds(at)) return pass_on(signal, fault, context);
  const bool by_host = !observer::on_device() && !Muted::here();
  const Exclusive alone;
  if (by_host) report_unseen_access(at);
  open(arena.region_at(at).span());
  open({at, 1});
}

void open_into(std::set<Address>& list, const Span& span) {
  if (!arena.device.holds(span.begin)) return;
  const Address first = span.begin / chunk_bytes * chunk_bytes;
  Address end = first;
  bool is_new = false;
  for (; end < span.end(); end += chunk_bytes) is_new |= list.insert(end).second;
  if (is_new) protect(first, end, PROT_READ | PROT_WRITE);
}

}  // namespace

void open(const Span& span) { open_into(lasting<Chunks>().open, span); }
void open_for_good(const Span& span) { open_into(lasting<Chunks>().always_open, span); }

void install_handler() {
  struct sigaction current{};
  sigaction(SIGSEGV, nullptr, &current);
  if ((current.sa_flags & SA_SIGINFO) != 0 && current.sa_sigaction == &on_fault) return;
  lasting<Chunks>().earlier_handler = current;
  current.sa_sigaction = &on_fault;
  current.sa_flags = SA_SIGINFO | (current.sa_flags & SA_ONSTACK);
  sigaction(SIGSEGV, &current, nullptr);
}

void close_all() {
  auto& chunks = lasting<Chunks>();
  if (chunks.open.empty()) return;
  Address begin = *chunks.open.begin();
  const Address end = *chunks.open.rbegin() + chunk_bytes;
  for (auto kept = chunks.always_open.lower_bound(begin);
       kept != chunks.always_open.end() && *kept < end; ++kept) {
    protect(begin, *kept, PROT_NONE);
    begin = *kept + chunk_bytes;
  }
  protect(begin, end, PROT_NONE);
  chunks.open.clear();
}

}  // namespace Kokkos::detail::tracer::guard

// Makes token tables, and hands out tokens to host threads.
#include <kokkos/extras/token_table.hpp>
#include <kokkos/runtime/allocation.hpp>
#include <kokkos/runtime/host_thread.hpp>
#include <kokkos/runtime/instance.hpp>
#include <kokkos/runtime/lifecycle.hpp>

#include "runtime/host_mutex.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <utility>

#ifdef KOKKOS_ENABLE_OPENMP
#include <omp.h>
#endif

namespace Kokkos::detail {
namespace {

// A cache line each, so that a thread which keeps to one token disturbs no other.
struct alignas(memory_alignment) TokenLock {
  const void* holder;  // a HostThread
  int depth;
};

// Near the golden section, which keeps the tokens that a thread tries far from each other.
int step_for(int size) {
  auto step = static_cast<int>(0.618 * size);
  while (std::gcd(step, size) != 1) ++step;
  return step;
}

// A kernel, or an OpenMP region of the program's own.
bool in_parallel_region() {
#ifdef KOKKOS_ENABLE_OPENMP
  if (omp_in_parallel() != 0) return true;
#endif
  return in_host_kernel();
}

// The tables of Global scope, by back end and GPU. Never destroyed: finalize may come at exit.
struct SharedTables {
  HostMutex lock;
  std::map<std::pair<int, int>, TokenTable> tables;
};
SharedTables& shared_tables() {
  static auto* const instance = new SharedTables;
  return *instance;
}

}  // namespace

TokenTable::TokenTable(InstanceRef where, int size, bool one_per_thread)
    : size_(size), step_(step_for(size)), backend_(where.backend), one_per_thread_(one_per_thread) {
  const bool on_gpu = backend_.device_code;
  const std::size_t bytes = on_gpu ? sizeof(unsigned) : sizeof(TokenLock);
  const auto count = static_cast<std::size_t>(size) + 1;
  const Memory memory = on_gpu ? Memory::device : Memory::host;
  locks_ = allocate_array({"Kokkos::UniqueToken", memory, bytes, bytes, on_gpu, {where, true}},
                          {1, {count}, {1}}, owner_);
  if (!on_gpu) std::uninitialized_value_construct_n(static_cast<TokenLock*>(locks_), count);
}

TokenTable TokenTable::of_size(InstanceRef where, int size) {
  if (size < 1) abort_with("Kokkos::UniqueToken needs at least one token, not %d.", size);
  return {where, size, false};
}

// In a host kernel each thread may make a UniqueToken of its own and expect them all to agree, so
// those that are made there for the default instance share one table.
TokenTable TokenTable::of_instance(InstanceRef where) {
  if (!where.backend.device_code && !where.instance && in_parallel_region())
    return of_backend(where);
  return {where, concurrency_of(where), true};
}

TokenTable TokenTable::of_backend(InstanceRef where) {
  const InstanceRef whole = where.backend.device_code ? where : InstanceRef{where.backend};
  const std::pair<int, int> key(where.backend.number, device_of(where));
  SharedTables& shared = shared_tables();
  const std::scoped_lock guard(shared.lock);
  if (!shared.tables.contains(key)) {
    shared.tables.emplace(key, TokenTable(whole, concurrency_of(whole), true));
    Kokkos::push_finalize_hook([key] { shared_tables().tables.erase(key); });
  }
  return shared.tables.at(key);
}

int TokenTable::acquire_on_host() const {
  if (backend_.device_code) abort_with("The host cannot acquire a token from a GPU's UniqueToken.");
  auto* const locks = static_cast<TokenLock*>(locks_);
  HostThread& me = this_host_thread();

  // Checked runs many device threads on one host thread. They take the tokens in turn, so that a
  // program which assumes too few of them fails.
  const bool simulated = backend_.simulates_device();

  // With one token for each thread, a second might never be free, so the thread reuses its own.
  if (me.tokens_held++ != 0 && one_per_thread_ && !simulated) {
    for (int token = 0; token < size_; ++token) {
      if (atomic_load(&locks[token].holder) != &me) continue;
      ++locks[token].depth;
      return token;
    }
  }

  Patience patience;
  for (int token = me.last_token + (simulated ? 1 : 0);; patience.wait()) {
    int mine = 0;
    for (int tried = 0; tried < size_; ++tried, ++token) {
      if (token >= size_) token = 0;
      TokenLock& lock = locks[token];
      const void* const holder = atomic_load(&lock.holder);
      if (holder == &me) ++mine;
      if (holder || atomic_compare_exchange(&lock.holder, nullptr, &me)) continue;
      load_fence();
      lock.depth = 1;
      KOKKOSCTL_IF_TRACED(tracer::acquire();)
      return me.last_token = token;
    }
    if (mine == size_)
      abort_with(
          "Kokkos::UniqueToken: a thread waits for a token while it, or its team, holds all "
          "%d. Release one first, or make more.",
          size_);
  }
}

void TokenTable::release_on_host(int token) const {
  auto* const locks = static_cast<TokenLock*>(locks_);
  if (backend_.device_code || token < 0 || token >= size_ || !atomic_load(&locks[token].holder))
    abort_with("Kokkos::UniqueToken: token %d was released, but nothing holds it.", token);
  --this_host_thread().tokens_held;
  if (--locks[token].depth > 0) return;
  KOKKOSCTL_IF_TRACED(tracer::release();)
  store_fence();
  atomic_store(&locks[token].holder, nullptr);
}

}  // namespace Kokkos::detail

// The processors on which Linux lets a thread run.
#pragma once

#ifdef __linux__
#include <pthread.h>
#include <sched.h>

namespace Kokkos::detail {

struct AffinityMask {
  cpu_set_t sets[8192 / CPU_SETSIZE];  // Linux supports up to 8192 processors

  bool read() { return sched_getaffinity(0, sizeof sets, sets) == 0; }
  bool apply(pthread_t thread = pthread_self()) const {
    return pthread_setaffinity_np(thread, sizeof sets, sets) == 0;
  }
  int count() const { return CPU_COUNT_S(sizeof sets, sets); }
};

}  // namespace Kokkos::detail
#endif

// For `kokkosctl doctor`: counts the threads of a parallel region.
#include <cstdio>

int main() {
  int threads = 0;
#pragma omp parallel reduction(+ : threads)
  ++threads;
  std::printf("a parallel region runs on %d thread%s\n", threads, threads == 1 ? "" : "s");
}

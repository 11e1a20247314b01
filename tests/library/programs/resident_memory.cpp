// Resident memory stays near what the program uses, and the cache of freed blocks gives way.
#include <Kokkos_Core.hpp>

#include <sys/resource.h>

#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

namespace {

using Host = Kokkos::DefaultHostExecutionSpace;
using Bytes = Kokkos::View<char*, Host>;
constexpr long mib = 1 << 20;

long status_mib(const std::string& key) {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != key) {
  }
  long kib = 0;
  status >> kib;
  return kib / 1024;
}

template <class Work>
bool grows_less_than(long most_mib, const char* name, const Work& work) {
  const long before = status_mib("VmRSS:");
  [[maybe_unused]] const auto kept = work();
  const long grown = status_mib("VmRSS:") - before;
  std::printf("%s: %ld MiB, of at most %ld\n", name, grown, most_mib);
  return grown < most_mib;
}

// The system may put all memory on huge pages, whatever a program asks for.
bool pages_are_always_huge() {
  std::string setting;
  std::getline(std::ifstream("/sys/kernel/mm/transparent_hugepage/enabled"), setting);
  return setting.starts_with("[always]");
}

auto sparse_rows() {
  const Kokkos::View<char**, Kokkos::LayoutRight, Host> rows(
      Kokkos::view_alloc(Kokkos::WithoutInitializing, "rows"), 256, mib);
  for (int row = 0; row < 256; ++row) rows(row, 0) = 1;
  return rows;
}

auto temporaries_between_small_views() {
  std::vector<Bytes> kept;
  for (long step = 0; step < 60; ++step) {
    const Bytes temporary("temporary", 4 * mib + step * 7919 % 12 * mib);
    kept.emplace_back("small", 80'000);
  }
  return kept;
}

struct Columns {
  using value_type = char[];
  void operator()(int i, char* sums) const { sums[i] = 1; }
  int value_count;
};

auto dynamic_array_reduction() {
  const Bytes sums("sums", 8 * mib);
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Host, Kokkos::Schedule<Kokkos::Dynamic>>(0, 8 * mib),
                          Columns{8 * mib}, sums);
  return sums;
}

// Throws if it does not. It launches no kernel, as the stacks of HPX's tasks would count too.
void cache_gives_way() {
  const auto raw = Kokkos::view_alloc(Kokkos::WithoutInitializing, "raw");
  const auto bytes = static_cast<rlim_t>((status_mib("VmSize:") + 150) * mib);
  const rlimit limit{bytes, bytes};
  setrlimit(RLIMIT_AS, &limit);
  {
    const Bytes first(raw, 55 * mib);
    const Bytes second(raw, 55 * mib);
  }
  std::vector<Bytes> small;
  while (small.size() < 100) small.emplace_back(raw, mib);
}

}  // namespace

int main() {
  const Kokkos::ScopeGuard guard(Kokkos::InitializationSettings().set_num_threads(2));
  const bool right = (pages_are_always_huge() || grows_less_than(32, "sparse", sparse_rows)) &&
                     grows_less_than(64, "temporaries", temporaries_between_small_views) &&
                     grows_less_than(40, "reduction", dynamic_array_reduction);
  cache_gives_way();
  return right ? 0 : 1;
}

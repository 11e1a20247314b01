// The checks at -O3 for one instruction set, whose registers have REGISTER_BYTES. This is a plain
// program, so that it needs no other code built for that CPU.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>

#include "checks.hpp"

int conversions_without_optimisation(unsigned seed);

namespace {

namespace kx = Kokkos::Experimental;

static_assert(kx::simd<double>::size() * sizeof(double) == REGISTER_BYTES);
static_assert(kx::simd<float>::size() * sizeof(float) == REGISTER_BYTES);

constexpr int skipped = 77;

bool cpu_has_the_instructions() {
#if defined(__AVX512F__)
  return __builtin_cpu_supports("avx512f");
#elif defined(__AVX2__)
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
  return true;
#endif
}

// One usable page between two that fault.
char* fenced_page(std::size_t bytes) {
  void* pages = mmap(nullptr, 3 * bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) return nullptr;
  char* middle = static_cast<char*>(pages) + bytes;
  return mprotect(middle, bytes, PROT_READ | PROT_WRITE) == 0 ? middle : nullptr;
}

// The false lanes lie outside the page, after it for an even seed and before it for an odd one.
template <class V>
int false_lanes_are_untouched(unsigned seed) {
  using T = typename V::value_type;
  static const auto bytes = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  static char* const page = fenced_page(bytes);
  VERIFY(page != nullptr);
  const std::size_t edge = seed / 2 % (V::size() + 1);
  const bool after = seed % 2 == 0;
  T* const at = reinterpret_cast<T*>(after ? page + bytes : page) - edge;
  const typename V::mask_type mask([=](std::size_t i) { return (i < edge) == after; });
  const kx::basic_simd<int, typename V::abi_type> indices([](std::size_t i) { return i; });
  const V a = checks::some_values<V>(seed);

  kx::simd_partial_store(a, at, mask);
  VERIFY_LANES(kx::unchecked_gather_from(at, mask, indices), mask[i] ? a[i] : 0);
  kx::unchecked_scatter_to(a + 1, at, mask, indices);
  VERIFY_LANES(kx::simd_partial_load(at, mask), mask[i] ? a[i] + 1 : 0);
  return 0;
}

template <class V, class Index>
bool passes(const char* name, unsigned seeds) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const char* file = "checks.hpp";
    int line = checks::all_but_other_maths<V, Index>(seed);
    if constexpr (std::is_same_v<V, kx::simd<float>>) {
      if (line == 0) line = checks::other_maths<V>(seed);
      if (line == 0) line = conversions_without_optimisation(seed);
    }
    if (line == 0) {
      file = "vectors.cpp";
      line = false_lanes_are_untouched<V>(seed);
    }
    if (line != 0) {
      std::printf("%s:%d failed for %s with seed %u\n", file, line, name, seed);
      return false;
    }
  }
  return true;
}

// Out of line, so that main runs no vector instruction before it has asked the CPU.
[[gnu::noinline]] bool all_pass(unsigned seeds) {
  constexpr int doubles = kx::simd<double>::size();
  return passes<kx::simd<double>, std::int32_t>("double", seeds) &&
         passes<kx::simd<float>, std::int32_t>("float", seeds) &&
         passes<kx::simd<std::uint64_t>, std::int64_t>("uint64_t", seeds) &&
         passes<kx::simd<std::int32_t, doubles>, std::uint64_t>("half a register", seeds) &&
         passes<kx::simd<double, 2 * doubles>, std::uint32_t>("two registers", seeds);
}

}  // namespace

int main(int argc, char**) {
  if (!cpu_has_the_instructions()) return skipped;
  return all_pass(200 * static_cast<unsigned>(argc)) ? 0 : 1;
}

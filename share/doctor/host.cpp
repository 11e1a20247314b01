// For `kokkosctl doctor`: uses C++20 in the language and in the standard library.
#include <bit>
#include <concepts>
#include <cstdio>
#include <vector>

static int bits(std::unsigned_integral auto value) { return std::popcount(value); }

int main() {
  const std::vector<unsigned> values{7};
  if (bits(values.front()) != 3) return 1;
  std::puts("a C++20 program runs");
}

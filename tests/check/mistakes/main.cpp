// mistakes NAME [wrong]
#include <cstdio>
#include <map>
#include <string>

#include "cases.hpp"

namespace {

auto& cases() {
  static std::map<std::string, void (*)(bool)> all;
  return all;
}

}  // namespace

bool add_case(const char* name, void (*function)(bool)) {
  return cases().emplace(name, function).second;
}

void use(double value) { std::printf("%g\n", value); }

Reals ramp(const char* label) {
  const Reals x(label, n);
  Kokkos::parallel_for("ramp", n, KOKKOS_LAMBDA(int i) { x(i) = i; });
  Kokkos::fence();
  return x;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  cases().at(argv[1])(argc > 2);
}

// The random suite: kernels that take a generator from a pool in each iteration.
#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>

#include <cstdint>

#include "harness/arrays.hpp"
#include "suites/moments.hpp"
#include "suites/suites.hpp"

namespace bench {
namespace {

// A draw takes as long as streaming several numbers.
constexpr std::uint64_t array_bytes_per_iteration = 32;

using Pool = Kokkos::Random_XorShift64_Pool<>;

struct Triangular {
  static constexpr Moments moments{.mean = 1, .mean_square = 7.0 / 6, .deviation = 0.9};

  KOKKOS_FUNCTION static double draw(Pool::generator_type& generator) {
    const double first = generator.drand();
    return first + generator.drand();
  }
};

struct Normal {
  static constexpr Moments moments{.mean = 0, .mean_square = 1, .deviation = 1.5};

  KOKKOS_FUNCTION static double draw(Pool::generator_type& generator) { return generator.normal(); }
};

template <class Distribution>
Case draw_case(const char* name, int n) {
  const auto out = allocate<Vector<double>>("out", n);
  const Pool pool(1);
  const auto body = KOKKOS_LAMBDA(int i) {
    auto generator = pool.get_state();
    out(i) = Distribution::draw(generator);
    pool.free_state(generator);
  };
  return {.name = name,
          .precision = precision_name<double>(),
          .extents = {n},
          .bytes = sizeof(double) * n,
          .variants = {variant("kokkos", [=] { Kokkos::parallel_for(name, n, body); })},
          .check = check_moments(out, Distribution::moments)};
}

void for_each_case(std::uint64_t array_bytes, const CaseVisitor& visit) {
  const int n = static_cast<int>(array_bytes / array_bytes_per_iteration);
  visit(draw_case<Triangular>("two-draws", n));
  visit(draw_case<Normal>("normal", n));
}

}  // namespace

Suite random() {
  return {.name = "random", .arrays = 1, .results = 2, .for_each_case = for_each_case};
}

}  // namespace bench

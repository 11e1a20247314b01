// Generators, pools, rand and fill_random.
#include <Kokkos_Random.hpp>

#include "support/in_kernel.hpp"
#include "support/values.hpp"

#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <thread>
#include <vector>

namespace {

using Kokkos::Experimental::half_t;
using Kokkos::Experimental::philox4x32;
using Block = Kokkos::Array<std::uint32_t, 4>;
using Words = std::vector<std::uint64_t>;

bool all_differ(Words words) {
  std::sort(words.begin(), words.end());
  return std::adjacent_find(words.begin(), words.end()) == words.end();
}

template <class T, class Generator>
KOKKOS_FUNCTION bool covers(Generator& generator, T start, T end, T middle) {
  int low = 0;
  for (int i = 0; i < 400; ++i) {
    const auto value = Kokkos::rand<Generator, T>::draw(generator, start, end);
    if (!(value >= start && value < end)) return false;
    low += value < middle ? 1 : 0;
  }
  return low > 140 && low < 260;
}

enum class Ask { any, numbered, stepped };

// The first word that each of `count` work items draws.
template <class Pool>
Words first_words(const Pool& pool, int count, Ask ask, int step = 0) {
  using Space = typename Pool::execution_space;
  const Kokkos::View<std::uint64_t*, Space> words("words", count);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, count), KOKKOS_LAMBDA(int i) {
        auto generator = ask == Ask::any        ? pool.get_state()
                         : ask == Ask::numbered ? pool.get_state(i)
                                                : pool.get_state(i, step);
        words(i) = generator.urand64();
        pool.free_state(generator);
      });
  return support::values(words);
}

template <class Pool>
void check_family() {
  constexpr int count = 2000;
  const Pool pool(0, count);
  Words seen;
  for (int round = 0; round < 2; ++round) {
    for (const Ask ask : std::vector<Ask>{Ask::any, Ask::numbered, Ask::stepped}) {
      const Words words = first_words(pool, count, ask, round);
      double mean = 0;
      for (const std::uint64_t word : words) mean += static_cast<double>(word) * 0x1p-64 / count;
      CHECK(std::abs(mean - 0.5) < 0.04);
      seen.insert(seen.end(), words.begin(), words.end());
    }
  }
  CHECK(all_differ(seen));

  // A numbered state goes on where it stopped, and gives what the host computes.
  typename Pool::generator_type on_host(0, 7);
  CHECK(seen[count + 7] == on_host.urand64());
  CHECK(seen[4 * count + 7] == on_host.urand64());
  CHECK(first_words(pool, 8, Ask::stepped, 1)[7] == seen[5 * count + 7]);
  CHECK(first_words(Pool(0, 5, 3), 3, Ask::numbered)[2] == seen[count + 7]);
}

}  // namespace

// The vectors are from tests/kat_vectors of Random123, by D. E. Shaw Research:
// https://github.com/DEShawResearch/random123
TEST_ON_EACH_SPACE("Philox matches its published vectors") {
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int i, int& failed) {
    const auto zero = static_cast<std::uint32_t>(i);
    const std::uint32_t ones = ~zero;
    EXPECT(philox4x32({zero, 0, 0, 0}, {0, 0}) ==
           Block{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
    EXPECT(philox4x32({ones, ones, ones, ones}, {ones, ones}) ==
           Block{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd});
    EXPECT(philox4x32({0x243f6a88 + zero, 0x85a308d3, 0x13198a2e, 0x03707344},
                      {0xa4093822, 0x299f31d0}) ==
           Block{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1});

    Kokkos::Random_Philox4x32<TestType> generator(0x200000001U + zero, 0x400000003U);
    for (std::uint32_t position = 0; position < 2; ++position) {
      const Block block = philox4x32({position, 0, 3, 4}, {1, 2});
      EXPECT(generator.urand() == block[0]);
      EXPECT(generator.urand64() == (std::uint64_t{block[2]} << 32 | block[1]));
      EXPECT(generator.urand() == block[3]);
    }
  });
}

TEST_ON_EACH_SPACE("Draws cover their interval and stay in it, however wide or narrow") {
  using Generator = Kokkos::Random_XorShift64<TestType>;
  using Complex = Kokkos::complex<double>;
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    Generator g(zero);
    EXPECT(covers<int>(g, INT_MIN, INT_MAX, 0));
    EXPECT(covers<long long>(g, LLONG_MIN, LLONG_MAX, 0));
    EXPECT(covers<unsigned>(g, 0, 3U << 30, 3U << 29));
    EXPECT(covers<unsigned long>(g, 0, 3UL << 62, 3UL << 61));
    EXPECT(covers<signed char>(g, -128, 126, -1));
    EXPECT(covers<short>(g, -3, -1, -2));
    EXPECT(covers<float>(g, -FLT_MAX, FLT_MAX, 0));
    EXPECT(covers<double>(g, -DBL_MAX, DBL_MAX, 0));
    EXPECT(covers<half_t>(g, 1000, 1016, 1008));
    for (int i = 0; i < 100; ++i) {
      EXPECT(g.frand(1, 1 + FLT_EPSILON) == 1 && g.drand(-1 - DBL_EPSILON, -1) < -1);
      EXPECT(g.rand() >= 0 && g.rand64() >= 0 && g.rand(3) < 3 && g.frand() < 1);
      const Complex z = Kokkos::rand<Generator, Complex>::draw(g, {1, -4}, {2, -3});
      EXPECT(z.real() >= 1 && z.real() < 2 && z.imag() >= -4 && z.imag() < -3);
    }
    EXPECT(g.urand(0) == 0 && g.rand(5, 5) == 5 && g.rand64(5, 1) == 5 && g.drand(2, 2) == 2);

    constexpr int count = 20000;
    double sum = 0;
    double squares = 0;
    int within = 0;
    for (int i = 0; i < count; ++i) {
      const double x = (g.normal(3, 2) - 3) / 2;
      sum += x;
      squares += x * x;
      within += x * x < 1 ? 1 : 0;
    }
    EXPECT(Kokkos::abs(sum / count) < 0.03 && Kokkos::abs(squares / count - 1) < 0.04);
    EXPECT(Kokkos::abs(1.0 * within / count - 0.6827) < 0.015);
  });
  STATIC_REQUIRE(Kokkos::rand<Generator, std::int64_t>::max() == Generator::MAX_RAND64);
  STATIC_REQUIRE(Kokkos::rand<Generator, unsigned>::max() == Generator::MAX_URAND);
}

TEST_ON_EACH_SPACE("Every pool gives streams that differ, and repeats the numbered ones") {
  check_family<Kokkos::Random_XorShift64_Pool<TestType>>();
  check_family<Kokkos::Random_XorShift1024_Pool<TestType>>();
  check_family<Kokkos::Random_SFC64_Pool<TestType>>();
  check_family<Kokkos::Random_Philox4x32_Pool<TestType>>();
}

TEST_ON_EACH_SPACE("No two work items share a sequence, even with one state for all") {
  using Pool = Kokkos::Random_XorShift64_Pool<TestType>;
  const int count = support::is_gpu<TestType> ? 1 << 20 : 1 << 16;
  CHECK(all_differ(first_words(Pool(0), count, Ask::any)));
  CHECK(all_differ(first_words(Pool(TestType(), 0, 1), count, Ask::any)));
}

TEST_CASE("Host threads that launch at once on one pool share no sequence") {
  using Host = Kokkos::DefaultHostExecutionSpace;
  constexpr int count = 1 << 16;
  const Kokkos::Random_XorShift64_Pool<Host> pool(0);
  Words words(3 * std::size_t{count});
  const auto parts = Kokkos::Experimental::partition_space(Host(), 1, 1);
  const auto draw = [&](const Host& space, int first) {
    Kokkos::parallel_for(Kokkos::RangePolicy<Host>(space, first, first + count),
                         [&](int i) { words[i] = pool.get_state().urand64(); });
  };
  {
    const std::jthread second(draw, parts[0], count);
    const std::jthread third(draw, parts[1], 2 * count);
    draw(Host(), 0);
  }
  CHECK(all_differ(words));
}

TEST_ON_EACH_SPACE("fill_random depends on the seed and the call, and not on space or layout") {
  using Kokkos::ALL;
  using Pool = Kokkos::Random_Philox4x32_Pool<TestType>;
  using HostPool = Kokkos::Random_Philox4x32_Pool<Kokkos::Serial>;
  const Kokkos::View<double***, Kokkos::Serial> expected("expected", 37, 5, 11);
  Kokkos::fill_random(expected, HostPool(9), -1, 2.1);

  const Kokkos::View<double****, Kokkos::LayoutLeft, TestType> whole("whole", 2, 37, 5, 11);
  const Pool pool(9);
  Kokkos::fill_random(TestType(), Kokkos::subview(whole, 1, ALL, ALL, ALL), pool, -1, 2.1);
  CHECK(support::first_mismatch(whole, [&](std::int64_t at) {
          return at % 2 == 0 ? 0 : expected(at / 2 % 37, at / 74 % 5, at / 370);
        }) == -1);

  const Kokkos::View<double*, TestType> line("line", expected.size());
  Kokkos::fill_random(line, Pool(9), -1, 2.1);
  CHECK(support::values(line) == support::values(expected));
  Kokkos::fill_random(line, pool, -1, 2.1);
  CHECK(support::values(line) != support::values(expected));
}

TEST_ON_EACH_SPACE("fill_random is uniform, and takes any rank and an empty View") {
  const Kokkos::Random_XorShift1024_Pool<TestType> pool(0);
  const Kokkos::View<int* [3], TestType> dice("dice", 20000);
  Kokkos::fill_random(dice, pool, 6);
  const support::Ints rolls = support::values(dice);
  support::Ints pairs(36);
  for (std::size_t i = 0; i < rolls.size(); i += 2) ++pairs.at(rolls[i] * 6 + rolls[i + 1]);
  for (const int count : pairs) CHECK(std::abs(count - 833) < 130);

  // Two draws for each element: neither part may follow the other, or a neighbour's.
  const Kokkos::View<Kokkos::complex<double>*, TestType> points("points", 20000);
  Kokkos::fill_random(points, pool, {-1, -1}, {1, 1});
  const auto z = support::values(points);
  double own = 0;
  double next = 0;
  for (std::size_t i = 1; i < z.size(); ++i) {
    own += z[i].real() * z[i].imag();
    next += z[i].real() * z[i - 1].imag();
  }
  CHECK((std::abs(own) < 200 && std::abs(next) < 200));

  const Kokkos::View<int, TestType> one("one");
  Kokkos::fill_random(one, pool, 4, 5);
  Kokkos::fill_random(Kokkos::View<int**, TestType>("none", 4, 0), pool, 4, 5);
  CHECK(support::value_of(one) == 4);
}

TEST_CASE("A pool that is misused says so") {
  using Pool = Kokkos::Random_XorShift64_Pool<Kokkos::Serial>;
  STATIC_REQUIRE(std::is_same_v<decltype(Kokkos::Random_XorShift64_Pool(1)),
                                Kokkos::Random_XorShift64_Pool<>>);
  Pool pool;
  REQUIRE_ABORTS_WITH(pool.get_state(), "before it was given a seed");
  pool.init(1, 4);
  REQUIRE_ABORTS_WITH(pool.get_state(4), "more states than index");
  REQUIRE_ABORTS_WITH(pool.init(1, UINT64_MAX - 1), "cannot have -2 states");
}

template <class Pool>
Kokkos::Array<std::uint64_t, 3> first_draws(std::uint64_t seed_offset) {
  using Space = typename Pool::execution_space;
  const Pool pool(42, seed_offset, 1);
  const Kokkos::View<std::uint64_t[3], Space> draws("draws");
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 1), KOKKOS_LAMBDA(int) {
        draws(0) = pool.get_state().urand64();
        draws(1) = pool.get_state(0).urand64();
        draws(2) = pool.get_state(0, 0).urand64();
      });
  const auto host = Kokkos::create_mirror_view_and_copy(draws);
  return {host(0), host(1), host(2)};
}

TEST_ON_EACH_SPACE("Every bit of a seed offset changes the streams") {
  using Pool = Kokkos::Random_Philox4x32_Pool<TestType>;
  const auto plain = first_draws<Pool>(0);
  for (int bit = 0; bit < 64; ++bit) {
    const auto offset = first_draws<Pool>(std::uint64_t{1} << bit);
    CAPTURE(bit);
    CHECK((offset[0] != plain[0] && offset[1] != plain[1] && offset[2] != plain[2]));
  }
}

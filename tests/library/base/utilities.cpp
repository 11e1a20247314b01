// Array, pair, min and max, reduction identities, the detection idiom and Timer.
#include <chrono>
#include <memory>
#include <thread>

#include "support/in_kernel.hpp"

namespace {

template <class T>
using ValueType = typename T::value_type;

static_assert(Kokkos::is_detected_exact_v<int, ValueType, Kokkos::Array<int, 0>>);
static_assert(!Kokkos::is_detected_v<ValueType, int>);
static_assert(std::is_same_v<Kokkos::detected_or_t<char, ValueType, int>, char>);

static_assert(std::is_aggregate_v<Kokkos::Array<int, 3>> && sizeof(Kokkos::Array<int, 3>) == 12);
static_assert(std::is_trivially_copyable_v<Kokkos::pair<int, double>>);

static_assert(Kokkos::reduction_identity<double>::min() == Kokkos::infinity_v<double>);
static_assert(Kokkos::reduction_identity<float>::max() == -Kokkos::infinity_v<float>);
static_assert(Kokkos::reduction_identity<signed char>::max() == -128);
static_assert(Kokkos::reduction_identity<unsigned long>::band() == ~0UL);
static_assert(Kokkos::reduction_identity<bool>::min() && !Kokkos::reduction_identity<bool>::max());

struct CountsSwaps {
  int swaps = 0;
  KOKKOS_FUNCTION friend void kokkos_swap(CountsSwaps& a, CountsSwaps& /*b*/) noexcept {
    ++a.swaps;
  }
};

struct ByTens {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a / 10 < b / 10; }
};

}  // namespace

TEST_ON_EACH_SPACE("Array") {
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    Kokkos::Array a{zero, 1, 2};
    auto b = Kokkos::to_array({3, 4, 5});
    kokkos_swap(a, b);
    auto& [first, second, third] = a;
    first = second + third;
    EXPECT(a == Kokkos::Array{9, 4, 5} && b == Kokkos::Array{0, 1, 2} && a != b);

    int sum = 0;
    for (const int element : a) sum += element;
    for (const int element : Kokkos::Array<int, 0>{}) sum += element + 1;
    EXPECT(sum == 18);

    Kokkos::Array<CountsSwaps[2], 2> nested{};
    kokkos_swap(nested, nested);
    EXPECT(nested[1][1].swaps == 1);
  });
}

TEST_CASE("to_array moves from an array that is about to end") {
  CHECK(*Kokkos::to_array({std::make_unique<int>(7)})[0] == 7);
}

#ifdef KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
TEST_CASE("Array checks its bounds") {
  const Kokkos::Array<int, 3> a{};
  REQUIRE_ABORTS_WITH(static_cast<void>(a[a.size()]), "index 3 is outside [0, 3)");
}
#endif

TEST_ON_EACH_SPACE("pair") {
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    int a = zero;
    int b = zero;
    int c = zero;
    int d = zero;
    Kokkos::tie(a, b) = Kokkos::make_pair(1, 2L);
    Kokkos::tie(c, d) = Kokkos::tie(b, a);
    const Kokkos::pair<long, long> wide = Kokkos::pair(a, b);
    EXPECT(c == 2 && d == 1 && wide == Kokkos::pair(1L, 2L));
    EXPECT(wide < Kokkos::pair(1L, 3L) && wide > Kokkos::pair(0L, 9L) && wide <= wide);
  });
  const Kokkos::pair<long, double> converted = std::pair(1, 2.5F);
  CHECK(converted.to_std_pair() == std::pair(1L, 2.5));
}

TEST_ON_EACH_SPACE("min, max, minmax and clamp break ties as the standard does") {
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    const int same = zero;
    EXPECT(&Kokkos::min(zero, same) == &zero && &Kokkos::max(zero, same) == &zero);
    EXPECT(&Kokkos::minmax(zero, same).second == &same);
    EXPECT(Kokkos::min({3, zero, 2}) == 0 && Kokkos::max({zero, 3, 2}) == 3);
    EXPECT(Kokkos::min({25, 11, 12}, ByTens()) == 11 && Kokkos::max({5, 21, 22}, ByTens()) == 21);
    EXPECT(Kokkos::minmax({21, 11, 12, 22}, ByTens()) == Kokkos::pair(11, 22));
    EXPECT(Kokkos::clamp(zero, 1, 3) == 1 && Kokkos::clamp(9, zero, 3) == 3);
  });
}

TEST_CASE("Timer counts seconds since it was last reset") {
  const Kokkos::Timer whole;
  Kokkos::Timer part;
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
  CHECK(part.seconds() >= 0.005);
  part.reset();
  const double since_reset = part.seconds();
  CHECK(whole.seconds() - since_reset >= 0.005);
}

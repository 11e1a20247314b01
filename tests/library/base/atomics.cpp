// Atomic operations: their results, and that none is lost under contention, for each way they are
// done (one instruction, compare-and-swap, a lock).
#include <cstdint>
#include <cstring>

#include "support/in_kernel.hpp"

namespace {

// Has padding, no default constructor, its own copy constructor, and += but no +.
struct Tally {
  char tag = 't';
  double total;

  KOKKOS_FUNCTION Tally(double value) : total(value) {}
  // NOLINTNEXTLINE(modernize-use-equals-default): not being trivial is the point
  KOKKOS_FUNCTION Tally(const Tally& other) : tag(other.tag), total(other.total) {}
  Tally& operator=(const Tally&) = default;
  KOKKOS_FUNCTION Tally& operator+=(const Tally& other) { return *this = total + other.total; }
  KOKKOS_FUNCTION bool operator==(const Tally& other) const { return total == other.total; }
};

// Fits a word, but is aligned to half of one.
struct TwoInts {
  int a, b;

  KOKKOS_FUNCTION TwoInts(int value = 0) : a(value), b(-value) {}
  KOKKOS_FUNCTION TwoInts& operator+=(TwoInts other) { return *this = a + other.a; }
  KOKKOS_FUNCTION bool operator==(TwoInts other) const { return a == other.a && b == other.b; }
};

template <class Space, class T>
void check_each_operation() {
  const Kokkos::View<T, Space> cell("cell");
  check_in_kernel<Space>(KOKKOS_LAMBDA(int, int& failed) {
    T* const at = cell.data();
    Kokkos::atomic_store(at, 12);
    EXPECT(Kokkos::atomic_fetch_add(at, 8) == 12 && Kokkos::atomic_load(at) == 20);
    EXPECT(Kokkos::atomic_sub_fetch(at, 5) == 15);
    EXPECT(Kokkos::atomic_mul_fetch(at, 4) == 60);
    EXPECT(Kokkos::atomic_fetch_div(at, 3) == 60 && *at == 20);
    EXPECT(Kokkos::atomic_min_fetch(at, 30) == 20 && Kokkos::atomic_fetch_min(at, 9) == 20);
    EXPECT(Kokkos::atomic_max_fetch(at, 3) == 9 && Kokkos::atomic_fetch_max(at, 40) == 9);
    EXPECT(Kokkos::atomic_inc_fetch(at) == 41 && Kokkos::atomic_fetch_dec(at) == 41);
    EXPECT(Kokkos::atomic_compare_exchange(at, 1, 2) == 40 && *at == 40);
    EXPECT(Kokkos::atomic_compare_exchange_strong(at, 40, 2) && *at == 2);
    EXPECT(Kokkos::atomic_exchange(static_cast<volatile T*>(at), 27) == 2 && *at == 27);
    if constexpr (std::is_integral_v<T>) {
      EXPECT(Kokkos::atomic_mod_fetch(at, 14) == 0b1101);
      EXPECT(Kokkos::atomic_fetch_and(at, 0b0111) == 0b1101);
      EXPECT(Kokkos::atomic_fetch_or(at, 0b0011) == 0b0101);
      EXPECT(Kokkos::atomic_fetch_xor(at, 0b1001) == 0b0111);
      EXPECT(Kokkos::atomic_lshift_fetch(at, 2) == 0b111000);
      EXPECT(Kokkos::atomic_rshift_fetch(at, 3) == 0b111);
      Kokkos::atomic_nand(at, 0b101);
      EXPECT(*at == static_cast<T>(~0b101));
    }
    // All ones is the least of the two if signed, and the greatest if not.
    Kokkos::atomic_store(at, 1);
    Kokkos::atomic_min(at, static_cast<T>(-1));
    EXPECT(*at == static_cast<T>(std::is_signed_v<T> ? -1 : 1));
  });
}

// Neighbouring cells are updated at once, half the time by adding and half by compare-and-exchange.
template <class Space, class T>
void check_contention(int additions, int byte_offset = 0) {
  constexpr int cells = 5;
  const Kokkos::View<char*, Space> bytes("bytes", cells * sizeof(T) + byte_offset);
  T* const first = reinterpret_cast<T*>(bytes.data() + byte_offset);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, cells * additions), KOKKOS_LAMBDA(int i) {
        T* const at = first + i % cells;
        if (i % 2 == 0) return Kokkos::atomic_add(at, T(1));
        for (bool swapped = false; !swapped;) {
          const T seen = Kokkos::atomic_load(at);
          T next = seen;
          next += T(1);
          swapped = Kokkos::atomic_compare_exchange_strong(at, seen, next);
        }
      });
  check_in_kernel<Space>(KOKKOS_LAMBDA(int, int& failed) {
    for (int cell = 0; cell < cells; ++cell) EXPECT(first[cell] == T(additions));
  });
}

// Every pair of values, of either sign, against the same choice made plainly.
template <class Space, class T>
void check_extremes() {
  const Kokkos::View<T, Space> cell("cell");
  check_in_kernel<Space>(KOKKOS_LAMBDA(int, int& failed) {
    constexpr T huge = Kokkos::Experimental::infinity_v<T>;
    constexpr T tiny = Kokkos::Experimental::denorm_min_v<T>;
    const T values[] = {
        -huge, -3, -tiny, -T{0}, 0, tiny, 2, huge, Kokkos::Experimental::quiet_NaN_v<T>};
    const auto holds = [&](T value) {
      const T held = Kokkos::atomic_load(cell.data());
      return Kokkos::isnan(value)
                 ? Kokkos::isnan(held)
                 : held == value && Kokkos::signbit(held) == Kokkos::signbit(value);
    };
    for (const T first : values)
      for (const T second : values) {
        Kokkos::atomic_store(cell.data(), first);
        Kokkos::atomic_max(cell.data(), second);
        EXPECT(holds(second > first ? second : first));
        Kokkos::atomic_store(cell.data(), first);
        Kokkos::atomic_min(cell.data(), second);
        EXPECT(holds(second < first ? second : first));
      }
  });
}

// Each round starts afresh, from values that no cache of the round before may hide.
template <class Space, class T>
void check_contended_extremes() {
  const Kokkos::View<T[2], Space> span("span");
  for (const int top : {50'000, 7, -20'000}) {
    Kokkos::parallel_for(
        Kokkos::RangePolicy<Space>(0, 2), KOKKOS_LAMBDA(int i) { span(i) = i == 0 ? 1e9 : -1e9; });
    Kokkos::parallel_for(
        Kokkos::RangePolicy<Space>(0, 100'000), KOKKOS_LAMBDA(int i) {
          const auto value = static_cast<T>(top - i * 7 % 100'000);
          Kokkos::atomic_min(&span(0), value);
          Kokkos::atomic_max(&span(1), value);
        });
    CHECK(on_host(span)(0) == static_cast<T>(top - 99'999));
    CHECK(on_host(span)(1) == static_cast<T>(top));
  }
}

}  // namespace

TEST_ON_EACH_SPACE("each atomic operation stores and returns the right value") {
  check_each_operation<TestType, std::int8_t>();
  check_each_operation<TestType, int>();
  check_each_operation<TestType, unsigned long>();
  check_each_operation<TestType, double>();
}

TEST_ON_EACH_SPACE("no atomic update is lost") {
  check_contention<TestType, std::uint8_t>(2000);
  check_contention<TestType, Kokkos::Experimental::half_t>(2000);
  check_contention<TestType, float>(2000);
  check_contention<TestType, TwoInts>(2000);
  check_contention<TestType, TwoInts>(200, alignof(TwoInts));
  check_contention<TestType, Kokkos::complex<double>>(200);
  check_contention<TestType, Tally>(200);
}

TEST_ON_EACH_SPACE("atomic_min and atomic_max order reals of either sign, and pass over NaN") {
  check_extremes<TestType, float>();
  check_extremes<TestType, double>();
  check_contended_extremes<TestType, float>();
  check_contended_extremes<TestType, double>();
}

TEST_ON_EACH_SPACE("atomic_exchange hands each value on exactly once") {
  constexpr int count = 10000;
  using Wide = Kokkos::Array<int, 3>;
  const Kokkos::View<Wide, TestType> cell("cell");
  long handed_on = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<TestType>(1, count + 1),
      KOKKOS_LAMBDA(int i, long& sum) {
        const Wide old = Kokkos::atomic_exchange(cell.data(), Wide{i, i, i});
        if (old[0] == old[1] && old[1] == old[2]) sum += old[0];
      },
      handed_on);
  CHECK(handed_on + on_host(cell)()[0] == 1L * count * (count + 1) / 2);
}

TEST_CASE("compare-and-exchange ignores the padding of a long double") {
  long double cell;
  long double expected;
  std::memset(&cell, 0xff, sizeof cell);
  std::memset(&expected, 0, sizeof expected);
  cell = expected = 3;
  CHECK(Kokkos::atomic_compare_exchange_strong(&cell, expected, 4));
  CHECK(cell == 4);
}

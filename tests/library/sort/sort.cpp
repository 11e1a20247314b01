// sort, sort_by_key, BinSort and the nested sorts, against the standard library.
#include <Kokkos_Sort.hpp>

#include "support/values.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <random>
#include <string>
#include <vector>

namespace {

using Kokkos::ALL;
using Kokkos::Experimental::sort_by_key;
using support::Ints;
using support::values;

// Either side of where the method or the number of workers changes.
const std::vector<int> sizes{0, 1, 2, 13, 64, 65, 2100, 30011};

template <class T>
std::vector<T> random_values(int count, std::int64_t low, std::int64_t high, T unit = 1) {
  std::mt19937_64 engine(count);
  std::uniform_int_distribution<std::int64_t> draw(low, high);
  std::vector<T> result(count);
  for (T& value : result) value = static_cast<T>(static_cast<T>(draw(engine)) * unit);
  return result;
}

Ints numbers(std::size_t count) {
  Ints result(count);
  std::iota(result.begin(), result.end(), 0);
  return result;
}

template <class Space, class T>
Kokkos::View<T*, Space> view_of(const std::vector<T>& given) {
  const Kokkos::View<T*, Space> view("given", given.size());
  support::set_values(view, given);
  return view;
}

// The positions of the keys after a stable sort.
template <class T, class Comparator = std::less<>>
Ints stable_order(const std::vector<T>& keys, Comparator comparator = {}) {
  Ints order = numbers(keys.size());
  std::sort(order.begin(), order.end(), [&](int a, int b) {
    return a < b ? !comparator(keys[b], keys[a]) : comparator(keys[a], keys[b]);
  });
  return order;
}

template <class T>
std::vector<T> permuted(const std::vector<T>& given, const Ints& order) {
  std::vector<T> result;
  result.reserve(order.size());
  for (const int from : order) result.push_back(given[from]);
  return result;
}

template <class T>
std::vector<T> sorted(std::vector<T> given) {
  std::sort(given.begin(), given.end());
  return given;
}

template <class Space, class T>
void check_sort(std::int64_t low, std::int64_t high) {
  for (const int size : sizes) {
    const std::vector<T> given = random_values<T>(size, low, high);
    const auto keys = view_of<Space>(given);
    Kokkos::sort(keys);
    CHECK(values(keys) == sorted(given));
  }
}

template <class Space, class T, class... Comparator>
void check_sort_by_key(const std::vector<T>& given, const Comparator&... comparator) {
  const auto keys = view_of<Space>(given);
  const auto origins = view_of<Space>(numbers(given.size()));
  sort_by_key(Space(), keys, origins, comparator...);
  const Ints order = stable_order(given, comparator...);
  CHECK(values(origins) == order);
  CHECK(values(keys) == permuted(given, order));
}

struct TensDescending {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a / 10 > b / 10; }
};

using Couple = Kokkos::pair<int, int>;

// For 2, NaN, -inf, -NaN, -1, inf, over and over.
std::vector<float> with_nans(int count) {
  constexpr float inf = std::numeric_limits<float>::infinity();
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const std::vector<float> six{2, nan, -inf, -nan, -1, inf};
  std::vector<float> result(count);
  for (int i = 0; i < count; ++i) result[i] = six[i % 6];
  return result;
}

bool nans_at_the_ends(const std::vector<float>& keys) {
  const auto sixth = static_cast<std::ptrdiff_t>(keys.size() / 6);
  const auto begin = keys.begin() + sixth;
  const auto end = keys.end() - sixth;
  return std::all_of(keys.begin(), begin, [](float x) { return x != x && std::signbit(x); }) &&
         std::all_of(end, keys.end(), [](float x) { return x != x && !std::signbit(x); }) &&
         std::is_sorted(begin, end);
}

template <class Sorter>
Ints order_of(const Sorter& sorter) {
  const auto order = values(sorter.get_permute_vector());
  return {order.begin(), order.end()};
}

}  // namespace

TEST_ON_EACH_SPACE("sort orders arithmetic keys") {
  check_sort<TestType, signed char>(-128, 127);
  check_sort<TestType, std::uint16_t>(0, 65535);
  check_sort<TestType, int>(INT32_MIN, INT32_MAX);
  check_sort<TestType, int>(0, 200);
  check_sort<TestType, int>(7, 7);
  check_sort<TestType, std::int64_t>(INT64_MIN, INT64_MAX);
  check_sort<TestType, float>(-1000000, 1000000);
}

TEST_ON_EACH_SPACE("sort_by_key is stable, with and without a comparator") {
  for (const int size : sizes) {
    check_sort_by_key<TestType>(random_values<double>(size, -500, 500, 0.37));
    check_sort_by_key<TestType>(random_values<int>(size, 0, 5000), TensDescending());
  }
  check_sort_by_key<TestType>(std::vector<double>{0.0, -0.0, 1, 0.0, -1, -0.0});
}

TEST_ON_EACH_SPACE("Keys and values need not be numbers") {
  const std::vector<double> given = random_values<double>(5000, -50, 50);
  std::vector<Couple> couples;
  for (const int i : numbers(given.size())) couples.emplace_back(static_cast<int>(given[i]), i);
  const std::vector<Couple> expected = permuted(couples, stable_order(given));

  const auto items = view_of<TestType>(couples);
  Kokkos::sort(TestType(), items);
  CHECK((values(items) == expected));

  support::set_values(items, couples);
  sort_by_key(TestType(), view_of<TestType>(given), items);
  CHECK((values(items) == expected));
}

TEST_CASE("The host sorts keys that own memory, and survives a faulty comparator") {
  using Space = Kokkos::DefaultHostExecutionSpace;
  std::vector<std::string> words;
  for (const int i : random_values<int>(4000, 0, 999))
    words.push_back(std::to_string(i) + " is too long for the string itself to hold");
  const std::vector<std::string> expected = sorted(words);
  Kokkos::sort(Kokkos::View<std::string*, Space>(words.data(), words.size()));
  CHECK(words == expected);

  const auto keys = view_of<Space>(numbers(9000));
  Kokkos::sort(keys, [](int a, int b) { return (a ^ b) % 3 == 0; });
  CHECK(sorted(values(keys)) == numbers(9000));
}

TEST_ON_EACH_SPACE("A NaN goes to the end that its sign says") {
  for (const int count : Ints{6, 30000}) {
    const auto keys = view_of<TestType>(with_nans(count));
    Kokkos::sort(keys);
    CHECK(nans_at_the_ends(values(keys)));
  }
}

#ifndef KOKKOSCTL_GPU  // a GPU compiler objects to long double
TEST_CASE("A NaN among long doubles leaves the numbers sorted") {
  constexpr long double nan = std::numeric_limits<long double>::quiet_NaN();
  long double keys[] = {3, nan, 1, -nan, 2, 0};
  Kokkos::sort(Kokkos::View<long double*, Kokkos::HostSpace>(keys, 6));
  CHECK((std::isnan(keys[0]) && std::isnan(keys[5])));
  CHECK((keys[1] == 0 && keys[2] == 1 && keys[3] == 2 && keys[4] == 3));
}
#endif

TEST_ON_EACH_SPACE("A strided View or a range is sorted, and nothing else changes") {
  const Kokkos::View<int* [3], Kokkos::LayoutRight, TestType> table("table", 4);
  support::set_values(table, {3, 0, 9, 1, 1, 8, 4, 2, 7, 2, 3, 6});
  sort_by_key(TestType(), Kokkos::subview(table, ALL, 0), Kokkos::subview(table, ALL, 1));
  CHECK(values(table) == Ints{1, 1, 9, 2, 3, 8, 3, 0, 7, 4, 2, 6});
  Kokkos::sort(Kokkos::subview(table, ALL, 2), 1, 4);
  CHECK(values(table) == Ints{1, 1, 9, 2, 3, 6, 3, 0, 7, 4, 2, 8});
  Kokkos::sort(TestType(), support::flat(table), 2, 5);
  CHECK(values(table) == Ints{1, 1, 2, 3, 9, 6, 3, 0, 7, 4, 2, 8});
}

TEST_ON_EACH_SPACE("BinSort groups keys by bin, and permutes rows") {
  using Keys = Kokkos::View<float*, TestType>;
  using Op = Kokkos::BinOp1D<Keys>;
  const std::vector<float> given = random_values<float>(20000, -40, 840, 0.125);
  const auto bin = [](float key) { return std::clamp(static_cast<int>(key / 4), 0, 25); };
  const Keys keys = view_of<TestType>(given);

  Kokkos::BinSort<Keys, Op> by_bin(keys, Op(25, 0, 100));
  by_bin.create_permute_vector();
  CHECK(order_of(by_bin) == stable_order(given, [&](float a, float b) { return bin(a) < bin(b); }));
  Ints counts(26);
  for (const float key : given) ++counts[bin(key)];
  CHECK(values(by_bin.get_bin_count()) == counts);
  CHECK(static_cast<int>(values(by_bin.get_bin_offsets())[2]) == counts[0] + counts[1]);

  Kokkos::BinSort<Keys, Op> fully(TestType(), keys, Op(5000, 0, 100), true);
  fully.create_permute_vector(TestType());
  fully.sort(TestType(), keys);
  CHECK(order_of(fully) == stable_order(given));
  CHECK(values(keys) == sorted(given));

  const Keys few = view_of<TestType>(std::vector<float>{9, std::nanf(""), 2, 1});
  Kokkos::BinSort<Keys, Op> part(few, 1, 4, Op(3, 0, 3));
  part.create_permute_vector();
  CHECK(order_of(part) == Ints{3, 2, 1});
  const Kokkos::View<int* [2][2], Kokkos::LayoutRight, TestType> rows("rows", 4);
  support::set_values(rows, numbers(16));
  part.sort(rows);
  CHECK(values(rows) == Ints{0, 1, 2, 3, 12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7});
  part.sort(rows, 0, 3);
  CHECK(values(rows) == Ints{8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7});

  Kokkos::BinSort<Keys, Op> none(Keys("none", 0), Op(2, 0, 1));
  none.create_permute_vector();
  none.sort(keys);
  CHECK(values(none.get_bin_count()) == Ints{0, 0, 0});
}

TEST_ON_EACH_SPACE("BinOp3D numbers a grid with the last coordinate fastest") {
  using Keys = Kokkos::View<int* [3], Kokkos::LayoutRight, TestType>;
  const Keys points("points", 5);
  support::set_values(points, {8, 8, 8, 5, 0, 0, 0, 0, 5, 0, 5, 0, 1, 0, 5});
  const int bins[] = {2, 2, 2};
  const int min[] = {0, 0, 0};
  const int max[] = {8, 8, 8};
  Kokkos::BinSort<Keys, Kokkos::BinOp3D<Keys>> sorter(points, {bins, min, max}, true);
  sorter.create_permute_vector();
  CHECK(values(sorter.get_bin_count()) == Ints{0, 2, 1, 0, 1, 0, 0, 1});
  CHECK(order_of(sorter) == Ints{4, 2, 3, 1, 0});
}

TEST_ON_EACH_SPACE("Teams and threads sort rows of every length") {
  using Policy = Kokkos::TeamPolicy<TestType>;
  using Table = Kokkos::View<int**, Kokkos::LayoutRight, TestType>;
  constexpr int rows = 70;
  constexpr int cells = rows * rows;
  const Ints given = random_values<int>(cells, 0, 300);
  const Table keys("keys", rows, rows);
  const Table origins("origins", rows, rows);
  const auto floats = view_of<TestType>(with_nans(60));
  const int threads = std::min(TestType().concurrency(), 3);

  for (const int by_team : Ints{0, 1}) {
    support::set_values(keys, given);
    support::set_values(origins, numbers(cells));
    Kokkos::parallel_for(
        Policy(1, threads, 4), KOKKOS_LAMBDA(const typename Policy::member_type& team) {
          Kokkos::Experimental::sort_team(team, floats);
          for (int r = 0; r < rows; ++r) {
            const auto row = Kokkos::subview(keys, r, Couple(0, r));
            const auto moved = Kokkos::subview(origins, r, Couple(0, r));
            if (by_team != 0)
              Kokkos::Experimental::sort_by_key_team(team, row, moved, TensDescending());
            else if (r % team.team_size() == team.team_rank())
              Kokkos::Experimental::sort_by_key_thread(team, row, moved, TensDescending());
          }
        });
    const Ints result = values(keys);
    CHECK(result == permuted(given, values(origins)));
    CHECK(sorted(values(origins)) == numbers(cells));
    for (std::ptrdiff_t r = 0; r < rows; ++r) {
      const auto row = result.begin() + r * rows;
      CHECK(std::is_sorted(row, row + r, TensDescending()));
      CHECK(std::equal(row + r, row + rows, given.begin() + r * rows + r));
    }
  }
  CHECK(nans_at_the_ends(values(floats)));
}

TEST_CASE("A sort that is misused says so") {
  using Keys = Kokkos::View<int*, Kokkos::Serial>;
  using Sorter = Kokkos::BinSort<Keys, Kokkos::BinOp1D<Keys>>;
  const Keys keys("keys", 3);
  REQUIRE_ABORTS_WITH(Kokkos::sort(keys, 1, 4), "[1, 4) is not a range within a View of extent 3");
  REQUIRE_ABORTS_WITH(sort_by_key(Kokkos::Serial(), keys, Keys("values", 1)),
                      "3 keys but 1 values");
  REQUIRE_ABORTS_WITH(Sorter(keys, {-1, 0, 1}), "at least one bin");
  REQUIRE_ABORTS_WITH(Sorter(keys, {2, 0, 1}).sort(keys), "create_permute_vector() first");
  REQUIRE_ABORTS_WITH(Sorter(keys, {2, 0, 1}).sort(keys, 0, 2), "3 keys but a range of 2");
}

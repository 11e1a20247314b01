// The shuffled order of Checked, and the reductions and scans that must not show it.
#include <algorithm>
#include <numeric>
#include <vector>

#include "support/kokkos.hpp"

namespace {

using Order = std::vector<int>;

// `launch(visit)` runs a kernel that calls `visit` with the numbers [0, count).
template <class Launch>
void check_shuffled(int count, const Launch& launch) {
  const auto record = [&] {
    Order order;
    launch([&order](int number) { order.push_back(number); });
    return order;
  };
  Order order = record();
  CHECK(order == record());
  if (count > 1) CHECK_FALSE(std::is_sorted(order.begin(), order.end()));
  if (count > 20) CHECK_FALSE(std::is_sorted(order.rbegin(), order.rend()));

  Order all(count);
  std::iota(all.begin(), all.end(), 0);
  std::sort(order.begin(), order.end());
  CHECK(order == all);
}

// Its join does not commute: the value is the latest multiple of 7 so far.
struct LatestMark {
  using value_type = int;
  static void init(int& value) { value = -1; }
  static void join(int& into, const int& from) { into = from < 0 ? into : from; }
  void operator()(int i, int& value, bool final) const {
    if (i % 7 == 0) value = i;
    if (final) marks(i) = value;
  }
  Kokkos::View<int*, Kokkos::SharedSpace> marks;
};

struct Histogram {
  using value_type = int[];
  void operator()(int i, int* bins) const { ++bins[i % value_count]; }
  int value_count;
};

}  // namespace

TEST_CASE("Checked does each piece of work once, in a shuffled order that repeats") {
  const int n = GENERATE(0, 1, 2, 3, 33, 1024, 1025, 5000);
  CAPTURE(n);
  check_shuffled(n, [n](auto visit) {
    Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::IndexType<int>>(-5, n - 5),
                         [=](int i) { visit(i + 5); });
  });
  check_shuffled(6 * n, [n](auto visit) {
    Kokkos::parallel_for(Kokkos::MDRangePolicy<Kokkos::Rank<3>>({1, 0, 0}, {3, n, 3}, {2, 2, 2}),
                         [=](int i, int j, int k) { visit(i - 1 + 2 * (j + n * k)); });
  });
  check_shuffled(n, [n](auto visit) {
    Kokkos::parallel_for(Kokkos::TeamPolicy<>(n, 1),
                         [=](const auto& team) { visit(team.league_rank()); });
  });
  check_shuffled(n, [n](auto visit) {
    Kokkos::parallel_scan(n, [=](int i, int&, bool final) {
      if (final) visit(i);
    });
  });
}

TEST_CASE("a scan on Checked is in order all the same") {
  const int n = GENERATE(0, 1, 2, 1024, 1025, 5000);
  const Kokkos::View<int*, Kokkos::SharedSpace> values("values", n);
  Kokkos::deep_copy(values, 2);
  const auto in_place = [=](int i, int& sum, bool final) {
    const int value = values(i);
    if (final) values(i) = sum;
    sum += value;
  };
  int total = -1;
  Kokkos::parallel_scan(n, in_place, total);
  CHECK(total == 2 * n);
  int wrong = 0;
  for (int i = 0; i < n; ++i) wrong += values(i) != 2 * i;

  Kokkos::parallel_scan(n, LatestMark{values});
  Kokkos::fence();
  for (int i = 0; i < n; ++i) wrong += values(i) != i / 7 * 7;
  CHECK(wrong == 0);
}

TEST_CASE("a reduction on Checked repeats, and gives what a GPU would") {
  const auto sum = [](int n, auto term) {
    float total = 0;
    Kokkos::parallel_reduce(n, [=](int i, float& part) { part += term(i); }, total);
    return total;
  };
  const auto harmonic = [](int i) { return 1 / static_cast<float>(i + 1); };
  CHECK(sum(5000, harmonic) == sum(5000, harmonic));
  // One running float would lose every 1 that came after the large term.
  CHECK(sum(1 << 14, [](int i) { return i == (1 << 14) - 1 ? 1 << 24 : 1; }) >
        (1 << 24) + (1 << 13));

  using MaxLoc = Kokkos::MaxLoc<int, int>;
  MaxLoc::value_type best;
  const auto all_equal = [](int i, MaxLoc::value_type& so_far) {
    if (so_far.val < 5) so_far = {5, i};
  };
  Kokkos::parallel_reduce(2000, all_equal, MaxLoc(best));
  CHECK(best.loc == 0);

  for (const int bins : {3, 1000}) {
    Order counts(bins);
    Kokkos::parallel_reduce(3000, Histogram{bins}, counts.data());
    CHECK(counts == Order(bins, 3000 / bins));
  }
}

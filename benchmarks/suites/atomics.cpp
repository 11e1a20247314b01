// The atomics suite: updates of many places, of a few and of one, in an order with no pattern, and
// insertions into a hash map.
#include <Kokkos_Core.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_UnorderedMap.hpp>

#include <cstdint>

#include "harness/arrays.hpp"
#include "harness/sizing.hpp"
#include "plain/plain.hpp"
#include "suites/shuffle.hpp"
#include "suites/suites.hpp"

namespace bench {
namespace {

// A contended update takes as long as streaming several cache lines.
constexpr std::uint64_t array_bytes_per_update = 64;
constexpr int histogram_bins = 500;

struct BinOf {
  Shuffle shuffle;
  int bins;

  PLAIN_FUNCTION int operator()(int i) const { return shuffle(i) % bins; }
};

// How many of the numbers in [0, n) leave each remainder.
struct CountOf {
  int n;
  int bins;

  PLAIN_FUNCTION int operator()(int bin) const { return (n - bin + bins - 1) / bins; }
};

// The largest of them.
struct LargestOf {
  CountOf count;

  PLAIN_FUNCTION int operator()(int bin) const { return bin + (count(bin) - 1) * count.bins; }
};

// Lacks its variants. The bytes are those of the array that says where each update goes.
template <class T, class Formula>
Case update_case(const char* name, int n, const Vector<T>& targets, Formula expected) {
  return {.name = name,
          .precision = precision_name<T>(),
          .extents = {n},
          .bytes = sizeof(int) * n,
          .variants = {},
          .check = check_array(targets, expected),
          .reset = [=] { fill(targets, Constant<0>{}); }};
}

template <class T>
Case add(const char* name, const Vector<int>& places, const Vector<T>& counts) {
  const int n = places.extent_int(0);
  const auto body = KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&counts(places(i)), T{1}); };
  Case work = update_case(name, n, counts, CountOf{n, counts.extent_int(0)});
  work.variants = {variant("kokkos", [=] { Kokkos::parallel_for(name, n, body); }),
                   {"plain", plain::count_kernels(n, places.data(), counts.data())}};
  return work;
}

Vector<int> places_among(int n, int bins) {
  return array_of<int>("places", n, BinOf{Shuffle(n), bins});
}

// Four updates for each place, as in the assembly of a mesh's nodes.
Case spread(int n) {
  return add("spread", places_among(n, n / 4), allocate<Vector<double>>("counts", n / 4));
}

template <class T>
Case histogram(int n) {
  const auto places = places_among(n, histogram_bins);
  const auto counts = allocate<Vector<T>>("counts", histogram_bins);
  auto scatter = Kokkos::Experimental::create_scatter_view(counts);
  const auto body = KOKKOS_LAMBDA(int i) {
    auto access = scatter.access();
    access(places(i)) += T{1};
  };
  const auto with_scatter_view = [=, target = counts]() mutable {
    scatter.reset_except(target);
    Kokkos::parallel_for("histogram", n, body);
    Kokkos::Experimental::contribute(target, scatter);
  };
  Case work = add("histogram", places, counts);
  work.variants.insert(work.variants.begin() + 1, variant("scatter-view", with_scatter_view));
  return work;
}

template <int Bins>
Case maximum(const char* name, int n) {
  const auto values = array_of<int>("values", n, Shuffle(n));
  const auto largest = allocate<Vector<double>>("largest", Bins);
  const auto body = KOKKOS_LAMBDA(int i) {
    const int value = values(i);
    Kokkos::atomic_max(&largest(value % Bins), static_cast<double>(value));
  };
  Case work = update_case(name, n, largest, LargestOf{{n, Bins}});
  work.variants = {variant("kokkos", [=] { Kokkos::parallel_for(name, n, body); })};
  return work;
}

// Every iteration claims a slot from one counter, as in appending to a list.
Case counter(int n) {
  const auto next = allocate<Vector<int>>("next", 1);
  const auto claimed = allocate<Vector<int>>("claimed", n);
  const auto body = KOKKOS_LAMBDA(int /*i*/) {
    claimed(Kokkos::atomic_fetch_add(&next(0), 1)) = 1;
  };
  Case work = update_case("counter", n, next, CountOf{n, 1});
  work.check = check_both(work.check, check_array(claimed, Constant<1>{}));
  work.variants = {variant("kokkos", [=] { Kokkos::parallel_for("counter", n, body); })};
  return work;
}

// Distinct keys, into a map that ends half full.
Case map_insert(int n) {
  const auto keys = array_of<int>("keys", n, Shuffle(n));
  Kokkos::UnorderedMap<int, int> map(2 * n);
  const auto insert = KOKKOS_LAMBDA(int i) { map.insert(keys(i), i); };
  const auto look_up = KOKKOS_LAMBDA(int i, int& right) {
    const auto place = map.find(keys(i));
    if (map.valid_at(place) && map.value_at(place) == i) ++right;
  };
  const auto holds_all = [=] {
    int right = 0;
    Kokkos::parallel_reduce("look up", n, look_up, right);
    return right == n;
  };
  const auto clear = [=]() mutable { map.clear(); };
  return {.name = "map-insert",
          .precision = precision_name<int>(),
          .extents = {n},
          .bytes = sizeof(int) * n,
          .variants = {variant("kokkos", [=] { Kokkos::parallel_for("map-insert", n, insert); })},
          .check = {.poison = clear, .passes = holds_all},
          .reset = clear};
}

void for_each_case(std::uint64_t array_bytes, const CaseVisitor& visit) {
  static_assert(least_array_bytes / array_bytes_per_update >= histogram_bins, "no bin is empty");
  const int n = static_cast<int>(array_bytes / array_bytes_per_update);
  visit(spread(n));
  visit(histogram<std::int32_t>(n));
  visit(histogram<double>(n));
  visit(maximum<histogram_bins>("max", n));
  visit(maximum<1>("max-of-all", n));
  visit(counter(n));
  visit(map_insert(n));
}

}  // namespace

Suite atomics() {
  return {.name = "atomics", .arrays = 1, .results = 12, .for_each_case = for_each_case};
}

}  // namespace bench

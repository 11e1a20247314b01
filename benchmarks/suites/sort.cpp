// The sort suite: keys alone, keys with values, and keys under a comparator.
#include <Kokkos_Core.hpp>
#include <Kokkos_Sort.hpp>

#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>

#include "harness/arrays.hpp"
#include "plain/plain.hpp"
#include "suites/shuffle.hpp"
#include "suites/suites.hpp"

namespace bench {
namespace {

// A sort passes over its keys many times, so it gets fewer of them than a stream.
constexpr std::uint64_t array_bytes_per_key = 64;

// The key of each rank. Keys differ, and spread evenly over 32 bits. Doubles are those numbers
// centred on zero and divided by a power of two, so they have both signs and a fraction.
template <class T>
struct KeyOfRank {
  int n;

  PLAIN_FUNCTION T operator()(int rank) const {
    const std::uint32_t gap = 0xffffffffU / n;
    const std::uint32_t key = gap * rank + (0x9e3779b1U * rank >> 4) % gap;
    if constexpr (std::is_floating_point_v<T>) {
      return (key - 0x1p31) * 0x1p-12;
    } else {
      return key;
    }
  }
};

template <class Formula>
struct Shuffled {
  Formula formula;
  Shuffle shuffle;

  PLAIN_FUNCTION auto operator()(int i) const { return formula(shuffle(i)); }
};

template <class Formula>
struct Reversed {
  Formula formula;
  int n;

  PLAIN_FUNCTION auto operator()(int i) const { return formula(n - 1 - i); }
};

// Returns what puts `view` back to a shuffle of the formula's values.
template <class T, class Formula>
std::function<void()> reshuffler(const Vector<T>& view, Formula formula) {
  const int n = view.extent_int(0);
  const auto unsorted = array_of<T>("unsorted", n, Shuffled<Formula>{formula, Shuffle(n)});
  return [=] { plain::copy(view.data(), unsorted.data(), n); };
}

template <class T>
Case sort_case(const char* name, const Vector<T>& keys, std::function<void()> library) {
  const int n = keys.extent_int(0);
  return {.name = name,
          .precision = precision_name<T>(),
          .extents = {n},
          .bytes = 2 * sizeof(T) * n,
          .variants = {variant("kokkos", std::move(library))},
          .check = check_array(keys, KeyOfRank<T>{n}),
          .reset = reshuffler(keys, KeyOfRank<T>{n})};
}

template <class T>
Case keys_alone(int n) {
  const auto keys = allocate<Vector<T>>("keys", n);
  return sort_case("keys", keys, [=] { Kokkos::sort(keys); });
}

Case keys_with_values(int n) {
  const auto keys = allocate<Vector<std::uint32_t>>("keys", n);
  const auto values = allocate<Vector<int>>("values", n);
  Case work = sort_case("by-key", keys, [=] {
    Kokkos::Experimental::sort_by_key(Kokkos::DefaultExecutionSpace(), keys, values);
  });
  work.bytes += 2 * sizeof(int) * n;
  work.check = check_both(work.check, check_array(values, Noise{}));
  work.reset = [reset_keys = work.reset, reset_values = reshuffler(values, Noise{})] {
    reset_keys();
    reset_values();
  };
  return work;
}

struct Descending {
  KOKKOS_FUNCTION bool operator()(double a, double b) const { return a > b; }
};

Case with_comparator(int n) {
  const auto keys = allocate<Vector<double>>("keys", n);
  Case work = sort_case("comparator", keys, [=] { Kokkos::sort(keys, Descending{}); });
  work.check = check_array(keys, Reversed<KeyOfRank<double>>{{n}, n});
  return work;
}

void for_each_case(std::uint64_t array_bytes, const CaseVisitor& visit) {
  const int n = static_cast<int>(array_bytes / array_bytes_per_key);
  visit(keys_alone<std::uint32_t>(n));
  visit(keys_alone<double>(n));
  visit(keys_with_values(n));
  visit(with_comparator(n));
}

}  // namespace

Suite sort() { return {.name = "sort", .arrays = 1, .results = 4, .for_each_case = for_each_case}; }

}  // namespace bench

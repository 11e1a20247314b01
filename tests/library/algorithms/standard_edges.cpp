// The iterators, and the standard algorithms on long ranges, unusual elements and bad input.
#include <Kokkos_StdAlgorithms.hpp>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <limits>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "support/light.hpp"
#include "support/values.hpp"

namespace KE = Kokkos::Experimental;

namespace edges {

using Host = Kokkos::DefaultHostExecutionSpace;

// Too large for a GPU's tile, so that in-place selection goes through a buffer there too.
struct Wide {
  KOKKOS_FUNCTION Wide(int value = 0) : key(value), negated(-value) {}
  KOKKOS_FUNCTION explicit operator int() const { return static_cast<int>(key); }
  KOKKOS_FUNCTION bool operator==(const Wide& other) const {
    return key == other.key && negated == other.negated;
  }
  std::int64_t key, negated;
};

struct Below {
  template <class T>
  KOKKOS_FUNCTION bool operator()(const T& x) const {
    return static_cast<int>(x) < bound;
  }
  int bound;
};

// Dropping few elements makes each tile write over what its neighbour reads.
template <class T, class Space>
void check_long_selections(int n) {
  std::mt19937 random(7);
  std::vector<T> given(n);
  for (T& value : given) value = static_cast<T>(static_cast<int>(random() % 100));
  const Kokkos::View<T*, Space> view("view", n);
  const Kokkos::View<T*, Space> out("out", n);
  const auto begins_with = [](const auto& result, const auto& end, std::vector<T> all,
                              auto standard) {
    all.erase(standard(all.begin(), all.end()), all.end());
    std::vector<T> found = support::values(result);
    found.resize(end - KE::begin(result));
    return found == all;
  };
  for (const int bound : support::Ints{0, 1, 50, 100}) {
    CAPTURE(sizeof(T), bound);
    const auto removal = [&](auto first, auto last) {
      return std::remove_if(first, last, Below{bound});
    };
    support::set_values(view, given);
    REQUIRE(begins_with(out, KE::remove_copy_if(Space(), view, out, Below{bound}), given, removal));
    REQUIRE(begins_with(view, KE::remove_if(Space(), view, Below{bound}), given, removal));
  }
  support::set_values(view, given);
  REQUIRE(begins_with(view, KE::unique(Space(), view), given,
                      [](auto first, auto last) { return std::unique(first, last); }));
}

// Each team sums and packs a row in its scratch memory.
template <class Space>
struct RowInScratch {
  using Row = Kokkos::View<int*, typename Space::scratch_memory_space, Kokkos::MemoryUnmanaged>;

  KOKKOS_FUNCTION void operator()(
      const typename Kokkos::TeamPolicy<Space>::member_type& team) const {
    const Row row(team.team_scratch(0), 100);
    KE::fill(team, row, team.league_rank() + 1);
    KE::inclusive_scan(team, KE::cbegin(row), KE::cend(row), KE::begin(row));
    const int sum = KE::reduce(team, KE::begin(row), KE::remove_if(team, row, Below{99}));
    Kokkos::single(Kokkos::PerTeam(team), [&] { sums(team.league_rank()) = sum; });
  }

  Kokkos::View<int*, Space> sums;
};

}  // namespace edges

using edges::Below;
using edges::Host;

TEST_CASE("View iterators are random-access iterators") {
  const Kokkos::View<int[4][3], Kokkos::LayoutRight, Host> matrix("matrix");
  support::set_values(matrix, {0, 40, 0, 0, 10, 0, 0, 30, 0, 0, 20, 0});
  const auto column = Kokkos::subview(matrix, Kokkos::ALL, 1);
  using Iterator = decltype(KE::begin(column));
  using Constant = decltype(KE::cbegin(column));
  STATIC_REQUIRE(std::random_access_iterator<Iterator> && std::random_access_iterator<Constant>);
  STATIC_REQUIRE(std::is_convertible_v<Iterator, Constant>);
  STATIC_REQUIRE(!std::is_constructible_v<Iterator, Constant>);

  std::sort(KE::begin(column), KE::end(column));
  REQUIRE(support::values(matrix) == support::Ints{0, 10, 0, 0, 20, 0, 0, 30, 0, 0, 40, 0});

  Iterator it = KE::begin(column);
  REQUIRE(*it++ == 10);
  REQUIRE(*it-- == 20);
  REQUIRE((it[3] == 40 && *(2 + it) == 30));
  REQUIRE((it == KE::cbegin(column) && it < KE::cend(column) && KE::cend(column) >= it));
  REQUIRE(KE::distance(KE::end(column), it) == -4);

  const auto lower = Kokkos::subview(column, Kokkos::pair(2, 4));
  REQUIRE(KE::begin(lower) - it == 2);
  REQUIRE((KE::end(lower) == KE::end(column)));

  const Kokkos::View<int[5], Host> unallocated;
  REQUIRE((KE::begin(unallocated) == KE::end(unallocated)));
  REQUIRE(KE::reduce(Host(), unallocated, 3) == 3);
}

TEST_ON_EACH_SPACE("iter_swap swaps two elements, of atomic Views too") {
  const Kokkos::View<int*, TestType> view("view", 4);
  const Kokkos::View<int*, TestType, Kokkos::MemoryTraits<Kokkos::Atomic>> atomic = view;
  support::set_values(view, {1, 2, 3, 4});
  KE::iter_swap(KE::begin(view), KE::end(view) - 1);
  KE::iter_swap(KE::begin(atomic) + 1, KE::begin(atomic) + 2);
  REQUIRE(support::values(view) == support::Ints{4, 3, 2, 1});
  REQUIRE(KE::remove(TestType(), atomic, 3) - KE::begin(atomic) == 3);
  REQUIRE(support::values(view) == support::Ints{4, 2, 1, 1});
}

TEST_ON_EACH_SPACE("a NaN equals nothing and is less than nothing") {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const Kokkos::View<double*, TestType> view("view", 5);
  support::set_values(view, {2, 2, nan, nan, 1});
  REQUIRE(KE::count(TestType(), view, nan) == 0);
  REQUIRE((KE::find(TestType(), view, nan) == KE::end(view)));
  REQUIRE(KE::is_sorted(TestType(), view));
  REQUIRE((KE::min_element(TestType(), view) < KE::end(view)));
  REQUIRE((KE::remove(TestType(), view, nan) == KE::end(view)));
  REQUIRE(KE::unique(TestType(), view) - KE::begin(view) == 4);
}

TEST_ON_EACH_SPACE("long selections keep their order, in place too") {
  const int n = support::is_gpu<TestType> ? 5000011 : 5003;
  edges::check_long_selections<char, TestType>(n);
  edges::check_long_selections<double, TestType>(n);
  edges::check_long_selections<edges::Wide, TestType>(n);
}

TEST_ON_EACH_SPACE("a search finds the first match in each part of a long range") {
  constexpr int part = 1 << 20;
  const Kokkos::View<char*, TestType> view("view", part + 9);
  REQUIRE((KE::find(TestType(), view, 1) == KE::end(view)));
  for (const int at : support::Ints{part + 8, part, part - 1}) {
    Kokkos::deep_copy(Kokkos::subview(view, at), 1);
    REQUIRE(KE::find(TestType(), view, 1) - KE::begin(view) == at);
  }
}

TEST_ON_EACH_SPACE("positions and counts have 64 bits") {
  constexpr std::int64_t n = (std::int64_t{1} << 32) + 5;
  const Kokkos::View<char, TestType> zero("zero");
  const Kokkos::View<char*, Kokkos::LayoutStride, TestType> zeros(zero.data(),
                                                                  Kokkos::LayoutStride(n, 0));
  REQUIRE(KE::find(TestType(), KE::end(zeros) - 3, KE::end(zeros), 0) - KE::begin(zeros) == n - 3);
  if constexpr (support::is_gpu<TestType>) {
    if (support::is_light_run()) return;
    REQUIRE(KE::count(TestType(), zeros, 0) == n);
    REQUIRE(KE::minmax_element(TestType(), zeros).second - KE::begin(zeros) == n - 1);
    REQUIRE(KE::copy_if(TestType(), zeros, zeros, Below{1}) - KE::begin(zeros) == n);
  }
}

TEST_ON_EACH_SPACE("team algorithms follow each other without barriers, in scratch memory") {
  using Functor = edges::RowInScratch<TestType>;
  const Functor functor{Kokkos::View<int*, TestType>("sums", 3)};
  const int threads = support::is_gpu<TestType> ? 40 : std::min(TestType().concurrency(), 2);
  Kokkos::parallel_for(Kokkos::TeamPolicy<TestType>(3, threads, 2)
                           .set_scratch_size(0, Kokkos::PerTeam(Functor::Row::shmem_size(100))),
                       functor);
  REQUIRE(support::values(functor.sums) == support::Ints{199, 2 * (5050 - 1225), 3 * (5050 - 528)});
}

// A GPU compiler objects to elements that only the host can copy.
#ifndef KOKKOSCTL_GPU
TEST_CASE("algorithms take elements that own memory, and pointers") {
  const Kokkos::View<std::unique_ptr<int>*, Host> owners("owners", 6);
  for (int i = 0; i < 6; ++i) owners(i) = std::make_unique<int>(i);
  const auto end = KE::remove_if(Host(), owners, [](const auto& p) { return *p % 2 == 1; });
  KE::rotate(Host(), KE::begin(owners), KE::begin(owners) + 1, end);
  KE::shift_right(Host(), owners, 2);
  REQUIRE(support::Ints{*owners(2), *owners(3), *owners(4)} == support::Ints{2, 4, 0});

  using Words = std::vector<std::string>;
  Words words{"a", "a", "b", "c", "c", "c", "d"};
  words.resize(KE::unique(Host(), words.data(), words.data() + 7) - words.data());
  KE::inclusive_scan(Host(), words.data(), words.data() + 4, words.data());
  REQUIRE(words == Words{"a", "ab", "abc", "abcd"});

  bool (&is_empty)(const std::string&) = *+[](const std::string& word) { return word.empty(); };
  REQUIRE(KE::none_of(Host(), words.data(), words.data() + 4, is_empty));
  REQUIRE(KE::count(Host(), words.data(), words.data() + 4, "ab") == 1);

  const Kokkos::View<int*, Host> inner("inner", 1);
  const Kokkos::View<Kokkos::View<int*, Host>*, Host> outer("outer", 2);
  KE::fill(Host(), outer, inner);
  REQUIRE(outer(1).data() == inner.data());
}
#endif

TEST_CASE("an algorithm stops at a range that cannot be right") {
  const Kokkos::View<int*, Host> five("five", 5);
  const Kokkos::View<int*, Host> four("four", 4);
  REQUIRE_ABORTS_WITH(KE::copy("mine", Host(), five, four),
                      "in \"mine\", an algorithm's range does not fit its View");
  REQUIRE_ABORTS_WITH(KE::copy_backward(Host(), five, four),
                      "\"Kokkos::copy_backward_view_api_default\", an algorithm's range does not");
  REQUIRE_ABORTS_WITH(KE::reverse(Host(), KE::end(five), KE::begin(five)),
                      "\"Kokkos::reverse_iterator_api_default\", an algorithm's range ends before");
  REQUIRE_ABORTS_WITH(KE::shift_left(Host(), five, -1), "shift by a negative number");
}

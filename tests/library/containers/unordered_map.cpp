// UnorderedMap and Bitset.
#include <Kokkos_UnorderedMap.hpp>

#include <cstdint>

#include "support/in_kernel.hpp"

template <class Space>
using Map = Kokkos::UnorderedMap<int, int, Space>;

// Adds 1 to the value of key i % keys, for each i below `count`. Returns how many failed.
template <class AnyMap>
int tally(const AnyMap& map, int count, int keys) {
  using Values = Kokkos::View<int*, typename AnyMap::device_type>;
  const typename Kokkos::UnorderedMapInsertOpTypes<Values, std::uint32_t>::AtomicAdd add{};
  int failures = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<typename AnyMap::execution_space>(0, count),
      KOKKOS_LAMBDA(int i, int& sum) { sum += map.insert(i % keys, 1, add).failed() ? 1 : 0; },
      failures);
  return failures;
}

// How many of the keys below `keys` have this value.
template <class AnyMap>
int keys_with(const AnyMap& map, int keys, int value) {
  int found = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<typename AnyMap::execution_space>(0, keys),
      KOKKOS_LAMBDA(int key, int& sum) {
        const auto at = map.find(key);
        sum += map.valid_at(at) && map.key_at(at) == key && map.value_at(at) == value ? 1 : 0;
      },
      found);
  return found;
}

struct OneHash {
  KOKKOS_FUNCTION std::uint32_t operator()(int) const { return 7; }
};

TEST_ON_EACH_SPACE("a map holds each key once, and its mirror finds them") {
  const Map<TestType> map(1000);
  CHECK(map.size() == 0);
  CHECK(tally(map, 5000, 1000) == 0);
  CHECK(map.size() == 1000);
  CHECK(keys_with(map, 2000, 5) == 1000);

  auto mirror = Kokkos::create_mirror(map);
  Kokkos::deep_copy(mirror, map);
  CHECK(mirror.value_at(mirror.find(999)) == 5);
}

TEST_ON_EACH_SPACE("a map that is copied to takes the capacity of its source") {
  const Map<TestType> map(1000);
  tally(map, 1000, 500);
  for (const unsigned hint : {0U, 5000U}) {
    Map<TestType> other(hint);
    tally(other, 100, 100);
    Kokkos::deep_copy(other, map);
    CHECK((other.capacity() == map.capacity() && other.size() == 500));
    CHECK(keys_with(other, 1000, 2) == 500);
  }
  typename Map<TestType>::host_mirror_type fresh;
  Kokkos::deep_copy(fresh, map);
  CHECK(fresh.value_at(fresh.find(499)) == 2);
}

// Adds the value, and counts the calls at each index.
template <class Space>
struct CountCalls {
  Kokkos::View<int*, Space> calls;

  KOKKOS_FUNCTION void op(const Kokkos::View<int*, Space>& values, std::uint32_t index,
                          int value) const {
    Kokkos::atomic_add(&values(index), value);
    if (values.extent(0) == calls.extent(0)) Kokkos::atomic_inc(&calls(index));
  }
};

TEST_ON_EACH_SPACE("an insert operation gets all of the values, and the entry's index") {
  const Map<TestType> map(100);
  const CountCalls<TestType> count{Kokkos::View<int*, TestType>("calls", map.capacity())};
  Kokkos::parallel_for(
      Kokkos::RangePolicy<TestType>(0, 30), KOKKOS_LAMBDA(int i) { map.insert(i % 10, 1, count); });
  CHECK(keys_with(map, 10, 3) == 10);
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int, int& failed) {
    for (int key = 0; key < 10; ++key) EXPECT(count.calls(map.find(key)) == 2);
  });
}

TEST_ON_EACH_SPACE("a full map refuses new keys, keeps the old, and takes more after a rehash") {
  Map<TestType> map;
  REQUIRE(map.capacity() == 128);
  CHECK(tally(map, 128, 128) == 0);
  CHECK_FALSE(map.failed_insert());
  CHECK(tally(map, 200, 200) == 72);
  CHECK(map.failed_insert());
  CHECK(map.size() == 128);
  CHECK(keys_with(map, 200, 2) == 128);

  CHECK(map.rehash(200));
  CHECK_FALSE(map.failed_insert());
  CHECK(tally(map, 200, 200) == 0);
  CHECK(keys_with(map, 200, 3) == 128);
  CHECK(keys_with(map, 200, 1) == 72);

  map.clear();
  CHECK(map.size() == 0);
}

TEST_ON_EACH_SPACE("erased slots are used again, and hide no key") {
  Map<TestType> map;
  tally(map, 128, 128);
  CHECK(map.begin_erase());
  CHECK(tally(map, 1, 1) == 1);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<TestType>(0, 100), KOKKOS_LAMBDA(int i) { map.erase(2 * i); });
  CHECK(map.end_erase());
  CHECK(map.size() == 64);
  CHECK(tally(map, 128, 128) == 0);
  CHECK(keys_with(map, 128, 1) == 64);
  CHECK(keys_with(map, 128, 2) == 64);
}

TEST_ON_EACH_SPACE("keys with one hash all fit in a map") {
  const Kokkos::UnorderedMap<int, int, TestType, OneHash> map(1000);
  CHECK(tally(map, 300, 300) == 0);
  CHECK(keys_with(map, 400, 1) == 300);
}

TEST_ON_EACH_SPACE("a set tells a new key from one that it has") {
  const Kokkos::UnorderedMap<std::int64_t, void, TestType> set(10);
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    EXPECT(!set.exists(zero) && set.find(zero) == Kokkos::UnorderedMapInvalidIndex);
    const auto first = set.insert(zero);
    const auto second = set.insert(zero);
    EXPECT(first.success() && second.existing() && first.index() == second.index());
  });
  CHECK(set.size() == 1);
}

TEST_ON_EACH_SPACE("a Bitset sets, finds and counts only the bits that it has") {
  Kokkos::Bitset<TestType> bits(40);
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int, int& failed) {
    EXPECT(bits.set(3) && !bits.set(3) && bits.set(20) && !bits.set(40));
    EXPECT(bits.find_any_set_near(10).second == 20);
    EXPECT(bits.find_any_set_near(10, Kokkos::Bitset<TestType>::BIT_SCAN_REVERSE).second == 3);
    EXPECT(!bits.find_any_set_near(35).first && bits.find_any_unset_near(3).second == 4);
    EXPECT(bits.reset(3) && !bits.reset(3) && bits.test(20) && !bits.test(3));
  });
  CHECK(bits.count() == 1);
  bits.set();
  CHECK(Kokkos::ConstBitset<TestType>(bits).count() == 40);

  Kokkos::Bitset<Kokkos::HostSpace> copy(40);
  Kokkos::deep_copy(copy, bits);
  CHECK_FALSE(copy.find_any_unset_near(39).first);

  Kokkos::Bitset<TestType> none(0);
  none.set();
  CHECK(none.count() == 0);
  REQUIRE_THROWS_CONTAINING(Kokkos::deep_copy(none, bits), "40 bits to one of 0");
}

// A program may give its own functions the names of ours. Argument-dependent lookup would find them
// through the program's types, so the library must never call a function by its bare name.
#include <Kokkos_DualView.hpp>
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_OffsetView.hpp>
#include <Kokkos_StdAlgorithms.hpp>
#include <Kokkos_UnorderedMap.hpp>

#include "support/in_kernel.hpp"
#include "support/values.hpp"

namespace application {

struct Item {
  int id;
  KOKKOS_FUNCTION bool operator==(const Item& other) const { return id == other.id; }
};

// It matches any call at least as well as our function does, and so the call would not compile.
#define OWN(NAME)         \
  template <class... Any> \
  void NAME(Any&&...) = delete;
// clang-format off
OWN(parallel_for) OWN(parallel_reduce) OWN(parallel_scan) OWN(deep_copy) OWN(subview) OWN(resize)
OWN(realloc) OWN(create_mirror) OWN(create_mirror_view) OWN(create_mirror_view_and_copy)
OWN(subdynrankview) OWN(atomic_load) OWN(atomic_store) OWN(array_of) OWN(has_shape) OWN(mapped)
OWN(length_of) OWN(overlap) OWN(with_room) OWN(allocate_mirror) OWN(copy) OWN(reverse)
// clang-format on
#undef OWN

}  // namespace application

using application::Item;

TEST_ON_EACH_SPACE("a map never calls a program's function that is named like one of ours") {
  Kokkos::UnorderedMap<Item, int, TestType> map(100);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<TestType>(0, 50), KOKKOS_LAMBDA(int i) { map.insert(Item{i}, i); });
  map.rehash(5000);
  CHECK((map.begin_erase() && map.end_erase()));
  CHECK(map.size() == 50);
}

TEST_ON_EACH_SPACE("nor do the Views and the algorithms") {
  Kokkos::View<Item*, TestType> items("items", 2);
  Kokkos::deep_copy(items, Item{1});
  Kokkos::resize(items, 3);
  const Kokkos::View<Item*, TestType, Kokkos::MemoryTraits<Kokkos::Atomic>> last(items,
                                                                                 std::pair(2, 3));
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    last(zero) = Item{2};
    EXPECT(last(zero) == Item{2});
  });
  const auto first = Kokkos::Experimental::begin(items);
  Kokkos::Experimental::rotate_copy(TestType(), first, first + 2, first + 3, first);
  CHECK(Kokkos::Experimental::count(TestType(), items, Item{1}) == 2);
  CHECK(Kokkos::create_mirror_view_and_copy(items)(0).id == 2);

  Kokkos::DynRankView<Item, TestType> ranked = items;
  Kokkos::resize(ranked, 4);
  CHECK(Kokkos::create_mirror_view_and_copy(Kokkos::subview(ranked, 0))().id == 2);
  const Kokkos::Experimental::OffsetView<Item*, TestType> shifted(items, {-1});
  CHECK(Kokkos::create_mirror_view_and_copy(shifted)(-1).id == 2);

  Kokkos::DualView<Item*, TestType> dual("dual", 3);
  Kokkos::deep_copy(dual.d_view, items);
  dual.modify_device();
  Kokkos::subview(dual, std::pair(0, 1)).sync_host();
  CHECK(dual.h_view(0).id == 2);
}

// DualView, and vector, which is one.
#include <Kokkos_DualView.hpp>
#include <Kokkos_Vector.hpp>

#include <string>
#include <utility>

#include "support/values.hpp"

using Kokkos::DualView;
using Kokkos::HostSpace;
using support::Ints;
using support::set_values;
using support::values;

TEST_ON_EACH_SPACE("a DualView copies the side that is marked") {
  using Dual = DualView<int*, TestType>;
  constexpr bool two_sides = !Dual::impl_dualview_is_single_device;
  const Dual dual("dual", 3);
  const DualView<const int*, TestType> reader = dual;

  dual.h_view(1) = 5;
  dual.modify_host();
  CHECK(reader.need_sync_device() == two_sides);
  dual.template sync<TestType>();
  CHECK(values(dual.d_view) == Ints{0, 5, 0});

  set_values(dual.template view<TestType>(), {1, 2, 3});
  dual.template modify<TestType>();
  if (two_sides) REQUIRE_ABORTS_WITH(dual.modify_host(), "both sides of \"dual\"");
  dual.sync_host();
  CHECK(values(reader.view_host()) == Ints{1, 2, 3});
  CHECK_FALSE(dual.need_sync_host());

  const Dual copy("copy", 3);
  copy.modify_host();
  Kokkos::deep_copy(copy, dual);
  copy.sync_host();
  CHECK(values(copy.h_view) == Ints{1, 2, 3});
}

TEST_ON_EACH_SPACE("resizing a DualView keeps its newer side") {
  DualView<int*, TestType> dual;
  dual.modify_host();
  dual.sync_device();
  CHECK_FALSE(dual.is_allocated());

  dual.resize(2);
  dual.sync_host();
  set_values(dual.h_view, {1, 2});
  dual.modify_host();
  Kokkos::resize(dual, 3);
  dual.sync_device();
  CHECK(values(dual.d_view) == Ints{1, 2, 0});

  Kokkos::resize(dual, 1);
  dual.sync_host();
  CHECK(values(dual.h_view) == Ints{1});
  Kokkos::realloc(dual, 1);
  CHECK(values(dual.h_view) == Ints{0});
  Kokkos::realloc(dual, 0);
  dual.modify_device();
  dual.sync_host();
  CHECK(dual.extent(0) == 0);
}

TEST_ON_EACH_SPACE("a strided part of a DualView synchronises") {
  const DualView<int**, Kokkos::LayoutRight, TestType> matrix("matrix", 2, 2);
  const auto column = Kokkos::subview(matrix, Kokkos::ALL, 1);
  column.h_view(0) = 7;
  column.h_view(1) = 8;
  column.modify_host();
  CHECK(matrix.need_sync_device() == column.need_sync_device());
  column.sync_device();
  CHECK(values(matrix.d_view) == Ints{0, 7, 0, 8});
}

TEST_CASE("the sides of a DualView must match") {
  using Dual = DualView<int*, HostSpace>;
  const Dual::t_dev a("a", 2);
  REQUIRE_ABORTS_WITH((Dual(a, Dual::t_host("b", 3))), "its host side \"b\" has 3");
  REQUIRE_ABORTS_WITH((Dual(a, Dual::t_host("b", 2))), "both sides must be that array");
}

TEST_CASE("tools hear of a DualView's marks and copies") {
  using Dual = DualView<int*, Kokkos::Serial>;
  static std::string heard;
  namespace tools = Kokkos::Tools::Experimental;
  tools::set_dual_view_modify_callback([](const char* label, const void*, bool device) {
    heard += std::string(label) + (device ? " modified on the device" : " modified on the host");
  });
  tools::set_dual_view_sync_callback([](const char*, const void*, bool device) {
    heard += device ? ", copied to the device" : ", copied to the host";
  });
  const Dual dual("dual", 1);
  dual.modify_host();
  dual.sync_device();
  tools::set_dual_view_modify_callback(nullptr);
  tools::set_dual_view_sync_callback(nullptr);
  CHECK(heard == (Dual::impl_dualview_is_single_device
                      ? ""
                      : "dual modified on the host, copied to the device"));
}

TEST_ON_EACH_SPACE("a vector grows on the host and keeps what the device wrote") {
  Kokkos::vector<int, TestType> list;
  const auto elements = [&] { return Ints(list.begin(), list.end()); };
  list.pop_back();
  CHECK(list.empty());

  list.assign(2, 1);
  list.on_device();
  Kokkos::deep_copy(list.d_view, 4);
  list.push_back(9);
  list.insert(list.begin(), 2, 3);
  CHECK(elements() == Ints{3, 3, 4, 4, 9});
  CHECK(list.is_sorted());
  CHECK((list.lower_bound(0, 5, 4) == 2 && list.lower_bound(0, 5, 10) == 4));
  CHECK(list.find(9) == list.end() - 1);

  list.insert(list.begin() + 1, list.begin() + 3, list.end());
  list.pop_back();
  list.reserve(100);
  list.resize(7);
  CHECK(elements() == Ints{3, 4, 9, 3, 4, 4, 0});
  list.sync_device();
  CHECK(values(Kokkos::subview(list.d_view, std::pair(0, 7))) == elements());
  REQUIRE_ABORTS_WITH(list.insert(list.end() + 1, 0), "not in this vector");
}

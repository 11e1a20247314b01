// DualView, and vector, which is one.
#include <Kokkos_DualView.hpp>
#include <Kokkos_Vector.hpp>

#include <algorithm>
#include <random>
#include <string>
#include <utility>

#include "support/custom_views.hpp"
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

TEST_ON_EACH_SPACE("synchronising a part of a DualView leaves the marks on the other parts") {
  using Dual = DualView<int**, Kokkos::LayoutRight, TestType>;
  const Dual matrix("matrix", 2, 3);
  const auto top = Kokkos::subview(matrix, 0, Kokkos::ALL);
  const auto bottom = Kokkos::subview(matrix, 1, Kokkos::ALL);
  const auto corner = Kokkos::subview(bottom, std::pair(2, 3));

  top.modify_host();
  bottom.modify_host();
  set_values(top.h_view, {1, 2, 3});
  top.sync_device();
  set_values(bottom.h_view, {4, 5, 6});
  bottom.sync_device();
  CHECK(values(matrix.d_view) == Ints{1, 2, 3, 4, 5, 6});
  CHECK_FALSE(matrix.need_sync_device());

  Kokkos::deep_copy(matrix.d_view, 7);
  matrix.modify_device();
  corner.sync_host();
  top.sync_host();
  CHECK_FALSE((corner.need_sync_host() || top.need_sync_host()));
  if (!Dual::impl_dualview_is_single_device) {
    CHECK(bottom.need_sync_host());
    REQUIRE_ABORTS_WITH(bottom.modify_host(), "both sides of \"matrix\"");
  }
  corner.h_view(0) = 8;
  corner.modify_host();
  matrix.sync_host();
  CHECK(values(matrix.h_view) == Ints{7, 7, 7, 7, 7, 8});
  matrix.sync_device();
  CHECK(values(matrix.d_view) == Ints{7, 7, 7, 7, 7, 8});
  CHECK_FALSE((matrix.need_sync_host() || matrix.need_sync_device()));
}

TEST_ON_EACH_SPACE("parts of a DualView that are newer on different sides all survive") {
  DualView<int*, TestType> list("list", 4);
  const auto front = Kokkos::subview(list, std::pair(0, 2));
  auto back = Kokkos::subview(list, std::pair(2, 4));
  const DualView<int*, TestType> source("source", 2);
  set_values(source.d_view, {3, 4});
  const auto change_both = [&](int value) {
    Kokkos::deep_copy(front.h_view, value);
    front.modify_host();
    Kokkos::deep_copy(back, source);
  };

  change_both(1);
  const DualView<int*, TestType> copy("copy", 4);
  Kokkos::deep_copy(copy, list);
  copy.sync_device();
  CHECK(values(copy.d_view) == Ints{1, 1, 3, 4});

  change_both(2);
  Kokkos::realloc(back, 2);
  list.sync_device(TestType());
  CHECK(values(list.d_view) == Ints{2, 2, 0, 0});

  change_both(5);
  list.resize(5);
  CHECK(values(list.h_view) == Ints{5, 5, 3, 4, 0});
}

TEST_ON_EACH_SPACE("random parts of a DualView, changed on either side, lose no change") {
  constexpr int side = 6;
  const DualView<int**, Kokkos::LayoutRight, TestType> matrix("matrix", side, side);
  Ints expected(matrix.span());
  std::mt19937 random(5);
  const auto range = [&] {
    const int begin = static_cast<int>(random() % side);
    return std::pair(begin, begin + static_cast<int>(random() % (side - begin + 1)));
  };
  for (int step = 1; step <= 300; ++step) {
    const auto rows = range();
    const auto columns = range();
    const auto part =
        Kokkos::subview(Kokkos::subview(matrix, rows, Kokkos::ALL), Kokkos::ALL, columns);
    if (random() % 2 == 0) {
      part.sync_host();
      Kokkos::deep_copy(part.h_view, step);
      part.modify_host();
    } else {
      part.sync_device();
      Kokkos::deep_copy(part.d_view, step);
      part.modify_device();
    }
    for (int i = rows.first; i < rows.second; ++i)
      std::fill_n(&expected[i * side + columns.first], columns.second - columns.first, step);
    if (step % 10 != 0) continue;
    matrix.sync_host();
    matrix.sync_device();
    REQUIRE((values(matrix.h_view) == expected && values(matrix.d_view) == expected));
  }
}

TEST_ON_EACH_SPACE("a DualView takes a layout and an accessor of the program's own") {
  DualView<double**, support::Tiled<2>, TestType, support::FixedPoint> dual("dual", 3, 3);
  dual.h_view(2, 1) = 7;
  dual.modify_host();
  dual.sync_device();
  dual.resize(5, 2);
  dual.sync_host();
  CHECK(dual.h_view(2, 1) == 7);
  CHECK(dual.h_view.data()[5] == 7);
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

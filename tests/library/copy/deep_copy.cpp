// The overloads of deep_copy: element types, scalars, order, errors and what tools see.
#include <memory>
#include <string>
#include <vector>

#include "support/values.hpp"

using Kokkos::ALL;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::View;
using support::Ints;
using support::set_values;
using support::values;

namespace {

template <class Outer>
void fill_diagonal(const Outer& outer, int value) {
  Kokkos::parallel_for(
      Kokkos::RangePolicy<typename Outer::execution_space>(0, outer.size()),
      KOKKOS_LAMBDA(int i) { outer(i)(i) = value; });
}

// Its assignment differs from a copy of its bytes.
struct Tally {
  Tally() = default;
  Tally(const Tally&) = default;
  KOKKOS_FUNCTION Tally(int start) : value(start) {}
  KOKKOS_FUNCTION Tally& operator=(const Tally& other) {
    value = other.value;
    ++assignments;
    return *this;
  }

  int value = 0;
  int assignments = 0;
};

std::vector<std::string>& events() {
  static std::vector<std::string> seen;
  return seen;
}

template <class Work>
std::vector<std::string> events_of(const Work& work) {
  namespace Tools = Kokkos::Tools::Experimental;
  Tools::set_begin_deep_copy_callback([](auto, const char* to, const void*, auto, const char* from,
                                         const void*, std::uint64_t bytes) {
    events().push_back(std::string(to) + " < " + from + " " + std::to_string(bytes));
  });
  Tools::set_end_deep_copy_callback([] { events().emplace_back("end"); });
  Tools::set_begin_fence_callback([](const char* label, std::uint32_t, std::uint64_t*) {
    if (events().back() != label) events().emplace_back(label);
  });
  events().clear();
  work();
  Tools::set_begin_deep_copy_callback(nullptr);
  Tools::set_end_deep_copy_callback(nullptr);
  Tools::set_begin_fence_callback(nullptr);
  return events();
}

}  // namespace

TEST_ON_EACH_SPACE("deep_copy changes the layout") {
  const View<int[2][3], LayoutRight, TestType> rows("rows");
  const View<int**, LayoutLeft, TestType> columns("columns", 2, 3);
  set_values(rows, {1, 2, 3, 4, 5, 6});
  Kokkos::deep_copy(columns, typename decltype(rows)::const_type(rows));
  CHECK(values(columns) == Ints{1, 4, 2, 5, 3, 6});
}

TEST_ON_EACH_SPACE("deep_copy between padded and compact Views") {
  using Matrix = View<int**, LayoutRight, TestType>;
  const Matrix padded(Kokkos::view_alloc("padded", Kokkos::AllowPadding), 3, 17);
  const Matrix compact("compact", 3, 17);
  REQUIRE(!padded.span_is_contiguous());
  Kokkos::deep_copy(padded, 4);
  Kokkos::deep_copy(compact, padded);
  CHECK(values(compact) == Ints(51, 4));
}

TEST_ON_EACH_SPACE("deep_copy converts elements, within a space and to and from the host") {
  const View<double**, LayoutRight, Kokkos::HostSpace> host("host", 2, 2);
  const View<float**, LayoutLeft, TestType> floats("floats", 2, 2);
  const View<int**, LayoutRight, TestType> ints("ints", 2, 2);
  set_values(host, {1.5, 2.5, 3.5, 4.5});
  Kokkos::deep_copy(floats, host);
  CHECK(values(floats) == std::vector{1.5F, 3.5F, 2.5F, 4.5F});
  Kokkos::deep_copy(TestType(), ints, floats);
  CHECK(values(ints) == Ints{1, 2, 3, 4});
  Kokkos::deep_copy(host, ints);
  CHECK(values(host) == std::vector{1.0, 2.0, 3.0, 4.0});
}

TEST_ON_EACH_SPACE("deep_copy assigns elements that are not trivially copyable") {
  const View<Tally*, TestType> first("first", 3);
  const View<Tally*, TestType> second("second", 3);
  Kokkos::deep_copy(first, Tally(5));
  Kokkos::deep_copy(first, Tally(6));
  Kokkos::deep_copy(second, first);
  const View<int*, TestType> seen("seen", 3);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<TestType>(0, 3), KOKKOS_LAMBDA(int i) {
        seen(i) = 100 * second(i).value + 10 * first(i).assignments + second(i).assignments;
      });
  CHECK(values(seen) == Ints(3, 621));
}

TEST_CASE("deep_copy of Views of Views on the host shares the inner Views") {
  using Inner = View<int*, Kokkos::HostSpace>;
  const Inner inner("inner", 1);
  {
    const View<Inner*, Kokkos::HostSpace> first("first", 5000);
    const View<Inner*, Kokkos::HostSpace> second("second", 5000);
    for (int i = 0; i < 5000; ++i) first(i) = inner;
    Kokkos::deep_copy(second, first);
    CHECK(inner.use_count() == 10001);
  }
  CHECK(inner.use_count() == 1);
}

TEST_ON_EACH_SPACE("raw storage takes the bytes of objects, and their source remains the owner") {
  using Inner = View<int*, TestType>;
  using Memory = typename TestType::memory_space;
  const Inner inner("inner", 2);
  const View<Inner*, Kokkos::HostSpace> source(
      Kokkos::view_alloc("source", Kokkos::SequentialHostInit), 2);
  source(0) = source(1) = inner;

  const auto copy_and_use = [&](const View<Inner*, TestType>& raw, int value) {
    Kokkos::deep_copy(View<char*, TestType>(reinterpret_cast<char*>(raw.data()), 2 * sizeof(Inner)),
                      char{0x5a});
    Kokkos::deep_copy(raw, source);
    Kokkos::deep_copy(raw, source);
    CHECK(inner.use_count() == 3);
    fill_diagonal(raw, value);
    CHECK(values(inner) == Ints{value, value});
  };
  copy_and_use(View<Inner*, TestType>(Kokkos::view_alloc("raw", Kokkos::WithoutInitializing), 2),
               7);
  auto* const block = static_cast<Inner*>(Kokkos::kokkos_malloc<Memory>(3 * sizeof(Inner)));
  copy_and_use(View<Inner*, TestType>(block + 1, 2), 8);
  Kokkos::kokkos_free<Memory>(block);
}

TEST_CASE("objects that the program constructed in raw storage are assigned with gaps or overlap") {
  using Inner = View<int*, Kokkos::HostSpace>;
  const Inner inner("inner", 1);
  const View<Inner**, LayoutRight, Kokkos::HostSpace> raw(
      Kokkos::view_alloc("raw", Kokkos::WithoutInitializing), 2, 3);
  std::uninitialized_default_construct_n(raw.data(), raw.size());
  raw(0, 0) = raw(1, 0) = inner;
  Kokkos::deep_copy(Kokkos::subview(raw, ALL, 1), Kokkos::subview(raw, ALL, 0));
  CHECK(inner.use_count() == 5);
  Kokkos::deep_copy(Kokkos::subview(raw, 0, Kokkos::pair(1, 3)),
                    Kokkos::subview(raw, 0, Kokkos::pair(0, 2)));
  CHECK(inner.use_count() == 6);
  std::destroy_n(raw.data(), raw.size());
  CHECK(inner.use_count() == 1);
}

TEST_ON_EACH_SPACE("deep_copy to and from a variable") {
  const View<double**, TestType> matrix("matrix", 3, 4);
  Kokkos::deep_copy(Kokkos::subview(matrix, 1, 2), -0.0);
  Kokkos::deep_copy(Kokkos::subview(matrix, 2, ALL), 7);
  double value = 1;
  Kokkos::deep_copy(value, Kokkos::subview(matrix, 1, 2));
  CHECK((value == 0 && Kokkos::signbit(value)));
  const TestType space;
  Kokkos::deep_copy(space, value, Kokkos::subview(matrix, 2, 3));
  space.fence();
  CHECK(value == 7);
}

TEST_ON_EACH_SPACE("deep_copy of unmanaged atomic Views") {
  using Atomic = View<int*, TestType, Kokkos::MemoryTraits<Kokkos::Unmanaged | Kokkos::Atomic>>;
  const View<int*, TestType> both("both", 4);
  Kokkos::deep_copy(Atomic(both.data(), 2), 3);
  Kokkos::deep_copy(Atomic(both.data() + 2, 2), Atomic(both.data(), 2));
  CHECK(values(both) == Ints(4, 3));
}

TEST_ON_EACH_SPACE("copies on an instance keep their order with its kernels") {
  const auto space = Kokkos::Experimental::partition_space(TestType(), 1, 1)[1];
  const View<int**, LayoutLeft, TestType> data(Kokkos::view_alloc(space, "data"), 300, 200);
  const View<int**, LayoutRight, Kokkos::HostSpace> host("host", 300, 200);
  Kokkos::deep_copy(space, data, 20);
  Kokkos::parallel_for(
      Kokkos::RangePolicy(space, 0, data.size()), KOKKOS_LAMBDA(int i) { data.data()[i] += 1; });
  Kokkos::deep_copy(space, host, data);
  space.fence();
  CHECK(values(host) == Ints(60000, 21));
}

// The lengths that workers share out are powers of two.
TEST_ON_EACH_SPACE("a copy may end one element past a line or a tile, or one short of it") {
  using Bytes = View<char*, TestType>;
  const int count = GENERATE(64, 4096, 128 << 10) + GENERATE(-1, 1);
  CAPTURE(count);
  const Bytes from("from", count), to("to", count);
  const View<char*, Kokkos::LayoutStride, TestType> spaced("spaced",
                                                           Kokkos::LayoutStride(count, 2));
  Kokkos::deep_copy(from, 7);
  Kokkos::deep_copy(to, from);
  CHECK(support::all_equal(to, 7));
  Kokkos::deep_copy(spaced, 9);
  Kokkos::deep_copy(to, spaced);
  CHECK(support::all_equal(to, 9));
}

TEST_ON_EACH_SPACE("deep_copy with nothing to do") {
  using Matrix = View<int**, TestType>;
  CHECK_NOTHROW(Kokkos::deep_copy(Matrix(), Matrix()));
  CHECK_NOTHROW(Kokkos::deep_copy(Matrix(), 1));
  CHECK_NOTHROW(Kokkos::deep_copy(View<int[3], TestType>(), 1));
  CHECK_NOTHROW(Kokkos::deep_copy(Matrix("a", 0, 5), Matrix("b", 0, 5)));
  const Matrix same("same", 1, 2);
  set_values(same, {1, 2});
  Kokkos::deep_copy(same, same);
  CHECK(values(same) == Ints{1, 2});
}

TEST_ON_EACH_SPACE("deep_copy names the Views whose extents differ") {
  using Matrix = View<int**, TestType>;
  const Matrix wide("wide", 2, 3);
  const Matrix tall("tall", 3, 2);
  REQUIRE_THROWS_AS(Kokkos::deep_copy(wide, tall), std::runtime_error);
  REQUIRE_THROWS_CONTAINING(Kokkos::deep_copy(TestType(), wide, tall),
                            "\"tall\", of extents 3 x 2, to \"wide\", of extents 2 x 3");
  REQUIRE_THROWS_CONTAINING(Kokkos::deep_copy(Matrix(), tall), "never allocated");
  REQUIRE_THROWS_CONTAINING(Kokkos::deep_copy(Matrix(wide.data(), 1, 1), tall), "unmanaged");
}

TEST_ON_EACH_SPACE("tools see a copy, and its fences only if it has no instance") {
  using Events = std::vector<std::string>;
  const View<int*, TestType> a("a", 4);
  const View<int*, TestType> b("b", 4);
  CHECK(events_of([&] { Kokkos::deep_copy(a, b); }) ==
        Events{"a < b 16", "Kokkos::deep_copy: before", "Kokkos::deep_copy: after", "end"});
  CHECK(events_of([&] { Kokkos::deep_copy(TestType(), a, b); }) == Events{"a < b 16", "end"});
  CHECK(events_of([&] { Kokkos::deep_copy(TestType(), a, 1); }) == Events{"a < Scalar 16", "end"});
}

TEST_ON_EACH_SPACE("local_deep_copy by teams and by single threads") {
  namespace Local = Kokkos::Experimental;
  using Teams = Kokkos::TeamPolicy<TestType>;
  const View<int***, LayoutRight, TestType> from("from", 2, 2, 3);
  const View<int***, LayoutLeft, TestType> to("to", 2, 2, 3);
  const View<int***, LayoutRight, TestType> again("again", 2, 2, 3);
  set_values(from, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
  Kokkos::parallel_for(
      Teams(2, Kokkos::AUTO), KOKKOS_LAMBDA(const typename Teams::member_type& team) {
        const int i = team.league_rank();
        Local::local_deep_copy(team, subview(to, i, ALL, ALL), subview(from, i, ALL, ALL));
        Local::local_deep_copy(team, subview(from, i, ALL, 1), 0);
      });
  CHECK(values(to) == Ints{1, 7, 4, 10, 2, 8, 5, 11, 3, 9, 6, 12});
  Kokkos::parallel_for(
      Kokkos::RangePolicy<TestType>(0, 2), KOKKOS_LAMBDA(int i) {
        Local::local_deep_copy(subview(again, i, ALL, ALL), subview(from, i, ALL, ALL));
        Local::local_deep_copy(subview(again, i, 1, ALL), -1);
      });
  CHECK(values(again) == Ints{1, 0, 3, -1, -1, -1, 7, 0, 9, -1, -1, -1});
}

TEST_CASE("a copy between overlapping parts of a View of objects loses none") {
  using Words = std::vector<std::string>;
  Words words{"a", "b", "c", "d"};
  const Kokkos::View<std::string*, Kokkos::HostSpace> front(words.data(), 3);
  const Kokkos::View<std::string*, Kokkos::HostSpace> back(words.data() + 1, 3);
  Kokkos::deep_copy(back, front);
  CHECK(words == Words{"a", "a", "b", "c"});
  Kokkos::deep_copy(front, back);
  CHECK(words == Words{"a", "b", "c", "c"});

  const Kokkos::View<std::string**, Kokkos::LayoutRight, Kokkos::HostSpace> rows(words.data(), 2,
                                                                                 2);
  const Kokkos::View<std::string**, Kokkos::LayoutLeft, Kokkos::HostSpace> columns(words.data(), 2,
                                                                                   2);
  REQUIRE_THROWS_CONTAINING(Kokkos::deep_copy(rows, columns), "overlapping parts");
  Kokkos::deep_copy(Kokkos::subview(rows, 0, Kokkos::ALL), Kokkos::subview(rows, Kokkos::ALL, 0));
  CHECK(words == Words{"a", "c", "c", "c"});
}

TEST_ON_EACH_SPACE("deep_copy widens halves, which convert only when told to") {
  const Kokkos::View<Kokkos::Experimental::half_t*, TestType> narrow("narrow", 3);
  const Kokkos::View<double*, TestType> wide("wide", 3);
  Kokkos::deep_copy(narrow, 1.5F);
  Kokkos::deep_copy(wide, narrow);
  CHECK(support::all_equal(wide, 1.5));
}

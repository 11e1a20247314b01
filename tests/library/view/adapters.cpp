// The ways into a View that libraries take: ViewOffset, impl_map and hooks.
#include <KokkosExp_InterOp.hpp>

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

#include "support/in_kernel.hpp"
#include "support/values.hpp"

using Kokkos::HostSpace;
using Kokkos::LayoutRight;
using Kokkos::MemoryUnmanaged;
using Kokkos::View;
using support::Ints;

// One member of an array of structures, each of 10 values.
struct Member {
  using array_layout = Member;
  static constexpr bool is_extent_constructible = true;

  KOKKOS_FUNCTION explicit Member(std::size_t structures = 0, std::size_t length = 0)
      : dimension{structures, length} {}

  std::size_t dimension[2];  // NOLINT(modernize-use-default-member-init): from the arguments
};

template <class Dimension>
struct Kokkos::Impl::ViewOffset<Dimension, Member, void> {
  using is_regular = std::true_type;

  ViewOffset() = default;
  KOKKOS_FUNCTION ViewOffset(std::integral_constant<unsigned, 0>, const Member& layout)
      : m_dim(layout.dimension[0], layout.dimension[1], 0, 0, 0, 0, 0, 0) {}

  KOKKOS_FUNCTION std::size_t operator()(std::size_t i, std::size_t j) const { return 10 * i + j; }
  KOKKOS_FUNCTION std::size_t span() const { return 10 * m_dim.N0; }
  KOKKOS_FUNCTION Member layout() const { return Member(m_dim.N0, m_dim.N1); }
  KOKKOS_FUNCTION void stride(std::size_t* strides) const {
    strides[0] = 10;
    strides[1] = 1;
  }

  Dimension m_dim;
};

template <class Space>
View<int*, Space> counting(int count) {
  const View<int*, Space> numbers("numbers", count);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, count), KOKKOS_LAMBDA(int i) { numbers(i) = i; });
  return numbers;
}

TEST_ON_EACH_SPACE("a layout that specialises ViewOffset is indexed, sliced and copied") {
  const auto memory = counting<TestType>(30);
  const View<int* [2], Member, TestType> member(memory.data() + 4, Member(3));
  static_assert(sizeof member == 24);
  CHECK(member.layout().dimension[1] == 2);
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    EXPECT(member(2, 1 + zero) == 25 && member.stride(zero) == 10 && member.size() == 6);
    EXPECT(Kokkos::subview(member, Kokkos::ALL, 1)(1) == 15);
  });
  const View<int**, LayoutRight, TestType> packed("packed", 3, 2);
  Kokkos::deep_copy(packed, member);
  CHECK(support::values(packed) == Ints{4, 5, 14, 15, 24, 25});

  const View<int**, Member, TestType> own("own", 3, 2);
  Kokkos::deep_copy(own, packed);
  CHECK(on_host(own)(2, 1) == 25);
}

// As EKAT drops the second index of four.
template <class Space>
using Cut = View<int***, LayoutRight, Space, MemoryUnmanaged>;
template <class Space>
KOKKOS_FUNCTION Cut<Space> cut(const View<int****, LayoutRight, Space>& view, int second) {
  auto parts = Cut<Space>(view.data() + view.impl_map().m_impl_offset(0, second, 0, 0),
                          view.extent(0), view.extent(2), view.extent(3))
                   .impl_map();
  parts.m_impl_offset.m_stride = view.impl_map().stride_0();
  return Cut<Space>(view.impl_track(), parts);
}

TEST_ON_EACH_SPACE("a View made of changed parts has gaps along its first index") {
  const auto memory = counting<TestType>(24);
  const View<int****, LayoutRight, TestType> whole(memory.data(), 2, 3, 2, 2);
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    const auto part = cut(whole, 1 + zero);
    EXPECT(part(1, 1, 0) == whole(1, 1, 1, 0) && !part.span_is_contiguous());
    EXPECT(Kokkos::subview(part, Kokkos::ALL, 1, Kokkos::ALL)(1, 1) == whole(1, 1, 1, 1));
    EXPECT(&whole.impl_map().reference(1, 2, 0, 1, 0) == &whole(1, 2, 0, 1));
  });
  const auto mirror = Kokkos::create_mirror(cut(whole, 1));
  Kokkos::deep_copy(mirror, cut(whole, 1));
  CHECK(support::values(mirror) == Ints{4, 5, 6, 7, 16, 17, 18, 19});
}

TEST_CASE("gaps along the first index are never dropped in a conversion") {
  const View<int****, LayoutRight, HostSpace> whole("whole", 2, 3, 2, 2);
  using Managed = View<int***, LayoutRight, HostSpace>;
  REQUIRE_ABORTS_WITH(static_cast<void>(Managed(cut(whole, 1))), "strides");
  REQUIRE_ABORTS_WITH(cut(whole, 1).to_mdspan(), "has no mdspan");
  CHECK(decltype(whole)(whole.impl_track(), whole.impl_map()).use_count() == 2);
}

static_assert(
    Kokkos::Impl::ViewMapping<View<const int*>::traits, View<int*>::traits, void>::is_assignable);
static_assert(
    !Kokkos::Impl::ViewMapping<View<int*>::traits, View<const int*>::traits, void>::is_assignable);

static_assert(std::is_same_v<Kokkos::Experimental::python_view_type_t<
                                 const View<int*, Kokkos::Serial, Kokkos::MemoryManaged>&>,
                             View<int*, LayoutRight, HostSpace>>);

namespace {

struct Listener {
  template <class AnyView>
  static void copy_constructed(AnyView& self, const AnyView&) {
    events += "copy " + self.label() + ";";
  }
  template <class AnyView>
  static void copy_assigned(AnyView& self, const AnyView&) {
    events += "assign " + self.label() + ";";
  }
  template <class AnyView>
  static void move_constructed(AnyView& self, const AnyView&) {
    events += "move " + self.label() + ";";
  }
  template <class AnyView>
  static void move_assigned(AnyView& self, const AnyView&) {
    events += "take " + self.label() + ";";
  }

  static inline std::string events;
};

}  // namespace

TEST_ON_EACH_SPACE("hooks hear of each copy and move of a View that otherwise is as any other") {
  using Hooked = View<int*, TestType, Kokkos::Experimental::SubscribableViewHooks<Listener>>;
  Listener::events.clear();
  Hooked a("a", 3), b;
  Hooked c(a);
  b = c;
  Hooked d(std::move(c));
  b = std::move(d);
  CHECK(Listener::events == "copy a;assign a;move a;take a;");

  Kokkos::parallel_for(Kokkos::RangePolicy<TestType>(0, 3), KOKKOS_LAMBDA(int i) { a(i) = i; });
  Kokkos::resize(b, 4);
  CHECK(support::values(b) == Ints{0, 1, 2, 0});
  CHECK(on_host(Kokkos::subview(typename Hooked::const_type(b), 2))() == 2);
}

// The policies as values: their template arguments, constructors, queries and messages.
#include <cstdint>
#include <type_traits>

#include "support/values.hpp"

using Kokkos::AUTO;
using Kokkos::ChunkSize;
using Kokkos::IndexType;
using Kokkos::Iterate;
using Kokkos::MDRangePolicy;
using Kokkos::PerTeam;
using Kokkos::PerThread;
using Kokkos::RangePolicy;
using Kokkos::Rank;
using Kokkos::TeamPolicy;
using std::is_same_v;
using support::Ints;

namespace {

using Default = Kokkos::DefaultExecutionSpace;
using Dynamic = Kokkos::Schedule<Kokkos::Dynamic>;
using Bounds = Kokkos::LaunchBounds<128, 2>;

struct Tag {};
enum Extent { three = 3 };

template <class Policy>
constexpr bool has_given_traits =
    is_same_v<typename Policy::execution_space, Kokkos::Serial> &&
    is_same_v<typename Policy::schedule_type, Dynamic> &&
    is_same_v<typename Policy::index_type, short> && is_same_v<typename Policy::work_tag, Tag> &&
    is_same_v<typename Policy::launch_bounds, Bounds>;

template <class Policy>
constexpr bool has_default_traits =
    is_same_v<typename Policy::execution_space, Default> &&
    is_same_v<typename Policy::schedule_type::type, Kokkos::Static> &&
    is_same_v<typename Policy::index_type, Default::size_type> &&
    std::is_void_v<typename Policy::work_tag> && Kokkos::is_execution_policy_v<Policy> &&
    std::semiregular<Policy>;

static_assert(
    has_given_traits<RangePolicy<Kokkos::Serial, Dynamic, IndexType<short>, Tag, Bounds>>);
static_assert(has_given_traits<TeamPolicy<Bounds, Tag, short, Dynamic, Kokkos::Serial>>);
static_assert(
    has_given_traits<MDRangePolicy<Tag, Kokkos::Serial, Rank<2>, Bounds, short, Dynamic>>);
static_assert(has_default_traits<RangePolicy<>> && has_default_traits<RangePolicy<void>> &&
              has_default_traits<TeamPolicy<>> && has_default_traits<MDRangePolicy<Rank<3>>>);
static_assert(!Kokkos::is_execution_policy_v<int> && !Kokkos::is_execution_policy_v<Default>);
static_assert(Kokkos::is_team_handle_v<TeamPolicy<>::member_type> &&
              is_same_v<TeamPolicy<>::member_type, TeamPolicy<Tag, Dynamic>::member_type>);
static_assert(std::is_convertible_v<int, ChunkSize>);
static_assert(std::is_void_v<RangePolicy<Kokkos::Experimental::StaticBatchSize<4>>::work_tag>);

// Bounds must have the policy's rank. Tiles may be fewer.
template <std::size_t Corner, std::size_t Tile>
constexpr bool makes_rank_3 = std::is_constructible_v<MDRangePolicy<Rank<3>>, int (&)[Corner],
                                                      int (&)[Corner], int (&)[Tile]>;
static_assert(makes_rank_3<3, 3> && makes_rank_3<3, 2> && !makes_rank_3<2, 2> &&
              !makes_rank_3<3, 4>);

// The lower bounds, the upper bounds and the tiles.
template <class Policy>
Ints numbers_of(const Policy& policy) {
  Ints numbers;
  const typename Policy::point_type points[] = {policy.m_lower, policy.m_upper, policy.m_tile};
  for (const auto& point : points)
    for (const auto number : point) numbers.push_back(static_cast<int>(number));
  return numbers;
}

}  // namespace

TEST_ON_EACH_SPACE("a policy's type is deduced from its arguments") {
  constexpr bool left_out = is_same_v<TestType, Default>;
  using Range = std::conditional_t<left_out, RangePolicy<>, RangePolicy<TestType>>;
  using Team = std::conditional_t<left_out, TeamPolicy<>, TeamPolicy<TestType>>;
  using Box =
      std::conditional_t<left_out, MDRangePolicy<Rank<2>>, MDRangePolicy<TestType, Rank<2>>>;
  const TestType space;
  const int corner[] = {1, 2};
  const Kokkos::Array<long, 2> point{1, 2};

  STATIC_REQUIRE(is_same_v<decltype(RangePolicy(0, 5UL)), RangePolicy<>>);
  STATIC_REQUIRE(is_same_v<decltype(RangePolicy(0, three, ChunkSize(2))), RangePolicy<>>);
  STATIC_REQUIRE(is_same_v<decltype(RangePolicy(space, 0, 5)), Range>);
  STATIC_REQUIRE(is_same_v<decltype(RangePolicy(space, 0, 5, ChunkSize(2))), Range>);
  STATIC_REQUIRE(is_same_v<decltype(RangePolicy(RangePolicy<Tag>())), RangePolicy<Tag>>);

  STATIC_REQUIRE(is_same_v<decltype(TeamPolicy(4, AUTO)), TeamPolicy<>>);
  STATIC_REQUIRE(is_same_v<decltype(TeamPolicy(4UL, 1, AUTO())), TeamPolicy<>>);
  STATIC_REQUIRE(is_same_v<decltype(TeamPolicy(space, 4, 1)), Team>);
  STATIC_REQUIRE(is_same_v<decltype(TeamPolicy(space, 4, AUTO, 8)), Team>);

  STATIC_REQUIRE(is_same_v<decltype(MDRangePolicy({0, 0, 0}, {1, 2, 3})), MDRangePolicy<Rank<3>>>);
  STATIC_REQUIRE(is_same_v<decltype(MDRangePolicy(point, point)), MDRangePolicy<Rank<2>>>);
  STATIC_REQUIRE(is_same_v<decltype(MDRangePolicy(space, {0, 0}, {1, 2}, {1, 1})), Box>);
  STATIC_REQUIRE(is_same_v<decltype(MDRangePolicy(space, corner, corner)), Box>);
  STATIC_REQUIRE(is_same_v<decltype(MDRangePolicy(space, point, point, point)), Box>);
}

TEST_CASE("a reducer's type is deduced from its result") {
  double variable = 0;
  [[maybe_unused]] Kokkos::ValLocScalar<float, long> located{};
  const Kokkos::View<int, Default> view;
  STATIC_REQUIRE(is_same_v<decltype(Kokkos::Sum(variable)), Kokkos::Sum<double>>);
  STATIC_REQUIRE(is_same_v<decltype(Kokkos::MinLoc(located)), Kokkos::MinLoc<float, long>>);
  STATIC_REQUIRE(is_same_v<decltype(Kokkos::Max(view)), Kokkos::Max<int, Default::memory_space>>);
  STATIC_REQUIRE(Kokkos::is_reducer_v<Kokkos::Sum<double>> && !Kokkos::is_reducer_v<double>);

  const Kokkos::Sum sum(variable);
  CHECK(&sum.reference() == &variable);
  CHECK(sum.view().data() == &variable);
  CHECK(sum.references_scalar());
}

TEST_ON_EACH_SPACE("a RangePolicy keeps what it was given, through a change of properties") {
  const TestType instance = Kokkos::Experimental::partition_space(TestType(), 1)[0];
  RangePolicy<TestType, int> policy(instance, -2, three, ChunkSize(7));
  CHECK(policy.chunk_size() == 7);
  CHECK(&policy.set_chunk_size(9) == &policy);

  using Hints = Kokkos::Experimental::WorkItemProperty;
  const RangePolicy<TestType, int, Tag> other = Kokkos::Experimental::prefer(
      Kokkos::Experimental::require(policy, Hints::HintLightWeight | Hints::HintRegular),
      Kokkos::Experimental::DesiredOccupancy(50));
  CHECK(Ints{other.begin(), other.end(), other.chunk_size()} == Ints{-2, 3, 9});
  CHECK(other.space() == instance);
  CHECK(RangePolicy<TestType>(0, 1).space() == TestType());
  CHECK(RangePolicy<TestType>().begin() == RangePolicy<TestType>().end());
}

TEST_ON_EACH_SPACE("an MDRangePolicy takes lists, C arrays and Arrays") {
  using Policy = MDRangePolicy<TestType, Rank<2>>;
  const int lower[] = {-1, 2};
  const Kokkos::Array<unsigned, 2> upper{3, 4};
  const typename Policy::tile_type tile{2, 1};
  const Ints expected{-1, 2, 3, 4, 2, 1};
  CHECK(numbers_of(Policy({-1, 2UL}, {three, 4L}, {2, 1})) == expected);
  CHECK(numbers_of(Policy({{-1, 2}}, {{3, 4}}, {{2, 1}})) == expected);
  CHECK(numbers_of(Policy({{-1, 2UL}}, {{3U, 4}}, {{2L, 1}})) == expected);
  CHECK(numbers_of(Policy(TestType(), lower, upper, tile)) == expected);
  CHECK(numbers_of(MDRangePolicy<TestType, Rank<2>, Tag>(Policy(lower, upper, tile))) == expected);
  CHECK(numbers_of(Policy(lower, upper, {2})) == Ints{-1, 2, 3, 4, 2, 0});

  const std::initializer_list<int> from{-1, 2};
  const std::initializer_list<long> to{3, 4};
  const std::initializer_list<int> step{2, 1};
  const std::initializer_list<int> too_long{1, 2, 3};
  CHECK(numbers_of(Policy(from, to, step)) == expected);
  REQUIRE_ABORTS_WITH(Policy(from, too_long), "rank 2 was given a list of 3");

  const Policy policy({0, 0}, {1000, 1000});
  const auto recommended = policy.tile_size_recommended();
  CHECK(Kokkos::min(recommended[0], recommended[1]) >= 1);
  CHECK(recommended[0] * recommended[1] <= policy.max_total_tile_size());

  constexpr bool left = is_same_v<typename TestType::array_layout, Kokkos::LayoutLeft>;
  STATIC_REQUIRE(Policy::inner_direction == (left ? Iterate::Left : Iterate::Right));
}

TEST_ON_EACH_SPACE("a TeamPolicy keeps what it was given, through a change of properties") {
  TeamPolicy<TestType> policy(10UL, three, 4);
  policy.set_chunk_size(5)
      .set_scratch_size(0, PerTeam(1), PerThread(10))
      .set_scratch_size(0, PerTeam(100))
      .set_scratch_size(1, PerThread(20), PerTeam(200));
  const TeamPolicy<TestType, Dynamic> other = policy;
  CHECK(Ints{other.league_size(), other.team_size(), other.impl_vector_length(),
             other.chunk_size()} == Ints{10, 3, 4, 5});
  CHECK(other.team_scratch_size(1) == 200);
  CHECK(other.thread_scratch_size(1) == 20);
  CHECK(other.scratch_size(0) == 130);
  CHECK(other.scratch_size(1, 7) == 340);

  const TeamPolicy<TestType> automatic(TestType(), 1, AUTO, AUTO);
  CHECK((automatic.impl_auto_team_size() && automatic.impl_auto_vector_length()));
  CHECK(TeamPolicy<TestType>(1, AUTO, 0).impl_vector_length() == 1);
  CHECK(TeamPolicy<TestType>().league_size() == 0);
  CHECK(TeamPolicy<TestType>::vector_length_max() >= 32);
  CHECK(TeamPolicy<TestType>::scratch_size_max(0) < TeamPolicy<TestType>::scratch_size_max(1));
}

TEST_ON_EACH_SPACE("a lower corner of zeros is not taken for an execution space") {
  CHECK(MDRangePolicy<TestType, Rank<1>>({0}, {9}, {3}).m_tile[0] == 3);
  CHECK(MDRangePolicy<TestType, Rank<2>>({0, 0}, {9, 9}, {2, 3}).m_tile[1] == 3);
}

TEST_CASE("numbers that make no sense are quoted back") {
  using Box = MDRangePolicy<Rank<2>>;
  REQUIRE_ABORTS_WITH(RangePolicy<>(5, 4), "the lower bound 5 is above the upper bound 4");
  REQUIRE_ABORTS_WITH(RangePolicy<>(0, SIZE_MAX), "above the upper bound -1");
  REQUIRE_ABORTS_WITH(RangePolicy<int>(0, 1LL << 31), "0 and 2147483648 do not fit");
  REQUIRE_ABORTS_WITH(RangePolicy<unsigned>(-1, 1), "-1 and 1 do not fit");
  REQUIRE_ABORTS_WITH(RangePolicy<std::size_t>(-1, 1), "-1 and 1 do not fit");
  REQUIRE_ABORTS_WITH(Kokkos::parallel_for(RangePolicy<Kokkos::Serial>(-1, 1), [](auto) {}),
                      "Make that std::int64_t");
  REQUIRE_ABORTS_WITH(Box({100, 100}, {95, 105}),
                      "in dimension 0 the lower bound 100 is above the upper bound 95");
  REQUIRE_ABORTS_WITH((MDRangePolicy<Rank<2>, short>({0, 0}, {1, 40'000})), "in dimension 1");
  REQUIRE_ABORTS_WITH(
      Kokkos::parallel_for(MDRangePolicy<Kokkos::Serial, Rank<2>>({0, 0}, {1LL << 40, 1LL << 40}),
                           [](std::int64_t, std::int64_t) {}),
      "more than 2^63 points");
  REQUIRE_ABORTS_WITH(TeamPolicy<>(-1, 1), "the league size is -1");
  REQUIRE_ABORTS_WITH(TeamPolicy<>(1LL << 31, 1), "the league size is 2147483648");
  REQUIRE_ABORTS_WITH(TeamPolicy<>(1, 0), "the team size is 0");
  REQUIRE_ABORTS_WITH(TeamPolicy<>(1, AUTO, -2), "the vector length is -2");
  REQUIRE_ABORTS_WITH(TeamPolicy<>(1, 1).set_scratch_size(2, PerTeam(8)), "no scratch level 2");
}

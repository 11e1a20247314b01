// The template arguments that all execution policies take, in any order.
#pragma once

#include <kokkos/view/layouts.hpp>

#include <cstdint>
#include <type_traits>

namespace Kokkos {

struct Static {};
struct Dynamic {};

// On a host, Static gives each thread one equal share, and Dynamic hands out work as threads
// finish.
template <class Kind>
struct Schedule {
  static_assert(std::is_same_v<Kind, Static> || std::is_same_v<Kind, Dynamic>,
                "A Schedule is Kokkos::Static or Kokkos::Dynamic.");
  using schedule_type = Schedule;
  using type = Kind;
};

// The type in which a policy passes its indices.
template <class Integer>
struct IndexType {
  static_assert(std::is_integral_v<Integer>, "An IndexType must be an integer type.");
  using index_type = IndexType;
  using type = Integer;
};

// For GPUs: the most threads in a block, and the fewest blocks that must fit a multiprocessor.
template <unsigned MaxThreads = 0, unsigned MinBlocks = 0>
struct LaunchBounds {
  using launch_bounds = LaunchBounds;
  using type = LaunchBounds;
  static constexpr unsigned maxTperB = MaxThreads;
  static constexpr unsigned minBperSM = MinBlocks;
};

// The dimensions of an MDRangePolicy, its order over tiles, and its order within one.
template <unsigned N, Iterate Outer = Iterate::Default, Iterate Inner = Iterate::Default>
struct Rank {
  static_assert(N >= 1 && N <= detail::max_rank, "A Rank is between 1 and 8.");
  using iteration_pattern = Rank;
  static constexpr int rank = N;
  static constexpr Iterate outer_direction = Outer;
  static constexpr Iterate inner_direction = Inner;
};

// Tell team_size_max and team_size_recommended which pattern the functor is for.
struct ParallelForTag {};
struct ParallelReduceTag {};
struct ParallelScanTag {};

namespace Experimental {

// Accepted for source compatibility. The engines choose how many iterations a thread takes.
template <unsigned Size = 1>
struct StaticBatchSize {
  static_assert(Size > 0, "A StaticBatchSize is at least 1.");
  static constexpr unsigned batch_size = Size;
};

}  // namespace Experimental

KOKKOSCTL_DEFINE_ROLE(execution_policy)

namespace detail {

// Accepted for source compatibility. The engines choose launch mechanisms by what they measure.
template <unsigned Flags>
struct WorkItemHint {
  static constexpr unsigned value = Flags;

  template <unsigned Other>
  constexpr WorkItemHint<Flags | Other> operator|(WorkItemHint<Other>) const {
    return {};
  }
};

enum class Property { space, schedule, index, bounds, pattern, hint, batch, tag, none };

template <class T>
inline constexpr Property property_of = is_execution_space_v<T> ? Property::space
                                        : std::is_integral_v<T> ? Property::index
                                        : std::is_void_v<T>     ? Property::none
                                                                : Property::tag;
template <class Kind>
inline constexpr Property property_of<Schedule<Kind>> = Property::schedule;
template <class Integer>
inline constexpr Property property_of<IndexType<Integer>> = Property::index;
template <unsigned MaxThreads, unsigned MinBlocks>
inline constexpr Property property_of<LaunchBounds<MaxThreads, MinBlocks>> = Property::bounds;
template <unsigned N, Iterate Outer, Iterate Inner>
inline constexpr Property property_of<Rank<N, Outer, Inner>> = Property::pattern;
template <unsigned Flags>
inline constexpr Property property_of<WorkItemHint<Flags>> = Property::hint;
template <unsigned Size>
inline constexpr Property property_of<Experimental::StaticBatchSize<Size>> = Property::batch;

template <Property Wanted, class Default, class... Given>
struct FindProperty {
  using type = Default;
};
template <Property Wanted, class Default, class First, class... Rest>
struct FindProperty<Wanted, Default, First, Rest...> : FindProperty<Wanted, Default, Rest...> {};
template <Property Wanted, class Default, class First, class... Rest>
  requires(property_of<std::remove_cv_t<First>> == Wanted)
struct FindProperty<Wanted, Default, First, Rest...> {
  static_assert(
      ((property_of<std::remove_cv_t<Rest>> != Wanted) && ...),
      "A policy takes at most one of each: execution space, Schedule, IndexType, "
      "LaunchBounds, Rank and work tag. Any type that is none of the others is a work tag.");
  using type = std::remove_cv_t<First>;
};

template <class T>
struct IntegerOf {
  using type = T;
};
template <class Integer>
struct IntegerOf<IndexType<Integer>> {
  using type = Integer;
};

template <class... Given>
struct PolicyTraits {
 private:
  template <Property Wanted, class Default>
  using Find = typename FindProperty<Wanted, Default, Given...>::type;

 public:
  using execution_space = typename Find<Property::space, DefaultExecutionSpace>::execution_space;
  using schedule_type = Find<Property::schedule, Schedule<Static>>;
  using launch_bounds = Find<Property::bounds, LaunchBounds<>>;
  using iteration_pattern = Find<Property::pattern, void>;
  using work_item_property = Find<Property::hint, WorkItemHint<0>>;
  using work_tag = Find<Property::tag, void>;
  using index_type =
      typename IntegerOf<Find<Property::index, typename execution_space::size_type>>::type;

  // What a functor is passed. A GPU's size_type has 32 bits and no sign, which suits few ranges, so
  // there the default is wider than index_type.
  using argument_type = typename IntegerOf<Find<
      Property::index, std::conditional_t<sizeof(index_type) < 8, std::int64_t, index_type>>>::type;

  static constexpr bool index_type_is_defaulted = std::is_void_v<Find<Property::index, void>>;
  static constexpr bool is_dynamic = std::is_same_v<schedule_type, Schedule<Dynamic>>;

  static_assert(std::is_void_v<work_tag> || std::is_class_v<work_tag> || std::is_enum_v<work_tag>,
                "A policy's work tag must be an empty class.");
};

}  // namespace detail

namespace Experimental {

struct WorkItemProperty {
  using None_t = detail::WorkItemHint<0>;
  using HintLightWeight_t = detail::WorkItemHint<1>;
  using HintHeavyWeight_t = detail::WorkItemHint<2>;
  using HintRegular_t = detail::WorkItemHint<4>;
  using HintIrregular_t = detail::WorkItemHint<8>;

  static constexpr None_t None{};
  static constexpr HintLightWeight_t HintLightWeight{};
  static constexpr HintHeavyWeight_t HintHeavyWeight{};
  static constexpr HintRegular_t HintRegular{};
  static constexpr HintIrregular_t HintIrregular{};
};

template <class Policy, unsigned Flags>
Policy require(const Policy& policy, detail::WorkItemHint<Flags>) {
  return policy;
}

struct MaximizeOccupancy {};
struct DesiredOccupancy {
  explicit constexpr DesiredOccupancy(int percent) : value(percent) {}
  int value;
};

// Like the hints above, a preferred occupancy changes nothing.
template <class Policy, class Occupancy>
  requires std::is_same_v<Occupancy, MaximizeOccupancy> ||
           std::is_same_v<Occupancy, DesiredOccupancy>
Policy prefer(const Policy& policy, Occupancy) {
  return policy;
}

}  // namespace Experimental
}  // namespace Kokkos

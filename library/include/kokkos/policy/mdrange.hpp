// MDRangePolicy: a loop nest over several indices.
#pragma once

#include <kokkos/base/array.hpp>
#include <kokkos/base/error.hpp>
#include <kokkos/policy/range.hpp>

#include <cstdint>
#include <initializer_list>
#include <limits>

namespace Kokkos {
namespace detail {

// A natural order runs along the contiguous index of the space's default layout.
template <class Space>
constexpr Iterate resolved(Iterate order) {
  if (order != Iterate::Default) return order;
  return std::is_same_v<typename Space::array_layout, LayoutLeft> ? Iterate::Left : Iterate::Right;
}

struct Coordinate {
  template <Bound Integer>
  Coordinate(Integer number) : value(static_cast<std::int64_t>(number)) {}

  std::int64_t value;
};

// Bounds or tile sizes as a parameter: a braced list whose integers may differ in type, a C array,
// an Array or an initializer_list. Tiles may be fewer than `Rank`; bounds may not.
template <std::size_t Rank, bool Whole>
struct Point {
  template <Bound... Integer>
    requires(Whole ? sizeof...(Integer) == Rank : sizeof...(Integer) <= Rank)
  Point(Integer... values) : at{{static_cast<std::int64_t>(values)...}} {}

  template <Bound Integer, std::size_t N>
    requires(Whole ? N == Rank : N <= Rank)
  Point(const Integer (&values)[N]) {
    for (std::size_t r = 0; r < N; ++r) at[r] = static_cast<std::int64_t>(values[r]);
  }

  // Double braces around integers of different types, as in {{n, 1}}.
  template <std::size_t N>
    requires(Whole ? N == Rank : N <= Rank)
  Point(const Coordinate (&values)[N]) {
    for (std::size_t r = 0; r < N; ++r) at[r] = values[r].value;
  }

  template <Bound Integer, std::size_t N>
    requires(Whole ? N == Rank : N <= Rank)
  Point(const Array<Integer, N>& values) {
    for (std::size_t r = 0; r != N; ++r) at[r] = static_cast<std::int64_t>(values[r]);
  }

  // Deducing the list leaves braces to the constructors above, which check their length sooner.
  template <class List>
    requires std::is_same_v<List, std::initializer_list<typename List::value_type>>
  Point(List values) {
    if (Whole ? values.size() != Rank : values.size() > Rank)
      abort_with("Kokkos::MDRangePolicy: a policy of rank %zu was given a list of %zu numbers.",
                 Rank, values.size());
    std::size_t r = 0;
    for (const auto value : values) at[r++] = static_cast<std::int64_t>(value);
  }

  Array<std::int64_t, Rank> at{};
};

}  // namespace detail

// The points of a box, from `lower` up to but not including `upper`. The properties are those of
// RangePolicy, and a Rank. Without tiles, the engine divides the box to suit the hardware.
//
//   Kokkos::parallel_for("stencil", Kokkos::MDRangePolicy({1, 1}, {nx - 1, ny - 1}),
//                        KOKKOS_LAMBDA(int i, int j) { next(i, j) = now(i - 1, j) + now(i + 1, j);
//                        });
template <class... Properties>
class MDRangePolicy : public detail::PolicyTraits<Properties...> {
 public:
  using traits = detail::PolicyTraits<Properties...>;
  using execution_policy = MDRangePolicy;
  using typename traits::execution_space;
  using typename traits::index_type;
  using typename traits::iteration_pattern;
  using member_type = index_type;

 private:
  // Deducing a policy's type instantiates MDRangePolicy<>, so only constructing one is refused.
  static constexpr bool has_rank = !std::is_void_v<iteration_pattern>;
  using Pattern = std::conditional_t<has_rank, iteration_pattern, Rank<2>>;

 public:
  static constexpr int rank = Pattern::rank;
  static constexpr Iterate outer_direction =
      detail::resolved<execution_space>(Pattern::outer_direction);
  static constexpr Iterate inner_direction =
      detail::resolved<execution_space>(Pattern::inner_direction);

  // Serial and Checked keep the order of a plain loop. The tracer asks what a GPU would do.
  static constexpr bool impl_order_is_free =
      (rank > 1) && (Pattern::outer_direction == Iterate::Default) &&
      (Pattern::inner_direction == Iterate::Default) &&
      (execution_space::backend.threaded || execution_space::backend.device_code ||
       (detail::tracer::enabled && execution_space::backend.simulates_device()));

  using array_index_type = std::int64_t;
  using point_type = Array<array_index_type, rank>;
  using tile_type = Array<array_index_type, rank>;

 private:
  using Corner = detail::Point<rank, true>;
  using Tile = detail::Point<rank, false>;

 public:
  MDRangePolicy() = default;

  // A template, so that the next one wins: {0, 0} is also a GPU's null stream and `false`.
  template <class = void>
  // NOLINTNEXTLINE(modernize-pass-by-value): the reference's signature
  MDRangePolicy(const execution_space& space, const Corner& lower, const Corner& upper,
                const Tile& tile = {})
      : m_space(space), m_lower(lower.at), m_upper(upper.at), m_tile(tile.at) {
    static_assert(has_rank,
                  "An MDRangePolicy needs a rank: add Kokkos::Rank<N> to its template arguments.");
    for (int r = 0; r < rank; ++r)
      detail::check_bounds_of("MDRangePolicy", r, m_lower[r], m_upper[r],
                              detail::bound_limits<traits>);
  }

  MDRangePolicy(const Corner& lower, const Corner& upper, const Tile& tile = {})
      : MDRangePolicy(execution_space(), lower, upper, tile) {}

  template <class... Others>
  MDRangePolicy(const MDRangePolicy<Others...>& other)
      : MDRangePolicy(other.m_space, other.m_lower, other.m_upper, other.m_tile) {}

  KOKKOS_FUNCTION const execution_space& space() const { return m_space; }

  // Tiles that serve well when a program has to give some. Without any, the engine does better: a
  // host does not tile at all, and a GPU fits its blocks to the extents.
  tile_type tile_size_recommended() const {
    tile_type tile;
    for (int d = 0; d < rank; ++d) {
      const int r = index_of(d);
      const array_index_type whole = m_upper[r] > m_lower[r] ? m_upper[r] - m_lower[r] : 1;
      tile[r] = d == 0 ? (on_gpu ? 64 : whole) : d == 1 ? 4 : 1;
    }
    return tile;
  }
  int max_total_tile_size() const { return on_gpu ? 1024 : std::numeric_limits<int>::max(); }

  detail::Loop loop() const {
    detail::Loop loop{m_space.instance_ref(), rank, {}, {}, outer_direction != inner_direction,
                      traits::is_dynamic,     0};
    for (int d = 0; d < rank; ++d) {
      loop.box.begin[d] = m_lower[index_of(d)];
      loop.box.end[d] = m_upper[index_of(d)];
      loop.tile[d] = m_tile[index_of(d)];
    }
    return loop;
  }

  // Programs read these. A tile size of 0 leaves the choice to the engine.
  execution_space m_space;
  point_type m_lower{};
  point_type m_upper{};
  tile_type m_tile{};

 private:
  static constexpr bool on_gpu = execution_space::backend.device_code;

  // The functor's index that is the `d`th fastest.
  static constexpr int index_of(int d) {
    return inner_direction == Iterate::Left ? d : rank - 1 - d;
  }
};

// Braced lists and C arrays deduce the rank.
template <class L, class U, std::size_t N, class T = int, std::size_t M = 1>
MDRangePolicy(const L (&)[N], const U (&)[N], const T (&)[M] = {}) -> MDRangePolicy<Rank<N>>;
template <class L, class U, std::size_t N, class T = int, std::size_t M = 1>
MDRangePolicy(const DefaultExecutionSpace&, const L (&)[N], const U (&)[N], const T (&)[M] = {})
    -> MDRangePolicy<Rank<N>>;
template <detail::OtherExecutionSpace Space, class L, class U, std::size_t N, class T = int,
          std::size_t M = 1>
MDRangePolicy(const Space&, const L (&)[N], const U (&)[N], const T (&)[M] = {})
    -> MDRangePolicy<Space, Rank<N>>;

// So do Arrays.
template <class T, std::size_t N, std::size_t M = N>
MDRangePolicy(const Array<T, N>&, const Array<T, N>&, const Array<T, M>& = {})
    -> MDRangePolicy<Rank<N>>;
template <class T, std::size_t N, std::size_t M = N>
MDRangePolicy(const DefaultExecutionSpace&, const Array<T, N>&, const Array<T, N>&,
              const Array<T, M>& = {}) -> MDRangePolicy<Rank<N>>;
template <detail::OtherExecutionSpace Space, class T, std::size_t N, std::size_t M = N>
MDRangePolicy(const Space&, const Array<T, N>&, const Array<T, N>&, const Array<T, M>& = {})
    -> MDRangePolicy<Space, Rank<N>>;

}  // namespace Kokkos

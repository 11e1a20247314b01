// RangePolicy: a loop over one index.
#pragma once

#include <kokkos/policy/box.hpp>
#include <kokkos/policy/properties.hpp>

#include <cstdint>

namespace Kokkos {

// How many indices a dynamic schedule hands out at a time.
struct ChunkSize {
  ChunkSize(int size) : value(size) {}
  int value;
};

namespace detail {

template <class T>
concept Bound = std::is_convertible_v<T, std::int64_t>;

// With the default index type every bound is allowed, and the functor's parameter sets the limits.
template <class Traits>
inline constexpr IndexLimits bound_limits = limits_of<
    std::conditional_t<Traits::index_type_is_defaulted, std::int64_t, typename Traits::index_type>>;

}  // namespace detail

// The indices [begin, end), on an instance of an execution space. The properties, in any order, are
// a space, a Schedule, an IndexType, LaunchBounds and a work tag. Reversed bounds abort.
//
//   Kokkos::parallel_for("interior", Kokkos::RangePolicy(space, 1, n - 1), functor);
template <class... Properties>
class RangePolicy : public detail::PolicyTraits<Properties...> {
 public:
  using traits = detail::PolicyTraits<Properties...>;
  using execution_policy = RangePolicy;
  using typename traits::execution_space;
  using typename traits::index_type;
  using member_type = index_type;

  static constexpr int rank = 1;

  RangePolicy() = default;

  template <detail::Bound Begin, detail::Bound End>
  // NOLINTNEXTLINE(modernize-pass-by-value): the reference's signature
  RangePolicy(const execution_space& space, Begin begin, End end, ChunkSize chunk = ChunkSize(0))
      : space_(space),
        begin_(static_cast<std::int64_t>(begin)),
        end_(static_cast<std::int64_t>(end)),
        chunk_(chunk.value) {
    detail::check_bounds_of("RangePolicy", 0, begin_, end_, detail::bound_limits<traits>);
  }

  template <detail::Bound Begin, detail::Bound End>
  RangePolicy(Begin begin, End end, ChunkSize chunk = ChunkSize(0))
      : RangePolicy(execution_space(), begin, end, chunk) {}

  template <class... Others>
  RangePolicy(const RangePolicy<Others...>& other)
      : RangePolicy(other.space_, other.begin_, other.end_, ChunkSize(other.chunk_)) {}

  KOKKOS_FUNCTION const execution_space& space() const { return space_; }

  // Wider than member_type on a GPU, whose default index type cannot hold every bound.
  using bound_type = typename traits::argument_type;
  KOKKOS_FUNCTION bound_type begin() const { return static_cast<bound_type>(begin_); }
  KOKKOS_FUNCTION bound_type end() const { return static_cast<bound_type>(end_); }

  member_type chunk_size() const { return chunk_ > 0 ? chunk_ : begin_ < end_ ? 1 : 0; }
  RangePolicy& set_chunk_size(int size) {
    chunk_ = size;
    return *this;
  }

  detail::Loop loop() const {
    return {space_.instance_ref(), 1, {{begin_}, {end_}}, {}, false, traits::is_dynamic, chunk_};
  }

 private:
  template <class...>
  friend class RangePolicy;

  execution_space space_;
  std::int64_t begin_ = 0;
  std::int64_t end_ = 0;
  int chunk_ = 0;
};

namespace detail {

// In deduction guides: the default space is left out of the policy's type.
template <class Space>
concept OtherExecutionSpace =
    is_execution_space_v<Space> && !std::is_same_v<Space, DefaultExecutionSpace>;

}  // namespace detail

template <detail::OtherExecutionSpace Space, detail::Bound Begin, detail::Bound End>
RangePolicy(const Space&, Begin, End) -> RangePolicy<Space>;
template <detail::OtherExecutionSpace Space, detail::Bound Begin, detail::Bound End>
RangePolicy(const Space&, Begin, End, ChunkSize) -> RangePolicy<Space>;
template <detail::Bound Begin, detail::Bound End>
RangePolicy(const DefaultExecutionSpace&, Begin, End) -> RangePolicy<>;
template <detail::Bound Begin, detail::Bound End>
RangePolicy(const DefaultExecutionSpace&, Begin, End, ChunkSize) -> RangePolicy<>;

}  // namespace Kokkos

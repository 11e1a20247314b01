// The patterns inside a team kernel: for, reduce and scan over a nested range, and single.
// They are written once, over the TeamThread that each engine supplies.
#pragma once

#include <kokkos/parallel/values.hpp>
#include <kokkos/policy/nested.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos {
namespace detail {

template <class Result>
KOKKOS_FORCEINLINE_FUNCTION auto& variable_of(Result& result) {
  if constexpr (ReducerArgument<Result>)
    return result.reference();
  else if constexpr (is_view_v<Result>)
    return result();
  else
    return result;
}

template <class Range, class Functor, class Ops, std::size_t... N, class... Result>
KOKKOS_FORCEINLINE_FUNCTION void reduce_nested(const Range& range, const Functor& functor,
                                               const Ops& ops, std::index_sequence<N...>,
                                               Result&... result) {
  static_assert(Ops::can_join,
                "This result cannot be summed. Give its type operator+=, or pass a reducer.");
  typename Ops::value_type value = ops.identity();
  const auto add = [&](auto... index) {
    using Copies = ByCopy<TypeList<decltype(index)...>,
                          decltype(detail::accumulator<N, sizeof...(N)>(value))...>;
    static_assert(!Copies::template in<Functor>,
                  "The functor of a nested reduction takes its accumulator by copy, so all that it "
                  "adds is lost. Take it by reference.");
    functor(index..., detail::accumulator<N, sizeof...(N)>(value)...);
  };
  if constexpr (Ops::needs_runs && requires { range.end; })
    range.each_in_run(add);
  else if constexpr (Range::level != Level::lanes && requires { range.end; })
    range.each_counted(add);
  else
    range.each(add);
  range.member.thread().template join<Range::level>(value, ops);
  ops.final(value);
  ((detail::variable_of(result) = detail::accumulator<N, sizeof...(N)>(value)), ...);
}

// Returns the total.
template <class Range, class Functor, class Ops>
KOKKOS_FUNCTION auto scan_nested(const Range& range, const Functor& functor, const Ops& ops) {
  static_assert(Ops::can_join,
                "This value cannot be summed. Give its type operator+=, or pass a reducer.");
  using Index = typename Range::index_type;
  using Value = typename Ops::value_type;
  static_assert(!ByCopy<TypeList<Index>, Value&, bool>::template in<Functor>,
                "The functor of a nested scan takes its value by copy, so all that it adds is "
                "lost. Take it by reference.");
  constexpr Level level = Range::level;
  const auto& thread = range.member.thread();
  const auto width = static_cast<Index>(thread.template width<level>());
  Value total = ops.identity();

  if constexpr (std::remove_cvref_t<decltype(thread)>::shares_are_contiguous) {
    // A thread gets other indices here than in the loop before, which on a GPU it would not.
    KOKKOSCTL_IF_TRACED(thread.template barrier<level>();)
    Value value = ops.identity();
    if (width > 1) {
      range.each_in_run([&](Index i) { functor(i, value, false); });
      value = thread.template scan<level>(value, total, ops);
    }
    range.each_in_run([&](Index i) { functor(i, value, true); });
    if (width == 1) return value;
  } else {
    const auto rank = static_cast<Index>(thread.template rank<level>());
    for (Index first = range.start; first < range.end; first += width) {
      const bool inside = detail::stays_below(first, rank, range.end);
      Value mine = ops.identity();
      if (inside) functor(first + rank, mine, false);
      Value row;
      Value before = thread.template scan<level>(mine, row, ops);
      Value value = total;
      ops.join(value, before);
      if (inside) functor(first + rank, value, true);
      ops.join(total, row);
      if (!detail::stays_below(first, width, range.end)) break;
    }
  }
  thread.template barrier<level>();  // programs read what the final calls wrote, without their own
  return total;
}

}  // namespace detail

// Shares a nested range among the threads or lanes that it names, all of which must make the call.
// It ends with no team barrier.
template <detail::NestedPolicy Range, class Functor>
KOKKOS_FORCEINLINE_FUNCTION void parallel_for(const Range& range, const Functor& functor) {
  range.each(functor);
  // The lanes of a thread go on as one, so each must see what the others wrote.
  if constexpr (Range::level == detail::Level::lanes)
    range.member.thread().template barrier<detail::Level::lanes>();
}

// The same as a reduction. Each thread or lane gets the whole result.
template <detail::NestedPolicy Range, class Functor, class Result>
KOKKOS_FORCEINLINE_FUNCTION void parallel_reduce(const Range& range, const Functor& functor,
                                                 Result&& result) {
  using Plain = std::remove_cvref_t<Result>;
  using Value = detail::ValueOf<Result>;
  constexpr std::index_sequence<0> one;
  if constexpr (is_reducer_v<Plain>)
    detail::reduce_nested(range, functor, detail::ReduceOps<Value, Plain>(result), one, result);
  else
    detail::reduce_nested(range, functor, detail::ReduceOps<Value, Functor>(functor), one, result);
}

template <detail::NestedPolicy Range, class Functor, class... Result>
  requires(sizeof...(Result) > 1)
KOKKOS_FORCEINLINE_FUNCTION void parallel_reduce(const Range& range, const Functor& functor,
                                                 Result&&... result) {
  auto reducer = detail::combined(result...);
  using Reducer = decltype(reducer);
  detail::reduce_nested(range, functor,
                        detail::ReduceOps<typename Reducer::value_type, Reducer>(reducer),
                        std::index_sequence_for<Result...>{}, result...);
}

// The same as a scan. Each thread or lane gets the total, and sees what the others wrote.
template <detail::NestedPolicy Range, class Functor, class Total>
KOKKOS_FUNCTION void parallel_scan(const Range& range, const Functor& functor, Total&& total) {
  using Plain = std::remove_cvref_t<Total>;
  using Value = detail::ValueOf<Total>;
  if constexpr (is_reducer_v<Plain>)
    total.reference() = detail::scan_nested(range, functor, detail::ReduceOps<Value, Plain>(total));
  else
    detail::variable_of(total) =
        detail::scan_nested(range, functor, detail::ReduceOps<Value, Functor>(functor));
}

template <detail::NestedPolicy Range, class Functor>
KOKKOS_FUNCTION void parallel_scan(const Range& range, const Functor& functor) {
  using Value = detail::DeclaredValue<true, Functor, void>;
  static_assert(!std::is_void_v<Value>,
                "parallel_scan cannot see what this functor accumulates. Pass a total.");
  if constexpr (!std::is_void_v<Value>)
    detail::scan_nested(range, functor, detail::ReduceOps<Value, Functor>(functor));
}

// Calls the functor once for the team (PerTeam) or once for each thread (PerThread). The team does
// not wait for it.
template <detail::Level Among, class Member, class Functor>
KOKKOS_FORCEINLINE_FUNCTION void single(detail::Once<Among, Member> once, const Functor& functor) {
  KOKKOSCTL_IF_TRACED(detail::tracer::begin_single();)
  if (once.member.thread().template rank<Among>() == 0) functor();
  KOKKOSCTL_IF_TRACED(detail::tracer::end_single();)
  once.member.thread().template barrier<detail::Level::lanes>();
}

// The same, but all wait and get the value that the functor leaves.
template <detail::Level Among, class Member, class Functor, class T>
KOKKOS_FORCEINLINE_FUNCTION void single(detail::Once<Among, Member> once, const Functor& functor,
                                        T& value) {
  KOKKOSCTL_IF_TRACED(detail::tracer::begin_single();)
  if (once.member.thread().template rank<Among>() == 0) functor(value);
  KOKKOSCTL_IF_TRACED(detail::tracer::end_single();)
  once.member.thread().template broadcast<Among>(value, 0);
}

}  // namespace Kokkos

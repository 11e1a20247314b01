// parallel_scan: calls a functor for each index of a range, with the join of all that came before.
#pragma once

#include <kokkos/parallel/dispatch.hpp>
#include <kokkos/parallel/values.hpp>

#include <type_traits>

namespace Kokkos {
namespace detail {

template <class Functor, class Tag, class... Total>
struct ScanValue {
  using type = DeclaredValue<true, Functor, Tag>;
};
template <class Functor, class Tag, class Total>
struct ScanValue<Functor, Tag, Total> {
  using type = ValueOf<Total>;
};

}  // namespace detail

// Calls `functor(i, value, is_final)`, which adds the part of index `i` to `value`. For each index
// there is exactly one call with `is_final` true, in which `value` starts as the join of all
// earlier parts. Other calls may come before it, and must store nothing. The call waits for a total
// that the host is to hold, and is otherwise queued like parallel_for.
//
//   Kokkos::parallel_scan("offsets", n, KOKKOS_LAMBDA(int i, int& before, bool is_final) {
//     if (is_final) offset(i) = before;
//     before += count(i);
//   }, total);
template <detail::PolicyOrCount Given, class Functor, class... Total>
  requires(sizeof...(Total) <= 1)
void parallel_scan(detail::Label label, const Given& policy, const Functor& functor,
                   Total&&... total) {
  using Policy = detail::PolicyOf<Given, Functor>;
  using Value = typename detail::ScanValue<Functor, typename Policy::work_tag, Total...>::type;
  static_assert(
      requires(Policy range) { range.begin(); }, "parallel_scan takes a RangePolicy or a count.");
  static_assert(!std::is_void_v<Value>,
                "parallel_scan cannot see what this functor accumulates. Pass a total, or give the "
                "functor a value_type.");
  static_assert(!std::is_array_v<Value>, "parallel_scan takes no run-time array. Use a struct.");
  static_assert(
      !(is_reducer_v<std::remove_cvref_t<Total>> || ...),
      "parallel_scan over a RangePolicy takes no reducer. Give the functor init and join.");

  using Ops = typename detail::FunctorOps<Policy, Functor, Value>::type;
  using Binding = detail::Binding<Policy, Functor, 1, Value&, bool>;
  static_assert(Binding::callable,
                "The functor of parallel_scan needs a const operator() that takes the work tag, if "
                "the policy has one, then an index, a reference to the total's type, and a bool.");
  static_assert(!detail::binds_a_copy<Binding>,
                "The functor of parallel_scan takes its value by copy, so all that it adds is "
                "lost. Take it by reference.");
  static_assert(
      Ops::can_join,
      "This value cannot be summed. Give its type operator+=, or give the functor a join.");

  if constexpr (Binding::callable) {
    const detail::Loop loop = Binding::work(detail::as_policy(policy, functor), functor, label);
    const typename detail::FunctorOps<Policy, Functor, Value>::Reducer reducer{};
    const detail::Destination to[] = {detail::destination_of(total)..., {}};
    const detail::Results results = detail::results_of(
        Ops(detail::reducer_of(functor, reducer)), to, sizeof...(Total), loop.where.backend, label);
    const detail::hooks::Scope reported(
        detail::hooks::Event::parallel_scan, label,
        detail::hooks::signature<Functor, typename Policy::work_tag>(), loop, &results);
    detail::EngineOf<Policy>::template scan<typename Binding::Call, Ops>(label, loop, functor,
                                                                         reducer, results);
  }
}

template <detail::PolicyOrCount Given, class Functor, class... Total>
  requires(sizeof...(Total) <= 1)
void parallel_scan(const Given& policy, const Functor& functor, Total&&... total) {
  Kokkos::parallel_scan("", policy, functor, static_cast<Total&&>(total)...);
}

}  // namespace Kokkos

// parallel_reduce: calls a functor for each point or team of a policy, and joins what they add up.
#pragma once

#include <kokkos/parallel/dispatch.hpp>
#include <kokkos/parallel/values.hpp>

#include <type_traits>

namespace Kokkos {
namespace detail {

// The result arguments decide a reduction's ReduceOps, its reducer and its Binding.
template <class Policy, class Functor, class... Result>
struct ReductionOf {
  using Reducer = decltype(detail::combined(std::declval<const Result&>()...));
  using Ops = detail::ReduceOps<typename Reducer::value_type, Reducer>;
  using Binding = detail::Binding<Policy, Functor, sizeof...(Result), ValueOf<Result>&...>;

  static Reducer reducer(const Result&... results) { return detail::combined(results...); }
};

template <class Policy, class Functor, ReducerArgument Result>
struct ReductionOf<Policy, Functor, Result> {
  using Reducer = Result;
  using Ops = detail::ReduceOps<ValueOf<Result>, Result>;
  using Binding = detail::Binding<Policy, Functor, 1, typename Ops::reference>;

  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it outlives the launch
  static const Reducer& reducer(const Result& reducer) { return reducer; }
};

template <class Policy, class Functor, class Value>
struct ReductionByFunctor {
  using Reducer = typename FunctorOps<Policy, Functor, Value>::Reducer;
  using Ops = typename FunctorOps<Policy, Functor, Value>::type;
  using Binding = detail::Binding<Policy, Functor, 1, typename Ops::reference>;

  template <class... Result>
  static Reducer reducer(const Result&...) {
    return {};
  }
};

template <class Policy, class Functor, class Result>
struct ReductionOf<Policy, Functor, Result>
    : ReductionByFunctor<Policy, Functor,
                         std::conditional_t<ReducesArray<Functor> && takes_array<Result>,
                                            ValueOf<Result>[], ValueOf<Result>>> {};

// With no result, the functor's final() does something with the value.
template <class Policy, class Functor>
struct ReductionOf<Policy, Functor>
    : ReductionByFunctor<Policy, Functor,
                         DeclaredValue<false, Functor, typename Policy::work_tag>> {};

}  // namespace detail

// As parallel_for, but the functor also gets one accumulator for each result, and the accumulators
// of all threads are joined. A result is a variable, an array or a View, which is summed unless the
// functor has `init` and `join`; or it is a reducer, such as Kokkos::Max. Its old value is
// replaced.
//
// The call waits for a result that the host is to hold. A View that a GPU can reach gets its result
// when the queued kernel has run.
//
//   double dot;
//   Kokkos::parallel_reduce("dot", n, KOKKOS_LAMBDA(int i, double& sum) {
//     sum += x(i) * y(i);
//   }, dot);
template <detail::PolicyOrCount Given, class Functor, class... Result>
void parallel_reduce(detail::Label label, const Given& policy, const Functor& functor,
                     Result&&... result) {
  using Policy = detail::PolicyOf<Given, Functor>;
  static_assert(sizeof...(Result) <= detail::max_results,
                "parallel_reduce takes up to 32 results.");
  static_assert(((std::is_lvalue_reference_v<Result> || std::is_pointer_v<Result> ||
                  is_view_v<Result> || is_reducer_v<Result>) &&
                 ...),
                "A result of parallel_reduce must be a variable, a pointer, a View or a reducer.");
  if constexpr (sizeof...(Result) == 0)
    static_assert(!std::is_void_v<detail::DeclaredValue<false, Functor, typename Policy::work_tag>>,
                  "With no result, the functor of parallel_reduce needs a value_type.");

  using Reduction = detail::ReductionOf<Policy, Functor, std::remove_cvref_t<Result>...>;
  using Ops = typename Reduction::Ops;
  using Binding = typename Reduction::Binding;
  static_assert(Binding::callable,
                "The functor of parallel_reduce needs a const operator() that takes the work tag, "
                "if the policy has one, then the indices or a team member, and then a reference to "
                "each result's own type.");
  static_assert(!detail::binds_a_copy<Binding>,
                "The functor takes its accumulator by copy, so all that it adds is lost. Take it "
                "by reference, as in (int i, double& sum).");
  static_assert(Ops::can_join,
                "This result cannot be summed. Give its type operator+=, give the functor a join, "
                "or pass a reducer.");

  if constexpr (Binding::callable) {
    const auto work = Binding::work(detail::as_policy(policy, functor), functor, label);
    const auto& reducer = Reduction::reducer(result...);
    const detail::Destination to[] = {detail::destination_of(result)..., {}};
    const detail::Results results =
        detail::results_of(Ops(detail::reducer_of(functor, reducer)), to, sizeof...(Result),
                           work.where.backend, label);
    const detail::hooks::Scope reported(
        detail::hooks::Event::parallel_reduce, label,
        detail::hooks::signature<Functor, typename Policy::work_tag>(), work, &results);
    detail::EngineOf<Policy>::template reduce<typename Binding::Call, Ops>(label, work, functor,
                                                                           reducer, results);
  }
}

template <detail::PolicyOrCount Given, class Functor, class... Result>
void parallel_reduce(const Given& policy, const Functor& functor, Result&&... result) {
  Kokkos::parallel_reduce("", policy, functor, static_cast<Result&&>(result)...);
}

}  // namespace Kokkos

// Answers a TeamPolicy's questions about sizes, by asking its engine about the very kernel that a
// launch would run.
#pragma once

#include <kokkos/parallel/parallel_reduce.hpp>

#include <type_traits>

namespace Kokkos::detail {

template <class Policy>
struct TeamLimits {
  using Engine = EngineOf<Policy>;

  template <class Functor>
  static TeamSizes team_sizes(const Policy& policy, const Functor& functor, ParallelForTag) {
    using Call = typename Binding<Policy, Functor, 0>::Call;
    return Engine::template team_sizes<Call, Functor>(detail::league_of(policy, functor));
  }

  template <class Functor>
  static TeamSizes team_sizes(const Policy& policy, const Functor& functor, ParallelReduceTag) {
    if constexpr (std::is_void_v<DeclaredValue<false, Functor, typename Policy::work_tag>>)
      return of_any(detail::league_of(policy, functor));
    else
      return of_reduction<ReductionOf<Policy, Functor>>(policy, functor);
  }

  template <class Functor, class Result>
  static TeamSizes team_sizes(const Policy& policy, const Functor& functor, const Result&,
                              ParallelReduceTag) {
    return of_reduction<ReductionOf<Policy, Functor, Result>>(policy, functor);
  }

  static int most_lanes() { return Engine::most_lanes(); }
  static int most_scratch(int level) { return Engine::most_scratch(level); }

 private:
  static TeamSizes of_any(const League& league) {
    return Engine::team_sizes_of_any(league, Policy::launch_bounds::maxTperB);
  }

  template <class Reduction, class Functor>
  static TeamSizes of_reduction(const Policy& policy, const Functor& functor) {
    if constexpr (Reduction::Binding::callable)
      return Engine::template team_sizes<typename Reduction::Binding::Call, Functor,
                                         typename Reduction::Ops, typename Reduction::Reducer>(
          detail::league_of(policy, functor));
    else
      return of_any(detail::league_of(policy, functor));
  }
};

}  // namespace Kokkos::detail

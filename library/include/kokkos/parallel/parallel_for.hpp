// parallel_for: calls a functor once for each point or team of a policy.
#pragma once

#include <kokkos/parallel/dispatch.hpp>

namespace Kokkos {

// Calls `functor(i)` for each index of a RangePolicy or below a count, `functor(i, j, ...)` for
// each point of an MDRangePolicy, or `functor(team)` on each thread of a TeamPolicy. The calls come
// in no set order. On a host they have finished on return. On a GPU they are only queued on the
// policy's instance, so the host waits by a fence or a deep_copy before it reads their results.
//
//   Kokkos::parallel_for("axpy", n, KOKKOS_LAMBDA(int i) { y(i) += a * x(i); });
template <detail::PolicyOrCount Given, class Functor>
  requires(!std::is_integral_v<Given>)
void parallel_for(detail::Label label, const Given& policy, const Functor& functor) {
  using Policy = detail::PolicyOf<Given, Functor>;
  using Binding = detail::Binding<Policy, Functor, 0>;
  static_assert(Binding::callable,
                "The functor of parallel_for needs a const operator() that takes the work tag, if "
                "the policy has one, and then one index for each dimension or a team member.");
  if constexpr (Binding::callable) {
    const auto work = Binding::work(detail::as_policy(policy, functor), functor, label);
    const detail::hooks::Scope reported(
        detail::hooks::Event::parallel_for, label,
        detail::hooks::signature<Functor, typename Policy::work_tag>(), work, nullptr);
    detail::EngineOf<Policy>::template run<typename Binding::Call>(label, work, functor);
  }
}

template <detail::PolicyOrCount Given, class Functor>
  requires(!std::is_integral_v<Given>)
void parallel_for(const Given& policy, const Functor& functor) {
  Kokkos::parallel_for("", policy, functor);
}

// A count is taken by value: programs pass `static const` members that have no definition.
template <class Count, class Functor>
  requires std::is_integral_v<Count>
void parallel_for(detail::Label label, Count count, const Functor& functor) {
  Kokkos::parallel_for(label, detail::as_policy(count, functor), functor);
}

template <class Count, class Functor>
  requires std::is_integral_v<Count>
void parallel_for(Count count, const Functor& functor) {
  Kokkos::parallel_for("", detail::as_policy(count, functor), functor);
}

}  // namespace Kokkos

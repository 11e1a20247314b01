// What the three patterns share on their way to an engine.
#pragma once

#include <kokkos/checked/launcher.hpp>
#include <kokkos/gpu/engine.hpp>
#include <kokkos/host/engine.hpp>
#include <kokkos/parallel/call.hpp>
#include <kokkos/runtime/hooks.hpp>

#ifdef KOKKOS_ENABLE_CHECKED_TRACING
#include <kokkos/checked/traced_engine.hpp>
#endif

#include <cstdint>
#include <type_traits>

namespace Kokkos::detail {

template <class Policy>
using EngineOf = typename Policy::execution_space::impl_engine;

// A policy, or a count that stands for a RangePolicy from 0.
template <class T>
concept PolicyOrCount = is_execution_policy_v<T> || Bound<T>;

template <class Policy, class Functor>
decltype(auto) as_policy(const Policy& policy, const Functor&) {
  if constexpr (is_execution_policy_v<Policy>)
    return static_cast<const typename Policy::execution_policy&>(policy);
  else if constexpr (requires { typename Functor::execution_space; })
    return RangePolicy<typename Functor::execution_space::execution_space>(0, policy);
  else if constexpr (requires { typename Functor::device_type; })
    return RangePolicy<typename Functor::device_type::execution_space>(0, policy);
  else
    return RangePolicy<>(0, policy);
}

template <class Policy, class Functor>
using PolicyOf = std::remove_cvref_t<decltype(detail::as_policy(std::declval<Policy>(),
                                                                std::declval<Functor>()))>;

}  // namespace Kokkos::detail

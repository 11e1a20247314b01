// partition_space: new instances that share an instance's hardware.
#pragma once

#include <kokkos/runtime/space_traits.hpp>

#include <array>
#include <type_traits>
#include <utility>

namespace Kokkos::Experimental {

// One new instance for each weight. Work on different instances may run at the same time. A host's
// threads are divided by the weights, with at least one for each part; on a GPU each is a stream.
//
//   const auto [inner, halo] = Kokkos::Experimental::partition_space(space, 3, 1);
template <detail::AnyExecutionSpace Space, class... Weights>
  requires(std::is_arithmetic_v<Weights> && ...)
std::array<Space, sizeof...(Weights)> partition_space(const Space& space, Weights... weights) {
  constexpr std::size_t count = sizeof...(Weights);
  const std::array<double, count> shares{static_cast<double>(weights)...};
  std::array<detail::Tracker, count> instances;
  detail::partition(space.instance_ref(), shares.data(), count, instances.data());
  std::array<Space, count> parts;
  for (std::size_t i = 0; i < count; ++i) parts[i] = Space(std::move(instances[i]));
  return parts;
}

// `Vector` is std::vector. Deducing it spares every other program that header.
template <detail::AnyExecutionSpace Space, template <class...> class Vector, class Weight,
          class Allocator>
Vector<Space> partition_space(const Space& space, const Vector<Weight, Allocator>& weights) {
  static_assert(std::is_arithmetic_v<Weight>, "The weights of partition_space must be numbers.");
  const Vector<double> shares(weights.begin(), weights.end());
  Vector<detail::Tracker> instances(shares.size());
  detail::partition(space.instance_ref(), shares.data(), shares.size(), instances.data());
  return Vector<Space>(instances.begin(), instances.end());
}

}  // namespace Kokkos::Experimental

// The public generators and pools: one of each for every engine.
#pragma once

#include <kokkos/algorithms/random/pool.hpp>

namespace Kokkos {

// NAME is a generator, for one thread, with the draws of generator.hpp. NAME_Pool hands them out in
// kernels, with the members of pool.hpp.
//
//   Kokkos::Random_XorShift64_Pool<> pool(seed);
//   Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
//     auto generator = pool.get_state();
//     x(i) = generator.normal();
//     pool.free_state(generator);
//   });
#define KOKKOSCTL_RANDOM_FAMILY(NAME, ENGINE)                                   \
  template <class DeviceType = DefaultExecutionSpace>                           \
  class NAME : public detail::RandomGenerator<detail::ENGINE, DeviceType> {     \
   public:                                                                      \
    using detail::RandomGenerator<detail::ENGINE, DeviceType>::RandomGenerator; \
  };                                                                            \
  template <class DeviceType = DefaultExecutionSpace>                           \
  class NAME##_Pool : public detail::RandomPool<NAME<DeviceType>> {             \
   public:                                                                      \
    using detail::RandomPool<NAME<DeviceType>>::RandomPool;                     \
    NAME##_Pool() = default;                                                    \
  };                                                                            \
  template <class... Number>                                                    \
  NAME##_Pool(std::uint64_t, Number...)->NAME##_Pool<>;

KOKKOSCTL_RANDOM_FAMILY(Random_XorShift64, XorShift64)
KOKKOSCTL_RANDOM_FAMILY(Random_XorShift1024, XorShift1024)
KOKKOSCTL_RANDOM_FAMILY(Random_SFC64, Sfc64)
KOKKOSCTL_RANDOM_FAMILY(Random_Philox4x32, Philox4x32)

#undef KOKKOSCTL_RANDOM_FAMILY

namespace Experimental {

// The Philox 4x32-10 function itself: 128 random bits for a counter and a key.
KOKKOS_INLINE_FUNCTION constexpr Array<std::uint32_t, 4> philox4x32(
    const Array<std::uint32_t, 4>& counter, const Array<std::uint32_t, 2>& key) {
  return ::Kokkos::detail::Philox4x32::block(counter, key);
}

}  // namespace Experimental
}  // namespace Kokkos

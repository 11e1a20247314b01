// How a functor or reducer reaches a kernel: as a parameter, or through device memory if it is too
// large for that.
#pragma once

#include <kokkos/gpu/launch.hpp>
#include <kokkos/gpu/plans.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos::detail::gpu {

template <class T>
struct Staged {
  const T* address;
};

inline constexpr std::size_t reducer_room = 256;
inline constexpr std::size_t functor_room = vendor::parameter_bytes - reducer_room -
                                            sizeof(Tiling) - sizeof(ReduceWorkspace) -
                                            128;  // for padding

template <class T, std::size_t Room>
using Parameter = std::conditional_t<sizeof(T) <= Room, T, Staged<T>>;

template <std::size_t Room, class T>
Argument argument(const T& object) {
  return {__builtin_addressof(object), sizeof(T) <= Room ? 0 : sizeof(T)};
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION const T& received(const T& parameter) {
  return parameter;  // NOLINT(bugprone-return-const-ref-from-parameter): it outlives the kernel
}
template <class T>
KOKKOS_FORCEINLINE_FUNCTION const T& received(const Staged<T>& parameter) {
  return *parameter.address;
}

}  // namespace Kokkos::detail::gpu

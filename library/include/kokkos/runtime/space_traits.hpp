// Which types are spaces, and which spaces can reach which memory.
#pragma once

#include <kokkos/backend_headers.hpp>
#include <kokkos/runtime/spaces_host.hpp>

#include <type_traits>

// The API marks a type's role by a member alias that names the type itself, or a base of it.
// This defines is_ROLE and is_ROLE_v.
#define KOKKOSCTL_DEFINE_ROLE(ROLE)                                                      \
  template <class T>                                                                     \
  inline constexpr bool is_##ROLE##_v = requires {                                       \
    requires std::is_base_of_v<typename std::remove_cv_t<T>::ROLE, std::remove_cv_t<T>>; \
  };                                                                                     \
  template <class T>                                                                     \
  struct is_##ROLE : std::bool_constant<is_##ROLE##_v<T>> {};

namespace Kokkos {

KOKKOSCTL_DEFINE_ROLE(execution_space)
KOKKOSCTL_DEFINE_ROLE(memory_space)

template <class T>
inline constexpr bool is_device_v = false;
template <class ExecutionSpace, class MemorySpace>
inline constexpr bool is_device_v<Device<ExecutionSpace, MemorySpace>> = true;
template <class T>
inline constexpr bool is_device_v<const T> = is_device_v<T>;
template <class T>
struct is_device : std::bool_constant<is_device_v<T>> {};

template <class T>
inline constexpr bool is_space_v =
    is_device_v<T> || is_execution_space_v<T> || is_memory_space_v<T>;

namespace detail {

template <class T>
concept AnyExecutionSpace = is_execution_space_v<T>;
template <class T>
concept AnySpace = is_space_v<T>;

// Whether a View of `To` memory may refer to `From` memory.
// NOLINTBEGIN(misc-redundant-expression): the two may be the same space
template <class To, class From>
inline constexpr bool memory_assignable =
    std::is_same_v<To, From> || std::is_same_v<To, AnonymousSpace> ||
    std::is_same_v<From, AnonymousSpace> ||
    (To::memory == From::memory &&
     std::is_same_v<From, typename From::execution_space::scratch_memory_space>) ||
    (To::memory == Memory::host && From::memory == Memory::pinned) ||
    (is_devices_own(To::memory) && From::memory == Memory::managed);
// NOLINTEND(misc-redundant-expression)

// Where the host's copy of data in `Space` goes: there itself, if the host can work on it.
template <class Space, bool Reached = host_reaches(Space::memory_space::memory)>
using HostMirrorSpace = std::conditional_t<
    !Reached, HostSpace,
    std::conditional_t<reaches(Space::execution_space::backend, Memory::host), Space,
                       Device<DefaultHostExecutionSpace, typename Space::memory_space>>>;

}  // namespace detail

template <class T>
struct is_space : std::false_type {
  using execution_space = void;
  using memory_space = void;
};
template <detail::AnySpace Space>
struct is_space<Space> : std::true_type {
  using execution_space = typename Space::execution_space;
  using memory_space = typename Space::memory_space;
  using host_mirror_space = detail::HostMirrorSpace<std::remove_cv_t<Space>>;
  using host_execution_space = typename host_mirror_space::execution_space;
  using host_memory_space = typename host_mirror_space::memory_space;
};

// Whether kernels of AccessSpace can use MemorySpace (`accessible`), and whether a View of its
// memory can refer to a View of that (`assignable`).
template <class AccessSpace, class MemorySpace>
struct SpaceAccessibility {
  static_assert(is_space_v<AccessSpace> && is_memory_space_v<MemorySpace>,
                "SpaceAccessibility takes any space, then a memory space.");

  static constexpr bool accessible =
      std::is_same_v<AccessSpace, AnonymousSpace> ||
      detail::reaches(AccessSpace::execution_space::backend, MemorySpace::memory);
  static constexpr bool assignable =
      detail::memory_assignable<typename AccessSpace::memory_space, MemorySpace>;
  static constexpr bool deepcopy = true;

  using space =
      std::conditional_t<std::is_same_v<typename AccessSpace::memory_space, MemorySpace> ||
                             !accessible,
                         AccessSpace, Device<typename AccessSpace::execution_space, MemorySpace>>;
};

}  // namespace Kokkos

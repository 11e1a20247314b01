// The few names of Kokkos::Impl that programs use although they are not public. Nothing in the
// library depends on them.
#pragma once

#include <kokkos/base/error.hpp>
#include <kokkos/copy/deep_copy.hpp>
#include <kokkos/parallel/parallel_for.hpp>
#include <kokkos/policy/team_member.hpp>
#include <kokkos/runtime/malloc.hpp>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

namespace Kokkos {
namespace detail {

std::uint64_t host_ticks() noexcept;

}  // namespace detail

namespace Impl {

[[noreturn]] inline void throw_runtime_exception(const std::string& message) {
  throw std::runtime_error(message);
}

// A counter that rises quickly, in no stated unit. Programs seed generators with it.
KOKKOS_INLINE_FUNCTION std::uint64_t clock_tic() noexcept {
  KOKKOS_IF_ON_HOST((return detail::host_ticks();))
  KOKKOS_IF_ON_DEVICE((return detail::vendor::clock_ticks();))
}

template <class... T>
struct are_integral : std::bool_constant<((std::is_integral_v<T> || std::is_enum_v<T>) && ...)> {};

// The second argument of an atomic reference's constructor from a pointer.
using AtomicViewConstTag = detail::FromAddress;

// The order for an MDRangePolicy that follows a layout's memory.
template <class Layout>
struct layout_iterate_type_selector {
  static constexpr Iterate outer_iteration_pattern =
      std::is_same_v<Layout, LayoutLeft>    ? Iterate::Left
      : std::is_same_v<Layout, LayoutRight> ? Iterate::Right
                                            : Iterate::Default;
  static constexpr Iterate inner_iteration_pattern = outer_iteration_pattern;
};

template <class To, class From>
struct MemorySpaceAccess {
  static constexpr bool assignable = SpaceAccessibility<To, From>::assignable;
  static constexpr bool accessible = SpaceAccessibility<To, From>::accessible;
  static constexpr bool deepcopy = true;
};

// Constructing one copies bytes, in the order of the matching deep_copy.
template <class To, class From, class ExecutionSpace = typename To::execution_space>
class DeepCopy {
  using Target = View<char*, To, MemoryTraits<Unmanaged>>;
  using Source = View<const char*, From, MemoryTraits<Unmanaged>>;

 public:
  DeepCopy(void* to, const void* from, std::size_t bytes) {
    Kokkos::deep_copy(Target(static_cast<char*>(to), bytes),
                      Source(static_cast<const char*>(from), bytes));
  }
  DeepCopy(const ExecutionSpace& space, void* to, const void* from, std::size_t bytes) {
    Kokkos::deep_copy(space, Target(static_cast<char*>(to), bytes),
                      Source(static_cast<const char*>(from), bytes));
  }
};

// Only the functions that deal in addresses: a View's own record is out of a program's reach.
template <class MemorySpace, class Destroy = void>
struct SharedAllocationRecord {
  static void* allocate_tracked(const MemorySpace&, const std::string& label, std::size_t bytes) {
    return Kokkos::kokkos_malloc<MemorySpace>(label, bytes);
  }
  static void* reallocate_tracked(void* address, std::size_t bytes) {
    return Kokkos::kokkos_realloc<MemorySpace>(address, bytes);
  }
  static void deallocate_tracked(void* address) { Kokkos::kokkos_free<MemorySpace>(address); }
};

template <class Functor, class Policy, class ExecutionSpace = typename Policy::execution_space>
class ParallelFor {
 public:
  ParallelFor(Functor functor, Policy policy)
      : functor_(std::move(functor)), policy_(std::move(policy)) {}

  void execute() const { Kokkos::parallel_for(policy_, functor_); }

 private:
  Functor functor_;
  Policy policy_;
};

template <class HostExecutionSpace>
using HostThreadTeamMember = detail::TeamMember<HostExecutionSpace>;
#if defined(KOKKOS_ENABLE_CUDA)
using CudaTeamMember = detail::TeamMember<Cuda>;
#elif defined(KOKKOS_ENABLE_HIP)
using HIPTeamMember = detail::TeamMember<HIP>;
#elif defined(KOKKOS_ENABLE_SYCL)
using SYCLTeamMember = detail::TeamMember<SYCL>;
#endif

}  // namespace Impl
}  // namespace Kokkos

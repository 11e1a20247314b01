// The host's memory spaces and execution spaces.
#pragma once

#include <kokkos/runtime/allocation.hpp>
#include <kokkos/runtime/instance.hpp>

namespace Kokkos {
namespace detail {

template <class Space, Backend Kind>
using HostExecutionSpace = ExecutionSpaceBase<Space, HostSpace, LayoutRight, std::size_t, Kind>;

}  // namespace detail

class HostSpace : public detail::MemorySpaceBase<HostSpace, DefaultHostExecutionSpace, std::size_t,
                                                 detail::Memory::host> {
 public:
  static constexpr const char* name() { return "Host"; }
};

// Lets a View refer to memory of any space. The program answers for where it is accessed.
class AnonymousSpace {
 public:
  using memory_space = AnonymousSpace;
  using execution_space = DefaultExecutionSpace;
  using device_type = Device<execution_space, memory_space>;
  using size_type = std::size_t;

  static constexpr detail::Memory memory = detail::Memory::managed;
  static constexpr const char* name() { return "Anonymous"; }
};

// Asks Serial's constructor for an instance that is independent of the default one.
struct NewInstance {
  explicit NewInstance() = default;
};

class Serial : public detail::HostExecutionSpace<Serial, detail::Backend::serial> {
 public:
  using ExecutionSpaceBase::ExecutionSpaceBase;
  explicit Serial(NewInstance) : ExecutionSpaceBase(detail::make_host_instance(backend, 1)) {}
  Serial() = default;

  static constexpr const char* name() { return "Serial"; }
};

#ifdef KOKKOS_ENABLE_OPENMP
class OpenMP : public detail::HostExecutionSpace<OpenMP, detail::Backend::openmp> {
 public:
  using ExecutionSpaceBase::ExecutionSpaceBase;
  explicit OpenMP(int threads) : ExecutionSpaceBase(detail::make_host_instance(backend, threads)) {}
  OpenMP() = default;

  static constexpr const char* name() { return "OpenMP"; }
};
#endif

#ifdef KOKKOS_ENABLE_THREADS
class Threads : public detail::HostExecutionSpace<Threads, detail::Backend::threads> {
 public:
  using ExecutionSpaceBase::ExecutionSpaceBase;

  static constexpr const char* name() { return "Threads"; }
};
#endif

}  // namespace Kokkos

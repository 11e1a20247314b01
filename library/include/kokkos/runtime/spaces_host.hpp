// The host's memory spaces, and what the execution spaces that run on its threads share.
#pragma once

#include <kokkos/runtime/allocation.hpp>
#include <kokkos/runtime/instance.hpp>

namespace Kokkos {

// Ordinary host memory.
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
  using index_type = std::ptrdiff_t;

  static constexpr detail::Memory memory = detail::Memory::managed;
  static constexpr const char* name() { return "Anonymous"; }
};

namespace detail {

namespace host {
template <class Launcher>
struct Engine;
struct WorkerLauncher;
class TeamThread;
struct Sorts;
}  // namespace host

template <class Space, class MemorySpace = HostSpace, class Layout = LayoutRight,
          class Size = std::size_t>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): the spaces inherit the constructors
class HostExecutionSpace : public ExecutionSpaceBase<Space, MemorySpace, Layout, Size> {
 public:
  using HostExecutionSpace::ExecutionSpaceBase::ExecutionSpaceBase;
  using impl_engine = host::Engine<host::WorkerLauncher>;
  using impl_team_thread = host::TeamThread;
  using impl_sorts = host::Sorts;

  // The threads of a runtime that the program has started for this back end, or 0.
  static int impl_running_threads() { return 0; }

  // Which worker of its instance the calling thread is. A threaded space has its own.
  static int impl_worker_number() { return 0; }

  // The same, for programs that index per-thread arrays with it.
  KOKKOS_FUNCTION static int impl_hardware_thread_id() {
    KOKKOS_IF_ON_HOST((return Space::impl_worker_number();))
    KOKKOS_IF_ON_DEVICE((return 0;))
  }
};

}  // namespace detail
}  // namespace Kokkos

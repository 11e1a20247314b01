// What can be done with an execution-space instance, and the part that all spaces' classes share.
#pragma once

#include <kokkos/runtime/backend.hpp>
#include <kokkos/runtime/fwd.hpp>
#include <kokkos/runtime/tools_device.hpp>
#include <kokkos/runtime/tracker.hpp>

#include <cstdint>
#include <iosfwd>

namespace Kokkos {

// Waits for all work on every instance of every back end.
void fence(detail::Label label = "Kokkos::fence: Unnamed Global Fence");

namespace detail {

// As Kokkos::fence, without telling tools.
void wait_for_all();

void fence_instance(InstanceRef where, Label label);
int concurrency_of(InstanceRef where);
void describe(InstanceRef where, std::ostream& out, bool verbose);

// The instance that `owner` holds, or the back end's default one if it holds none.
InstanceRef instance_in(Backend backend, const Tracker& owner);

// A new reference to the instance, from which to make an execution space.
Tracker share_instance(InstanceRef where);

// Whether the calling thread is in a host kernel.
bool in_host_kernel();

// A new instance of a host back end.
Tracker make_host_instance(Backend backend, int workers);

// Makes `count` new instances that share the hardware of `whole` according to `weights`.
void partition(InstanceRef whole, const double* weights, std::size_t count, Tracker* parts);

// What initialize() has decided for the back ends.
struct BackendSettings;

// The base of every execution space. A default-constructed space holds nothing and stands for the
// default instance, so it is free to make and to copy.
//
// `Space` describes its back end by these members. Its base class, such as HostExecutionSpace,
// has defaults for the last four.
//
//   name()               as tools and messages show it
//   backend              its properties, as a Backend
//   impl_start(settings) makes its default instance
//   impl_tool_type       its number in the tools' interface
//   impl_engine          runs its parallel patterns
//   impl_team_thread     does the work of a team's handle; see policy/team_member.hpp
//   impl_sorts           sorts
template <class Space, class MemorySpace, class Layout, class Size>
class ExecutionSpaceBase {
 public:
  using execution_space = Space;
  using memory_space = MemorySpace;
  using device_type = Device<Space, MemorySpace>;
  using scratch_memory_space = ScratchMemorySpace<Space>;
  using array_layout = Layout;
  using size_type = Size;
  using index_type = std::make_signed_t<Size>;

  static constexpr auto impl_tool_type = Tools::Experimental::DeviceType::Unknown;

  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility): the spaces inherit these
  ExecutionSpaceBase() = default;
  explicit ExecutionSpaceBase(Tracker instance) : owner_(static_cast<Tracker&&>(instance)) {}
  // NOLINTEND(bugprone-crtp-constructor-accessibility)

  InstanceRef instance_ref() const { return instance_in(Space::backend, owner_); }

#ifdef KOKKOS_ENABLE_DEPRECATED_CODE_4
  // Older programs call this with no instance, and C++ lets a name serve only one of the two forms.
  // For a part of a host's threads it is an upper bound; impl_thread_pool_size is exact.
  static int concurrency() { return concurrency_of({Space::backend}); }
#else
  // How many threads the instance can run at once.
  int concurrency() const { return concurrency_of(instance_ref()); }
#endif

  // Waits for all work that was given to this instance.
  void fence(Label label = "Kokkos::fence: Unnamed Instance Fence") const {
    fence_instance(instance_ref(), label);
  }
  void print_configuration(std::ostream& out, bool verbose = false) const {
    describe(instance_ref(), out, verbose);
  }
  std::uint32_t impl_instance_id() const { return id_of(instance_ref()); }

  KOKKOS_FUNCTION static bool in_parallel() {
    KOKKOS_IF_ON_HOST((return !Space::backend.device_code && in_host_kernel();))
    KOKKOS_IF_ON_DEVICE((return true;))
  }

  static int impl_max_hardware_threads() { return concurrency_of({Space::backend}); }
  int impl_thread_pool_size() const { return concurrency_of(instance_ref()); }

  friend bool operator==(const Space& left, const Space& right) {
    return left.instance_ref().instance == right.instance_ref().instance;
  }

 private:
  Tracker owner_;
};

}  // namespace detail
}  // namespace Kokkos

// An instance of the Checked back end.
#include <kokkos/backends/checked.hpp>

#include "checked/device.hpp"
#include "runtime/host_instance.hpp"

#include <ostream>

namespace Kokkos {
namespace detail::checked {
namespace {

// One host thread does all the work, so that its order is the same in every run. The concurrency is
// that of the largest team, whose threads are all under way at once.
class CheckedInstance final : public HostInstance {
 public:
  CheckedInstance() : HostInstance(Experimental::Checked::backend, largest_team) {}

  void wait() override {
    HostInstance::wait();
    if constexpr (tracer::enabled) tracer::finished(id);
  }

  void describe(std::ostream& out, bool /*verbose*/) const override {
    out << "Checked: one host thread acts as a device, with teams of up to " << largest_team
        << '\n';
  }

 private:
  HostInstance* new_instance(int /*workers*/) const override {
    if constexpr (tracer::enabled) tracer::new_instance();
    return new CheckedInstance;
  }
  int available_workers() const override { return 1; }
};

}  // namespace
}  // namespace detail::checked

detail::Instance* Experimental::Checked::impl_start(const detail::BackendSettings& /*settings*/) {
  return new detail::checked::CheckedInstance;
}

}  // namespace Kokkos

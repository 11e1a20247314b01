// The HPX back end. It needs none of HPX's headers; <Kokkos_HPX.hpp> adds senders and futures.
#pragma once

#include <kokkos/runtime/spaces_host.hpp>

namespace Kokkos::detail {

// <Kokkos_HPX.hpp> defines the first, and makes the second true of HPX's senders and futures.
struct HpxSenders;
template <class T>
inline constexpr bool is_hpx_sender = false;

}  // namespace Kokkos::detail

namespace Kokkos::Experimental {

// Runs each kernel as HPX tasks, and returns when it has finished. A task that launches one works
// in it too, and is suspended while it waits.
class HPX : public detail::HostExecutionSpace<HPX> {
 public:
  enum class instance_mode : unsigned char { default_, independent };

  using HostExecutionSpace::HostExecutionSpace;
  HPX() = default;

  // An independent instance may use all threads, and its kernels do not wait for another's.
  explicit HPX(instance_mode mode)
      : HostExecutionSpace(mode == instance_mode::independent ? new_instance()
                                                              : detail::Tracker()) {}

  // An independent instance whose work starts once this sender or future has completed.
  template <class Sender, class Senders = detail::HpxSenders>
    requires detail::is_hpx_sender<std::remove_cvref_t<Sender>>
  explicit HPX(Sender&& sender) : HPX(instance_mode::independent) {
    Senders::hold_until(*this, static_cast<Sender&&>(sender));
  }

  // A unique_any_sender<> that completes once the instance's work so far has finished.
  template <class Senders = detail::HpxSenders>
  auto get_sender() const {
    static_assert(
        requires { sizeof(Senders); }, "HPX::get_sender needs #include <Kokkos_HPX.hpp>.");
    return Senders::sender_after(*this);
  }

  // The same as a shared_future<void>, under the name that the hpx-kokkos library calls.
  template <class Senders = detail::HpxSenders>
  auto impl_get_future() const {
    static_assert(requires { sizeof(Senders); }, "HPX's futures need #include <Kokkos_HPX.hpp>.");
    return Senders::future_after(*this);
  }

  static constexpr const char* name() { return "HPX"; }
  static constexpr detail::Backend backend{.number = detail::number_of<HPX>, .threaded = true};
  static constexpr auto impl_tool_type = Tools::Experimental::DeviceType::HPX;
  static detail::Instance* impl_start(const detail::BackendSettings& settings);
  static int impl_running_threads();
  static int impl_worker_number();
  static std::uint32_t impl_default_instance_id() { return detail::id_of({backend}); }

 private:
  friend struct detail::HpxSenders;

  static detail::Tracker new_instance();

  // While an instance is held, its launches and fences wait as they do for a running kernel.
  void hold() const;
  void release() const;
  bool is_idle() const;
  void wait() const;
};

}  // namespace Kokkos::Experimental

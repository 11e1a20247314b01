// View hooks: a property that tells a program of each copy and move of a View on the host, as
// Kokkos Resilience needs. Such a View derives from the one without hooks, which so pays nothing
// for them.
#pragma once

#include <kokkos/view/view.hpp>

#include <type_traits>

namespace Kokkos {
namespace Experimental {

// Each subscriber has the static functions copy_constructed, copy_assigned, move_constructed and
// move_assigned, which take the new View and its source.
template <class... Subscribers>
struct SubscribableViewHooks {
  using hooks_policy = SubscribableViewHooks;
};

template <class T>
inline constexpr bool is_hooks_policy_v = false;
template <class... Subscribers>
inline constexpr bool is_hooks_policy_v<SubscribableViewHooks<Subscribers...>> = true;
template <class T>
struct is_hooks_policy : std::bool_constant<is_hooks_policy_v<T>> {};

}  // namespace Experimental

namespace detail {

template <class Layout, class Space, class Flags, class Accessor, class... Subscribers,
          class... Rest>
struct ViewProperties<Layout, Space, Flags, Accessor,
                      Experimental::SubscribableViewHooks<Subscribers...>, Rest...>
    : ViewProperties<Layout, Space, Flags, Accessor, Rest...> {};

template <class Data, class... Properties>
using WithoutHooks =
    View<Data,
         std::conditional_t<Experimental::is_hooks_policy_v<Properties>, void, Properties>...>;

template <class First, class... Rest>
struct HooksAmong : HooksAmong<Rest...> {};
template <class... Subscribers, class... Rest>
struct HooksAmong<Experimental::SubscribableViewHooks<Subscribers...>, Rest...> {
  using type = Experimental::SubscribableViewHooks<Subscribers...>;

  template <class Tell>
  static void each([[maybe_unused]] const Tell& tell) {
    (tell(std::type_identity<Subscribers>()), ...);
  }
};

}  // namespace detail

#define KOKKOSCTL_TELL_SUBSCRIBERS(EVENT) \
  KOKKOS_IF_ON_HOST((Hooks::each([&]<class S>(std::type_identity<S>) { S::EVENT(*this, other); });))

template <class DataType, class... Properties>
  requires(Experimental::is_hooks_policy_v<Properties> || ...)
class View<DataType, Properties...> : public detail::WithoutHooks<DataType, Properties...> {
  using Plain = detail::WithoutHooks<DataType, Properties...>;
  using Hooks = detail::HooksAmong<Properties...>;

  template <class Data, class Device, class... Flags>
  using Hooked = detail::Respelled<Plain, Kokkos::View, Data, typename Plain::array_layout, Device,
                                   typename Hooks::type, Flags...>;
  template <class Data>
  using WithData = Hooked<Data, typename Plain::device_type, typename Plain::memory_traits>;

 public:
  using hooks_policy = typename Hooks::type;
  using type = WithData<DataType>;
  using array_type = type;
  using const_type = WithData<typename Plain::const_data_type>;
  using non_const_type = WithData<typename Plain::non_const_data_type>;

  using Plain::Plain;
  View() = default;
  KOKKOS_FUNCTION View(const Plain& other) : Plain(other) {}

  // NOLINTBEGIN(bugprone-use-after-move): a subscriber is told which View was moved from
  KOKKOS_FUNCTION View(const View& other)
      : Plain(static_cast<const Plain&>(other)){KOKKOSCTL_TELL_SUBSCRIBERS(copy_constructed)}
        KOKKOS_FUNCTION View(View && other) noexcept
      : Plain(static_cast<Plain&&>(other)){KOKKOSCTL_TELL_SUBSCRIBERS(move_constructed)}
        KOKKOS_FUNCTION View
        &
        operator=(const View& other) {
    if (this == &other) return *this;
    Plain::operator=(static_cast<const Plain&>(other));
    KOKKOSCTL_TELL_SUBSCRIBERS(copy_assigned)
    return *this;
  }
  KOKKOS_FUNCTION View& operator=(View&& other) noexcept {
    Plain::operator=(static_cast<Plain&&>(other));
    KOKKOSCTL_TELL_SUBSCRIBERS(move_assigned)
    return *this;
  }
  // NOLINTEND(bugprone-use-after-move)
};

#undef KOKKOSCTL_TELL_SUBSCRIBERS

}  // namespace Kokkos

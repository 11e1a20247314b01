// The adapter between a functor and the engines. It binds the work tag, puts the indices in the
// functor's order and spreads several results over their parameters, so no engine knows of these.
#pragma once

#include <kokkos/policy/layout_survey.hpp>
#include <kokkos/policy/mdrange.hpp>
#include <kokkos/policy/reduce_ops.hpp>
#include <kokkos/policy/team.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace Kokkos::detail {

// True for a lambda whose signature host code must not look at.
template <class Functor>
inline constexpr bool is_opaque =
#ifdef KOKKOSCTL_IS_OPAQUE_LAMBDA
    KOKKOSCTL_IS_OPAQUE_LAMBDA(Functor);
#else
    false;
#endif

template <class Policy>
concept AnyTeamPolicy = requires(const Policy& policy) { policy.league(); };

// Appends a policy's work tag, if it has one, to a template's arguments.
template <class Tag, template <class...> class Template, class... Arguments>
struct AppendTag {
  using type = Template<Arguments..., Tag>;
};
template <template <class...> class Template, class... Arguments>
struct AppendTag<void, Template, Arguments...> {
  using type = Template<Arguments...>;
};
template <class Policy, template <class...> class Template, class... Arguments>
using Tagged = typename AppendTag<typename Policy::work_tag, Template, Arguments...>::type;

template <class To, class From>
inline constexpr bool is_lossless =
    std::is_integral_v<To> &&
    (std::is_signed_v<To> ? sizeof(To) >= sizeof(From) + std::is_unsigned_v<From>
                          : std::is_unsigned_v<From> && sizeof(To) >= sizeof(From));

// Converts only to integers that hold every `Index`. The number lets a pack expand to several.
template <class Index, std::size_t>
struct Lossless {
  template <class To>
    requires is_lossless<To, Index>
  KOKKOS_FUNCTION operator To() const;
};

template <class Space, class Bounds, class Argument, class Order, class Accumulators, class... Tag>
struct CallOf;

// An engine passes `at`, which points to indices with the fastest first or to a team member, and
// then the reduction's value and the scan's flag if there are any. R picks the functor's indices
// from `at`, and N its accumulators from the value.
template <class Space, class Bounds, class Argument, std::size_t... R, std::size_t... N,
          class... Tag>
struct CallOf<Space, Bounds, Argument, std::index_sequence<R...>, std::index_sequence<N...>,
              Tag...> {
  using argument_type = Argument;
  using bounds = Bounds;
  static constexpr Backend backend = Space::backend;
  static constexpr std::size_t rank = sizeof...(R);
  static constexpr std::size_t accumulators = sizeof...(N);

  // These are two functions because nvcc objects to one that runs on both sides and calls a functor
  // that does not.
  template <class Functor, class At, class Value = int, class... Final>
  KOKKOSCTL_ALWAYS_INLINE static void on_host(const Functor& functor, const At* at,
                                              [[maybe_unused]] Value&& value = 0, Final... final) {
    functor(Tag{}..., static_cast<Argument>(at[R])...,
            detail::accumulator<N, accumulators>(value)..., final...);
  }
  template <class Functor, class At, class Value = int, class... Final>
  KOKKOSCTL_DEVICE KOKKOSCTL_ALWAYS_INLINE static void on_device(const Functor& functor,
                                                                 const At* at,
                                                                 [[maybe_unused]] Value&& value = 0,
                                                                 Final... final) {
    functor(Tag{}..., static_cast<Argument>(at[R])...,
            detail::accumulator<N, accumulators>(value)..., final...);
  }

  template <class T, std::size_t>
  using Each = T;
  using Leading = TypeList<Tag..., Each<Argument, R>...>;  // the arguments before any accumulator

  template <class Functor, class... Rest>
  static constexpr bool accepts = requires(const Functor& functor, Rest... rest) {
    functor(Tag{}..., std::declval<Each<Argument, R>>()..., rest...);
  };

  // The braces keep a generic functor from being instantiated for the probe. nvcc 13 misjudges them
  // in a requires expression, but not in decltype.
  template <class Index, class Functor, class... Rest>
  static auto probe(const Functor& functor, Rest... rest)
      -> decltype(functor(Tag{}..., {Lossless<Index, R>{}}..., rest...));

  // Whether the index parameters hold every `Index`.
  template <class Index, class Functor, class... Rest>
  static constexpr bool holds = requires(const Functor& functor, Rest... rest) {
    probe<Index, Functor, Rest...>(functor, rest...);
  };
};

template <class Policy, class = std::make_index_sequence<Policy::rank>>
struct OrderOf {
  using type = std::index_sequence<0>;
};
template <class Policy, std::size_t... R>
  requires(sizeof...(R) > 1)
struct OrderOf<Policy, std::index_sequence<R...>> {
  using type =
      std::index_sequence<(Policy::inner_direction == Iterate::Left ? R : sizeof...(R) - 1 - R)...>;
};

template <class Policy, class Argument, class Order, std::size_t Accumulators>
using CallWith =
    Tagged<Policy, CallOf, typename Policy::execution_space, typename Policy::launch_bounds,
           Argument, Order, std::make_index_sequence<Accumulators>>;

// The type of the functor's index parameters where that is an integer of 32 or 64 bits, else what
// the policy passes. `Rest` are the functor's arguments after the indices.
template <class Call, class Functor, class... Rest>
constexpr auto parameter_of() {
  using Passed = typename Call::argument_type;
  if constexpr (is_opaque<Functor> || sizeof(Passed) < 8)
    return Passed{};  // NOLINT(bugprone-branch-clone)
  else if constexpr (Call::template holds<std::int64_t, Functor, Rest...>)
    return std::int64_t{};
  else if constexpr (Call::template holds<int, Functor, Rest...>)
    return int{};
  else if constexpr (Call::template holds<std::uint64_t, Functor, Rest...>)
    return std::uint64_t{};
  else if constexpr (Call::template holds<unsigned, Functor, Rest...>)
    return unsigned{};
  else
    return Passed{};
}

// A GPU kernel asks for the functor's index type from within. Its name must not depend on the
// answer, as nvcc and its host compiler each work that name out for themselves.
template <class Call, class... Rest>
struct GpuCall : Call {
  template <class Functor>
  using index_for = decltype(parameter_of<Call, Functor, Rest...>());
};

template <class Call, class Functor, class... Rest>
constexpr bool can_call() {
  if constexpr (is_opaque<Functor>)
    return true;
  else
    return Call::template accepts<Functor, Rest...>;
}

// How a policy and a functor fit together: the Call, and the work as a plain descriptor.
template <class Policy, class Functor, std::size_t Accumulators, class... Rest>
struct Binding {
  using Order = typename OrderOf<Policy>::type;
  using Wide = CallWith<Policy, typename Policy::argument_type, Order, Accumulators>;
  using Leading = typename Wide::Leading;
  using Parameter = decltype(parameter_of<Wide, Functor, Rest...>());

  // A loop that counts in the functor's own type vectorises on a host, and has simpler addresses.
  using Call = std::conditional_t<Wide::backend.device_code, GpuCall<Wide, Rest...>,
                                  CallWith<Policy, Parameter, Order, Accumulators>>;
  static constexpr bool callable = can_call<Wide, Functor, Rest...>();

  static Loop work(const Policy& policy, [[maybe_unused]] const Functor& functor,
                   [[maybe_unused]] Label label) {
    Loop loop = policy.loop();
    if constexpr (requires { requires Policy::impl_order_is_free; })
      loop.flipped =
          detail::views_favour_flip(loop, Policy::inner_direction == Iterate::Left, functor);
    if constexpr (!std::is_same_v<Parameter, std::int64_t>)
      check_indices_fit(loop, limits_of<Parameter>, label);
    return loop;
  }
};

template <class Policy, class Functor>
League league_of(const Policy& policy, [[maybe_unused]] const Functor& functor) {
  League league = policy.league();
  if constexpr (requires { functor.team_shmem_size(1); } || requires { functor.shmem_size(1); }) {
    league.functor = &functor;
    league.functor_scratch = [](const void* erased, int team_size) -> std::size_t {
      const Functor& asked = *static_cast<const Functor*>(erased);
      if constexpr (requires { asked.team_shmem_size(1); })
        return asked.team_shmem_size(team_size);
      else
        return asked.shmem_size(team_size);
    };
  }
  return league;
}

template <AnyTeamPolicy Policy, class Functor, std::size_t Accumulators, class... Rest>
struct Binding<Policy, Functor, Accumulators, Rest...> {
  using Call =
      CallWith<Policy, const typename Policy::member_type&, std::index_sequence<0>, Accumulators>;
  using Leading = typename Call::Leading;
  static constexpr bool callable = can_call<Call, Functor, Rest...>();

  static League work(const Policy& policy, const Functor& functor, Label) {
    return detail::league_of(policy, functor);
  }
};

}  // namespace Kokkos::detail

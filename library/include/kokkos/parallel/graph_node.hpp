// GraphNodeRef: a place in a graph, after which further work can be added.
#pragma once

#include <kokkos/parallel/graph_task.hpp>
#include <kokkos/parallel/parallel_for.hpp>
#include <kokkos/parallel/parallel_reduce.hpp>

#include <type_traits>
#include <utility>

namespace Kokkos::detail::graph {

// A policy's work on another instance than the policy's own.
template <class Policy>
struct Redirected : Policy {
  using execution_policy = Redirected;

  Loop loop() const
    requires(!AnyTeamPolicy<Policy>)
  {
    return redirect(Policy::loop());
  }
  League league() const
    requires AnyTeamPolicy<Policy>
  {
    return redirect(Policy::league());
  }

  template <class Work>
  Work redirect(Work work) const {
    work.where = where;
    return work;
  }

  InstanceRef where;
};

template <class Policy>
auto policy_for(const Policy& policy, [[maybe_unused]] const Tracker& recorder) {
  if constexpr (Policy::execution_space::backend.device_code)
    return Redirected<Policy>{policy, instance_in(DefaultExecutionSpace::backend, recorder)};
  else
    return policy;
}

// Makes a functor that takes no index into the body of a loop. There are two operators because
// nvcc objects to one that runs on both sides and calls a functor that does not.
template <class Space, class Functor, class... Tag>
struct WithoutIndex {
  void operator()(int) const
    requires(!Space::backend.device_code)
  {
    functor(Tag{}...);
  }
  KOKKOSCTL_DEVICE void operator()(int) const
    requires(Space::backend.device_code)
  {
    functor(Tag{}...);
  }

  Functor functor;
};

template <class Result>
constexpr bool can_store(Backend backend) {
  if constexpr (is_view_v<Result>)
    return reaches(backend, Result::memory_space::memory);
  else if constexpr (is_reducer_v<Result>)
    return can_store<decltype(std::declval<const Result&>().view())>(backend);
  else
    return false;
}

template <class T>
concept NoLabel = !std::is_convertible_v<T, Label>;

}  // namespace Kokkos::detail::graph

namespace Kokkos::Experimental {

struct TypeErasedTag {};

// Gives `then` a work tag.
template <class Tag = void>
struct ThenPolicy {
  using work_tag = Tag;
};

// Each `then` adds a node that runs after this one, keeps a copy of its functor, and returns the
// new node. Every node of a graph has the same type, so the last two arguments are always the
// default ones.
template <class Space, class Kernel = TypeErasedTag, class Predecessor = TypeErasedTag>
class GraphNodeRef {
  using Kind = detail::graph::Kind;
  using Label = detail::Label;
  using Tracker = detail::Tracker;

 public:
  using execution_space = Space;
  using graph_kernel = Kernel;
  using graph_predecessor = Predecessor;

  GraphNodeRef() = default;
  GraphNodeRef(Space space, detail::graph::NodeRef node)
      : space_(std::move(space)), node_(std::move(node)) {}

  const Space& get_execution_space() const { return space_; }
  const detail::graph::NodeRef& node_ref() const { return node_; }

  template <detail::PolicyOrCount Given, class Functor>
  GraphNodeRef then_parallel_for(Label label, const Given& given, Functor functor) const {
    const auto policy = as_policy(given);
    return add(Kind::kernel, label, policy.space().instance_ref(),
               [policy, body = std::move(functor)](Label name, const Tracker& recorder) {
                 Kokkos::parallel_for(name, detail::graph::policy_for(policy, recorder), body);
               });
  }
  template <detail::PolicyOrCount Given, class Functor>
  GraphNodeRef then_parallel_for(const Given& given, Functor functor) const {
    return then_parallel_for("", given, std::move(functor));
  }

  template <detail::PolicyOrCount Given, class Functor, class... Result>
  GraphNodeRef then_parallel_reduce(Label label, const Given& given, Functor functor,
                                    const Result&... result) const {
    static_assert((detail::graph::can_store<Result>(Space::backend) && ...),
                  "A reduction in a graph needs a View, or a reducer on a View, in memory that the "
                  "graph's execution space can access.");
    (detail::graph::check_result(detail::destination_of(result), label), ...);
    const auto policy = as_policy(given);
    return add(Kind::kernel, label, policy.space().instance_ref(),
               [policy, body = std::move(functor), result...](Label name, const Tracker& recorder) {
                 Kokkos::parallel_reduce(name, detail::graph::policy_for(policy, recorder), body,
                                         result...);
               });
  }
  template <detail::PolicyOrCount Given, class Functor, class... Result>
  GraphNodeRef then_parallel_reduce(const Given& given, Functor functor,
                                    const Result&... result) const {
    return then_parallel_reduce("", given, std::move(functor), result...);
  }

  // A kernel of one call. Each argument but the functor may be left out.
  template <class Tag, class Functor>
  GraphNodeRef then(Label label, const Space& space, ThenPolicy<Tag>, Functor functor) const {
    using Body = detail::Tagged<ThenPolicy<Tag>, detail::graph::WithoutIndex, Space, Functor>;
    return then_parallel_for(label, RangePolicy<Space, int>(space, 0, 1), Body{std::move(functor)});
  }
  template <class Functor>
  GraphNodeRef then(Label label, const Space& space, Functor functor) const {
    return then(label, space, ThenPolicy<>(), std::move(functor));
  }
  template <class Tag, class Functor>
  GraphNodeRef then(Label label, ThenPolicy<Tag> policy, Functor functor) const {
    return then(label, space_, policy, std::move(functor));
  }
  template <class Functor>
  GraphNodeRef then(Label label, Functor functor) const {
    return then(label, space_, std::move(functor));
  }
  template <detail::graph::NoLabel First, class... Rest>
  GraphNodeRef then(First&& first, Rest&&... rest) const {
    return then("", std::forward<First>(first), std::forward<Rest>(rest)...);
  }

  template <class Functor>
  GraphNodeRef then_host(Label label, Functor functor) const {
    return add(Kind::host, label, space_.instance_ref(),
               [body = std::move(functor)](Label, const Tracker&) mutable { body(); });
  }
  template <class Functor>
  GraphNodeRef then_host(Functor functor) const {
    return then_host("", std::move(functor));
  }

#if defined(KOKKOS_ENABLE_CUDA)
  template <class Functor>
  GraphNodeRef cuda_capture(const Cuda& space, Functor functor) const {
    return capture(space, std::move(functor));
  }
#elif defined(KOKKOS_ENABLE_HIP)
  template <class Functor>
  GraphNodeRef hip_capture(const HIP& space, Functor functor) const {
    return capture(space, std::move(functor));
  }
#endif

 private:
  template <class Given>
  auto as_policy(const Given& given) const {
    if constexpr (is_execution_policy_v<Given>) {
      static_assert(std::is_same_v<typename Given::execution_space, Space>,
                    "The policy of a node must have the graph's execution space.");
      return typename Given::execution_policy(given);
    } else {
      return RangePolicy<Space>(space_, 0, given);
    }
  }

  template <class Gpu, class Functor>
  GraphNodeRef capture(const Gpu& space, Functor functor) const {
    static_assert(std::is_same_v<Gpu, Space>, "Only a graph on a GPU can capture a stream.");
    return add(Kind::capture, "", space.instance_ref(),
               [body = std::move(functor)](Label, const Tracker& recorder) mutable {
                 const Gpu recording(recorder);
                 body(recording);
               });
  }

  template <class Closure>
  GraphNodeRef add(Kind kind, Label label, detail::InstanceRef where, Closure closure) const {
    return {space_, detail::graph::add(node_, kind, label, where,
                                       new detail::graph::TaskOf<Closure>(std::move(closure)))};
  }

  Space space_;
  detail::graph::NodeRef node_;
};

// A node that does nothing but come after all of these.
template <class Space, class... Others>
GraphNodeRef<Space> when_all(const GraphNodeRef<Space>& first, const Others&... others) {
  static_assert((std::is_same_v<Others, GraphNodeRef<Space>> && ...),
                "when_all takes nodes of one graph.");
  const detail::graph::NodeRef nodes[] = {first.node_ref(), others.node_ref()...};
  return {first.get_execution_space(), detail::graph::join(nodes, 1 + sizeof...(others))};
}

}  // namespace Kokkos::Experimental

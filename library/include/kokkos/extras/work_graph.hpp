// WorkGraphPolicy: a parallel_for whose indices wait for one another. It runs in rounds, each one
// kernel over the indices that have become ready. No thread spins, so it cannot hang on any GPU.
#pragma once

#include <kokkos/copy/deep_copy.hpp>
#include <kokkos/extras/crs.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos {

// Row i of the graph lists the indices that may start only once i has finished. The properties are
// those of RangePolicy.
//
//   Kokkos::parallel_for("solve", Kokkos::WorkGraphPolicy<int>(graph), KOKKOS_LAMBDA(int i) { ...
//   });
template <class... Properties>
class WorkGraphPolicy : public detail::PolicyTraits<Properties...> {
 public:
  using traits = detail::PolicyTraits<Properties...>;
  using typename traits::execution_space;
  using typename traits::index_type;
  using member_type = index_type;
  using memory_space = typename execution_space::memory_space;
  using graph_type = Crs<index_type, execution_space, void, index_type>;

  // NOLINTNEXTLINE(modernize-pass-by-value): Kokkos's signature
  WorkGraphPolicy(const graph_type& graph) : graph_(graph) {}

  execution_space space() const { return {}; }
  const graph_type& graph() const { return graph_; }

 private:
  graph_type graph_;
};

namespace detail {

template <class Policy, class Functor>
struct WorkGraphRounds {
  using Graph = typename Policy::graph_type;
  using Index = typename Policy::index_type;
  struct Seed {};
  struct Run {};

  KOKKOS_FUNCTION void operator()(Seed, Index index) const {
    if (waiting(index) == 0) enqueue(index);
  }

  KOKKOS_FUNCTION void operator()(Run, Index place) const {
    const Index index = ready(place);
    if constexpr (std::is_void_v<typename Policy::work_tag>)
      functor(index);
    else
      functor(typename Policy::work_tag(), index);
    for (Index at = graph.row_map(index); at < graph.row_map(index + 1); ++at)
      if (Kokkos::atomic_sub_fetch(&waiting(graph.entries(at)), 1) == 0) enqueue(graph.entries(at));
  }

  KOKKOS_FUNCTION void enqueue(Index index) const {
    ready(Kokkos::atomic_fetch_add(&queued(), 1)) = index;
  }

  Functor functor;
  Graph graph;
  typename Graph::row_map_type waiting;  // for how many others
  typename Graph::entries_type ready;
  View<Index, typename Graph::device_type> queued;
};

}  // namespace detail

// Calls `functor(i)` once for each row, and has finished on return. If the graph has a cycle, it
// throws std::runtime_error after running all that does not wait for the cycle.
template <class... Properties, class Functor>
void parallel_for(detail::Label label, const WorkGraphPolicy<Properties...>& policy,
                  const Functor& functor) {
  using Rounds = detail::WorkGraphRounds<WorkGraphPolicy<Properties...>, Functor>;
  using Space = typename Rounds::Graph::execution_space;
  using Index = typename Rounds::Index;
  const Index count = policy.graph().numRows();

  Rounds rounds{functor,
                policy.graph(),
                {},
                decltype(Rounds::ready)("ready", count),
                decltype(Rounds::queued)("queued")};
  Kokkos::get_crs_transpose_counts(rounds.waiting, rounds.graph, "waiting");
  Kokkos::parallel_for("Kokkos::WorkGraphPolicy",
                       RangePolicy<Space, Index, typename Rounds::Seed>(0, count), rounds);
  for (Index done = 0, queued = 0; done < count; done = queued) {
    Kokkos::deep_copy(Space(), queued, rounds.queued);
    Space().fence("Kokkos::WorkGraphPolicy");
    if (queued == done)
      detail::throw_error(
          "Kokkos::parallel_for \"%s\": the work graph has a cycle, so %zu of its indices cannot "
          "start.",
          label.c_str(), static_cast<std::size_t>(count - done));
    Kokkos::parallel_for(label, RangePolicy<Space, Index, typename Rounds::Run>(done, queued),
                         rounds);
  }
  Space().fence("Kokkos::WorkGraphPolicy");
}

template <class... Properties, class Functor>
void parallel_for(const WorkGraphPolicy<Properties...>& policy, const Functor& functor) {
  Kokkos::parallel_for("", policy, functor);
}

}  // namespace Kokkos

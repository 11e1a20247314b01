// The GPU engine, as the parallel patterns see it. It serves CUDA and HIP alike.
#pragma once

#include <kokkos/base/macros.hpp>

#ifdef KOKKOSCTL_GPU

#include <kokkos/gpu/parameter.hpp>
#include <kokkos/gpu/team_thread.hpp>
#include <kokkos/runtime/hooks.hpp>

#include <type_traits>

// Editors and try_compile read programs with a plain host compiler, which has no kernels.
#ifdef KOKKOSCTL_GPU_COMPILER
#include <kokkos/gpu/kernels.hpp>
#define KOKKOSCTL_ENTRY(...) reinterpret_cast<const void*>(&__VA_ARGS__)
#else
#define KOKKOSCTL_ENTRY(...) nullptr
#endif

namespace Kokkos::detail::gpu {

struct Engine {
  template <class Call, class Work, class Functor>
  static void run(Label label, const Work& work, const Functor& functor) {
    launch(work,
           {label.c_str(),
            entry<Call, Work, Functor>(),
            argument<functor_room>(functor),
            {},
            hooks::signature<Functor>()},
           nullptr);
  }

  template <class Call, class Ops, class Work, class Functor, class Reducer>
  static void reduce(Label label, const Work& work, const Functor& functor, const Reducer& reducer,
                     const Results& results) {
    const Reduction reduction{results, Ops::is_array};
    launch(
        work,
        {label.c_str(), entry<Call, Work, Functor, Ops, Reducer>(), argument<functor_room>(functor),
         argument<reducer_room>(reducer), hooks::signature<Functor>()},
        &reduction);
  }

  template <class Call, class Ops, class Functor, class Reducer>
  static void scan(Label label, const Loop& loop, const Functor& functor, const Reducer& reducer,
                   const Results& results) {
    const void* const kernel = KOKKOSCTL_ENTRY(
        scan_kernel<Call, Parameter<Functor, functor_room>, Ops, Parameter<Reducer, reducer_room>>);
    launch_scan(loop,
                {label.c_str(), kernel, argument<functor_room>(functor),
                 argument<reducer_room>(reducer), hooks::signature<Functor>()},
                results);
  }

  template <class Call, class Functor, class... Reduced>
  static TeamSizes team_sizes(const League& league) {
    return gpu::team_sizes(league, entry<Call, League, Functor, Reduced...>());
  }
  static TeamSizes team_sizes_of_any(const League& league, unsigned most_threads) {
    return gpu::team_sizes_of_any(league, most_threads);
  }

  static int most_lanes() { return gpu::most_lanes(); }
  static int most_scratch(int level) { return gpu::most_scratch(level); }

 private:
  template <class Call, class Work>
  using PlanFor = std::conditional_t<std::is_same_v<Work, League>, Teams, TilingOf<Call::rank>>;

  template <class Call, class Work, class Functor>
  static const void* entry() {
    return KOKKOSCTL_ENTRY(for_kernel<Call, PlanFor<Call, Work>, Parameter<Functor, functor_room>>);
  }
  template <class Call, class Work, class Functor, class Ops, class Reducer>
  static const void* entry() {
    return KOKKOSCTL_ENTRY(
        reduce_kernel<Call, PlanFor<Call, Work>, Parameter<Functor, functor_room>, Ops,
                      Parameter<Reducer, reducer_room>>);
  }
};

}  // namespace Kokkos::detail::gpu

#undef KOKKOSCTL_ENTRY

#else

namespace Kokkos::detail::gpu {
struct Engine;
}

#endif

// The GPU engine, as the parallel patterns see it. It serves CUDA, HIP and SYCL alike.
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
#endif
#if !defined(KOKKOSCTL_GPU_COMPILER)
#define KOKKOSCTL_CODE_OF(...) \
  KernelCode {}
#elif defined(KOKKOSCTL_SYCL)
#include <kokkos/gpu/code_sycl.hpp>
#define KOKKOSCTL_CODE_OF(...) gpu::code_of<&__VA_ARGS__, Call::bounds::maxTperB>(&__VA_ARGS__)
#else
#define KOKKOSCTL_CODE_OF(...) \
  KernelCode { &launch_symbol, reinterpret_cast<const void*>(&__VA_ARGS__) }
#endif

namespace Kokkos::detail::gpu {

struct Engine {
  template <class Call, class Work, class Functor>
  static void run(Label label, const Work& work, const Functor& functor) {
    gpu::launch(work,
                {label.c_str(),
                 code<Call, Work, Functor>(),
                 gpu::argument<functor_room>(functor),
                 {},
                 hooks::signature<Functor>()},
                nullptr);
  }

  template <class Call, class Ops, class Work, class Functor, class Reducer>
  static void reduce(Label label, const Work& work, const Functor& functor, const Reducer& reducer,
                     const Results& results) {
    const Reduction reduction{results, lives_in_memory<Ops>, Ops::needs_runs};
    gpu::launch(work,
                {label.c_str(), code<Call, Work, Functor, Ops, Reducer>(),
                 gpu::argument<functor_room>(functor), gpu::argument<reducer_room>(reducer),
                 hooks::signature<Functor>()},
                &reduction);
  }

  template <class Call, class Ops, class Functor, class Reducer>
  static void scan(Label label, const Loop& loop, const Functor& functor, const Reducer& reducer,
                   const Results& results) {
    const KernelCode kernel = KOKKOSCTL_CODE_OF(
        scan_kernel<Call, Parameter<Functor, functor_room>, Ops, Parameter<Reducer, reducer_room>>);
    gpu::launch_scan(loop,
                     {label.c_str(), kernel, gpu::argument<functor_room>(functor),
                      gpu::argument<reducer_room>(reducer), hooks::signature<Functor>()},
                     results);
  }

  template <class Call, class Functor, class... Reduced>
  static TeamSizes team_sizes(const League& league) {
    return gpu::team_sizes(league, code<Call, League, Functor, Reduced...>());
  }
  static TeamSizes team_sizes_of_any(const League& league, unsigned most_threads) {
    return gpu::team_sizes_of_any(league, most_threads);
  }

  static int most_lanes() { return gpu::most_lanes(); }
  static int most_scratch(int level) { return gpu::most_scratch(level); }

 private:
  template <class Call, class Work, bool InRuns = false>
  using PlanFor = std::conditional_t<std::is_same_v<Work, League>, Teams,
                                     std::conditional_t<InRuns, Runs, TilingOf<Call::rank>>>;

  template <class Call, class Work, class Functor>
  static KernelCode code() {
    return KOKKOSCTL_CODE_OF(
        for_kernel<Call, PlanFor<Call, Work>, Parameter<Functor, functor_room>>);
  }
  template <class Call, class Work, class Functor, class Ops, class Reducer>
  static KernelCode code() {
    return KOKKOSCTL_CODE_OF(
        reduce_kernel<Call, PlanFor<Call, Work, Ops::needs_runs>, Parameter<Functor, functor_room>,
                      Ops, Parameter<Reducer, reducer_room>>);
  }
};

}  // namespace Kokkos::detail::gpu

#undef KOKKOSCTL_CODE_OF

#endif

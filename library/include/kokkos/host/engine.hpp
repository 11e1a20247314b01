// The host engine, as the parallel patterns see it. It serves every back end but the GPU's.
#pragma once

#include <kokkos/host/kernels.hpp>

#include <type_traits>

namespace Kokkos::detail::host {

// A copy whose Views own nothing, so that threads can copy and slice them without contending for
// a reference count.
template <class Functor>
decltype(auto) borrowed(const Functor& functor) {
  if constexpr (std::is_trivially_copyable_v<Functor>) {
    return (functor);
  } else {
    const BorrowScope scope;
    return Functor(functor);
  }
}

// `Launcher` decides who calls the kernels, and in what order.
template <class Launcher>
struct Engine {
  template <class Call, class Work, class Functor>
  static void run(Label label, const Work& work, const Functor& original) {
    const Functor& functor = host::borrowed(original);
    if constexpr (std::is_same_v<Work, League>)
      Launcher::launch(work, {label.c_str(), &run_teams<Call, Functor>, &functor}, nullptr);
    else
      Launcher::launch(work, {label.c_str(), &for_box<Call, Functor>, &functor}, nullptr);
  }

  template <class Call, class Ops, class Work, class Functor, class Reducer>
  static void reduce(Label label, const Work& work, const Functor& original, const Reducer& reducer,
                     const Results& results) {
    const Functor& functor = host::borrowed(original);
    const Reduction reduction{OperationsOf<Ops>::table, &detail::reducer_of(functor, reducer),
                              results};
    Launcher::launch(work, {label.c_str(), reduce_kernel<Call, Ops, Work, Functor>(), &functor},
                     &reduction);
  }

  template <class Call, class Ops, class Functor, class Reducer>
  static void scan(Label label, const Loop& loop, const Functor& original, const Reducer& reducer,
                   const Results& results) {
    const Functor& functor = host::borrowed(original);
    Launcher::launch_scan(
        loop, {label.c_str(), &fold_box<Call, Ops, Functor, false>, &functor},
        {label.c_str(), &fold_box<Call, Ops, Functor, true>, &functor},
        {OperationsOf<Ops>::table, &detail::reducer_of(functor, reducer), results});
  }

  template <class Call, class Functor, class... Reduced>
  static TeamSizes team_sizes(const League& league) {
    return Launcher::team_sizes(league);
  }
  static TeamSizes team_sizes_of_any(const League& league, unsigned /*most_threads*/) {
    return Launcher::team_sizes(league);
  }

  // A host has no such limits. These are sizes that suit its caches, for programs that ask.
  static int most_lanes() { return 1024; }
  static int most_scratch(int level) { return level == 0 ? 32 << 10 : 20 << 20; }

 private:
  // Serial keeps the order of a plain loop, which makes it the reference for a program's results.
  template <class Call, class Ops, class Work, class Functor>
  static constexpr auto reduce_kernel() {
    if constexpr (std::is_same_v<Work, League>)
      return &run_teams<Call, Functor, Ops>;
    else if constexpr (Call::backend.threaded && Batched<Ops>)
      return &batch_box<Call, Ops, Functor>;
    else
      return &fold_box<Call, Ops, Functor>;
  }
};

}  // namespace Kokkos::detail::host

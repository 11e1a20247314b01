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

struct Engine {
  template <class Call, class Work, class Functor>
  static void run(Label label, const Work& work, const Functor& original) {
    const Functor& functor = borrowed(original);
    if constexpr (std::is_same_v<Work, League>)
      launch(work, {label.c_str(), &run_teams<Call, Functor>, &functor}, nullptr);
    else
      launch(work, {label.c_str(), &for_box<Call, Functor>, &functor}, nullptr);
  }

  template <class Call, class Ops, class Work, class Functor, class Reducer>
  static void reduce(Label label, const Work& work, const Functor& original, const Reducer& reducer,
                     const Results& results) {
    const Functor& functor = borrowed(original);
    const Reduction reduction{OperationsOf<Ops>::table, &reducer_of(functor, reducer), results};
    if constexpr (std::is_same_v<Work, League>)
      launch(work, {label.c_str(), &run_teams<Call, Functor, Ops>, &functor}, &reduction);
    else if constexpr (in_lanes<Call, Ops>)
      launch(work, {label.c_str(), &fold_box_in_lanes<Call, Ops, Functor>, &functor}, &reduction);
    else
      launch(work, {label.c_str(), &fold_box<Call, Ops, Functor>, &functor}, &reduction);
  }

  template <class Call, class Ops, class Functor, class Reducer>
  static void scan(Label label, const Loop& loop, const Functor& original, const Reducer& reducer,
                   const Results& results) {
    const Functor& functor = borrowed(original);
    launch_scan(loop, {label.c_str(), &fold_box<Call, Ops, Functor, false>, &functor},
                {label.c_str(), &fold_box<Call, Ops, Functor, true>, &functor},
                {OperationsOf<Ops>::table, &reducer_of(functor, reducer), results});
  }

  template <class Call, class Functor, class... Reduced>
  static TeamSizes team_sizes(const League& league) {
    return host::team_sizes(league.where);
  }
  static TeamSizes team_sizes_of_any(const League& league, unsigned /*most_threads*/) {
    return host::team_sizes(league.where);
  }

  // A host has no such limits. These are sizes that suit its caches, for programs that ask.
  static int most_lanes() { return 1024; }
  static int most_scratch(int level) { return level == 0 ? 32 << 10 : 20 << 20; }

 private:
  // Serial keeps the order of a plain loop, which makes it the reference for a program's results.
  template <class Call, class Ops>
  static constexpr bool in_lanes = std::is_floating_point_v<typename Ops::value_type> &&
                                   !Ops::is_array && Call::backend != Backend::serial;
};

}  // namespace Kokkos::detail::host

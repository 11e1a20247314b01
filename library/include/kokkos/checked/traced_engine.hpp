// The engine of Checked in a traced build. Its kernels tell the tracer where each iteration begins.
#pragma once

#include <kokkos/checked/launcher.hpp>
#include <kokkos/host/engine.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos::detail::tracer {

// `functor_bytes` tells the functor's own members from host memory that it points to.
void launch(const Loop& loop, const host::Kernel<Box>& kernel, std::size_t functor_bytes,
            const host::Reduction* reduction);
void launch(const League& league, const host::Kernel<host::TeamShare>& kernel,
            std::size_t functor_bytes, const host::Reduction* reduction);
void launch_scan(const Loop& loop, const host::Kernel<Box>& kernel, std::size_t functor_bytes,
                 const host::Reduction& reduction);

// The functor's bytes, as a GPU gets them. The compiler adds no hook to a load from a local
// variable, which leaves those of the elements: a third of all, or fewer.
template <class Functor>
union Parameter {
  explicit Parameter(const void* bytes) {
    __builtin_memcpy(static_cast<void*>(__builtin_addressof(functor)), bytes, sizeof(Functor));
    if (!in_kernel()) __builtin_trap();  // which settles the question for each View
  }
  ~Parameter() {}  // NOLINT(modernize-use-equals-default): that may be deleted

  Functor functor;
};

// One that is too large to copy for each part of the work.
template <class Functor>
struct InPlace {
  explicit InPlace(const void* bytes) : functor(*static_cast<const Functor*>(bytes)) {}

  const Functor& functor;
};

template <class Functor>
using Passed =
    const std::conditional_t<sizeof(Functor) <= (32 << 10), Parameter<Functor>, InPlace<Functor>>;

// `Ops` is none in a parallel_for. Like a GPU compiler, these inline all that they can.
template <class Call, class Functor, class... Ops>
[[gnu::flatten]] void run_box(const void* functor, const void* /*reducer*/, const Box& box,
                              [[maybe_unused]] void* slot) {
  Passed<Functor> passed(functor);
  host::Rows<typename Call::argument_type, Call::rank> rows(box);
  const auto run = [&](auto&... value) {
    do {
      for (int n = 0; n < rows.length; ++n) {
        next_point();
        Call::on_host(passed.functor, rows.point(n), value...);
      }
    } while (rows.next());
  };
  if constexpr (sizeof...(Ops) == 0) {
    run();
  } else {
    using Only = std::common_type_t<Ops...>;
    host::Local<Only> value = Only::at(slot);
    run(value);
    if constexpr (!host::stays_in_slot<Only>) Only::at(slot) = value;
  }
}

// As on a GPU, each index gets a call that is not final, and then the final one.
template <class Call, class Functor, class Ops>
[[gnu::flatten]] void scan_box(const void* functor, const void* /*reducer*/, const Box& box,
                               void* slot) {
  Passed<Functor> passed(functor);
  host::Rows<typename Call::argument_type, Call::rank> rows(box);
  host::Local<Ops> value = Ops::at(slot);
  for (int n = 0; n < rows.length; ++n) {
    next_point();
    typename Ops::value_type counted = value;
    Call::on_host(passed.functor, rows.point(n), counted, false);
    Call::on_host(passed.functor, rows.point(n), value, true);
  }
  if constexpr (!host::stays_in_slot<Ops>) Ops::at(slot) = value;
}

template <class Call, class Functor, class... Ops>
[[gnu::flatten]] void run_thread(const void* functor, const void* /*reducer*/,
                                 const host::TeamShare& share, [[maybe_unused]] void* slot) {
  Passed<Functor> passed(functor);
  const std::remove_cvref_t<typename Call::argument_type> member(
      share.thread, share.first, share.league_size, share.scratch[0], share.scratch[1]);
  Call::on_host(passed.functor, &member, Ops::at(slot)...);
}

struct Engine : host::Engine<checked::Launcher> {
  template <class Call, class Work, class Functor>
  static void run(Label label, const Work& work, const Functor& original) {
    const Functor& functor = host::borrowed(original);
    tracer::launch(work, {label.c_str(), kernel<Work, Call, Functor>(), &functor}, sizeof functor,
                   nullptr);
  }

  template <class Call, class Ops, class Work, class Functor, class Reducer>
  static void reduce(Label label, const Work& work, const Functor& original, const Reducer& reducer,
                     const Results& results) {
    const Functor& functor = host::borrowed(original);
    const host::Reduction reduction{host::OperationsOf<Ops>::table,
                                    &detail::reducer_of(functor, reducer), results};
    tracer::launch(work, {label.c_str(), kernel<Work, Call, Functor, Ops>(), &functor},
                   sizeof functor, &reduction);
  }

  template <class Call, class Ops, class Functor, class Reducer>
  static void scan(Label label, const Loop& loop, const Functor& original, const Reducer& reducer,
                   const Results& results) {
    const Functor& functor = host::borrowed(original);
    tracer::launch_scan(
        loop, {label.c_str(), &scan_box<Call, Functor, Ops>, &functor}, sizeof functor,
        {host::OperationsOf<Ops>::table, &detail::reducer_of(functor, reducer), results});
  }

 private:
  template <class Work, class... Arguments>
  static constexpr auto kernel() {
    if constexpr (std::is_same_v<Work, League>)
      return &run_thread<Arguments...>;
    else
      return &run_box<Arguments...>;
  }
};

}  // namespace Kokkos::detail::tracer

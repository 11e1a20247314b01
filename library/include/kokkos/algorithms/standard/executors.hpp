// Where an algorithm runs: on an execution space, or in a team. Both executors offer
//
//   each(n, functor)                  a parallel_for
//   reduce(begin, end, functor)       a parallel_reduce, which returns its result
//   scan(n, functor)                  a parallel_scan, which returns its total
//   pack_in_place(n, to, from, keep)  a Selection into the range that it reads; returns the count
//   assign_overlapping(n, to, from, forwards, backwards)
//                                     to[i] = from[i], where `from` reads what `to` overwrites. The
//                                     flags name the directions that the inputs need
//   require(condition, problem)       stops the program on a broken precondition
//
// and each call has finished when it returns.
#pragma once

#include <kokkos/algorithms/standard/selection_tile.hpp>
#include <kokkos/parallel/elements.hpp>
#include <kokkos/parallel/nested.hpp>
#include <kokkos/parallel/parallel_reduce.hpp>
#include <kokkos/parallel/parallel_scan.hpp>

#include <new>
#include <type_traits>

// An algorithm is compiled for both sides, as teams call it, but only the host ever reaches its
// launches. KOKKOS_IF_ON_HOST cannot say so: the device pass has to see a kernel to compile it.
#ifdef KOKKOS_COMPILER_NVCC
#define KOKKOSCTL_CALLS_HOST _Pragma("nv_exec_check_disable")
#else
#define KOKKOSCTL_CALLS_HOST
#endif

namespace Kokkos::detail::standard {

template <class Space>
class OnSpace {
 public:
  OnSpace(Label label, const Space& space) : label_(label.c_str()), space_(space) {}

  KOKKOSCTL_CALLS_HOST
  template <class Functor>
  KOKKOS_FUNCTION void each(Index n, const Functor& functor) const {
    launch_for(n, functor);
  }

  KOKKOSCTL_CALLS_HOST
  template <class Functor>
  KOKKOS_FUNCTION typename Functor::value_type reduce(Index begin, Index end,
                                                      const Functor& functor) const {
    return launch_reduce(begin, end, functor);
  }

  KOKKOSCTL_CALLS_HOST
  template <class Functor>
  KOKKOS_FUNCTION typename Functor::value_type scan(Index n, const Functor& functor) const {
    return launch_scan(n, functor);
  }

  KOKKOSCTL_CALLS_HOST
  template <class To, class From, class Keep>
  KOKKOS_FUNCTION Index pack_in_place(Index n, const To& to, const From& from,
                                      const Keep& keep) const {
    using Direct = Selection<From, Keep, Pack<To>>;
    if constexpr (Space::backend.device_code && Direct::fits_tile)
      return launch_scan(n, Direct{from, keep, {to}});
    else
      return pack_through_buffer(n, to, from, keep);
  }

  KOKKOSCTL_CALLS_HOST
  template <class To, class From>
  KOKKOS_FUNCTION void assign_overlapping(Index n, const To& to, const From& from,
                                          bool /*forwards*/, bool /*backwards*/) const {
    assign_through_buffer(n, to, from);
  }

  KOKKOS_FUNCTION void require([[maybe_unused]] bool condition,
                               [[maybe_unused]] const char* problem) const {
    KOKKOS_IF_ON_HOST((if (!condition) abort_with("Kokkos: in \"%s\", %s", label_, problem);))
  }

 private:
  template <class Functor>
  void launch_for(Index n, const Functor& functor) const {
    Kokkos::parallel_for(label_, RangePolicy<Space>(space_, 0, n), functor);
    space_.fence(label_);
  }

  template <class Functor>
  typename Functor::value_type launch_reduce(Index begin, Index end, const Functor& functor) const {
    typename Functor::value_type total{};
    Kokkos::parallel_reduce(label_, RangePolicy<Space>(space_, begin, end), functor, total);
    return total;
  }

  template <class Functor>
  typename Functor::value_type launch_scan(Index n, const Functor& functor) const {
    typename Functor::value_type total{};
    Kokkos::parallel_scan(label_, RangePolicy<Space>(space_, 0, n), functor, total);
    return total;
  }

  template <class To, class From>
  void assign_through_buffer(Index n, const To& to, const From& from) const {
    using Element = SequenceElement<To>;
    const View<Element*, Space> buffer(Kokkos::view_alloc(space_, WithoutInitializing, label_), n);
    launch_for(n, Hold<Element, From>{buffer.data(), from});
    launch_for(n, Deliver<Element, To>{buffer.data(), to});
  }

  // The final calls of a general scan write while others still read.
  template <class To, class From, class Keep>
  Index pack_through_buffer(Index n, const To& to, const From& from, const Keep& keep) const {
    using Element = SequenceElement<From>;
    using Buffer = View<Element*, Space>;
    Buffer buffer;
    if constexpr (std::is_trivially_copyable_v<Element>)
      buffer = Buffer(Kokkos::view_alloc(space_, WithoutInitializing, label_), n);
    else
      buffer = Buffer(Kokkos::view_alloc(space_, label_), n);
    const Index count =
        launch_scan(n, Selection<From, Keep, Pack<Element*>>{from, keep, {buffer.data()}});
    launch_for(count < standard::room_at(to) ? count : standard::room_at(to),
               Assignment<To, Moved<Element*>>{to, {buffer.data()}});
    return count;
  }

  const char* label_;
  const Space& space_;
};

// The work is shared among all lanes of all threads, so each element is visited once.
template <class Team>
class InTeam {
 public:
  KOKKOS_FUNCTION explicit InTeam(const Team& team) : team_(team) {}

  template <class Functor>
  KOKKOS_FUNCTION void each(Index n, const Functor& functor) const {
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team_, n), functor);
    team_.team_barrier();
  }

  template <class Functor>
  KOKKOS_FUNCTION typename Functor::value_type reduce(Index begin, Index end,
                                                      const Functor& functor) const {
    typename Functor::value_type total{};
    Kokkos::parallel_reduce(Kokkos::TeamVectorRange(team_, begin, end), functor, total);
    return total;
  }

  template <class Functor>
  KOKKOS_FUNCTION typename Functor::value_type scan(Index n, const Functor& functor) const {
    typename Functor::value_type total{};
    Kokkos::parallel_scan(Kokkos::TeamVectorRange(team_, n), functor, total);
    team_.team_barrier();
    return total;
  }

  // A team cannot allocate. It goes by rows of one element for each lane, and reads a whole row
  // before it writes any of it.
  template <class To, class From, class Keep>
  KOKKOS_FUNCTION Index pack_in_place(Index n, const To& to, const From& from,
                                      const Keep& keep) const {
    using Element = SequenceElement<From>;
    const auto& thread = team_.thread();
    const PlainSum<int> sum;
    Index count = 0;
    for (Index row = 0; row < n; row += thread.template width<Level::all>()) {
      const Index i = row + thread.template rank<Level::all>();
      const bool kept = i < n && keep(i, from[i]);
      Element held = kept ? Element(from[i]) : Element();
      int in_row = 0;
      const int before = thread.template scan<Level::all>(kept ? 1 : 0, in_row,
                                                          ReduceOps<int, PlainSum<int>>(sum));
      Pack<const To&>{to}(i, count + before, kept, static_cast<Element&&>(held));
      count += in_row;
      team_.team_barrier();
    }
    return count;
  }

  // By rows too, in the direction in which no row overwrites what a later one reads.
  template <class To, class From>
  KOKKOS_FUNCTION void assign_overlapping(Index n, const To& to, const From& from, bool forwards,
                                          bool backwards) const {
    require(!(forwards && backwards),
            "a team algorithm's output lies between two inputs that it overlaps.");
    using Element = SequenceElement<To>;
    const auto& thread = team_.thread();
    for (Index row = 0; row < n; row += thread.template width<Level::all>()) {
      const Index turn = row + thread.template rank<Level::all>();
      const Index i = backwards ? n - 1 - turn : turn;
      alignas(Element) char memory[sizeof(Element)];
      Element* const held =
          turn < n ? new (memory) Element(static_cast<Element>(from[i])) : nullptr;
      team_.team_barrier();
      if (!held) continue;
      to[i] = static_cast<Element&&>(*held);
      held->~Element();
    }
    team_.team_barrier();
  }

  KOKKOS_FUNCTION void require(bool condition, const char* problem) const {
    if (!condition) Kokkos::abort(problem);
  }

 private:
  const Team& team_;
};

}  // namespace Kokkos::detail::standard

#undef KOKKOSCTL_CALLS_HOST

// The loops of the host engine: the only host code that is compiled anew for each kernel.
//
// `__restrict__` tells the compiler that a store to a View cannot change the functor, which lets it
// keep data pointers in registers and vectorise. It says nothing about the Views' elements.
#pragma once

#include <kokkos/host/batch.hpp>
#include <kokkos/host/launch.hpp>

#include <cstddef>
#include <new>
#include <type_traits>

// Complete unrolling would hide a loop from the vectoriser. A loop that cannot vectorise gains by
// a little, which Clang does unasked. nvcc does not know the pragmas.
#ifdef KOKKOS_COMPILER_NVCC
#define KOKKOSCTL_KEEP_LOOP
#define KOKKOSCTL_UNROLL_LOOP
#elif defined(__clang__)
#define KOKKOSCTL_KEEP_LOOP _Pragma("clang loop unroll(disable)")
#define KOKKOSCTL_UNROLL_LOOP
#else
#define KOKKOSCTL_KEEP_LOOP _Pragma("GCC unroll 1")
#define KOKKOSCTL_UNROLL_LOOP _Pragma("GCC unroll 4")
#endif

namespace Kokkos::detail::host {

// Steps through the rows of a box. A row runs along dimension 0.
template <class Index, std::size_t Rank>
class Rows {
 public:
  explicit Rows(const Box& box) : length(static_cast<int>(box.end[0] - box.begin[0])) {
    for (std::size_t d = 0; d < Rank; ++d) {
      at_[d] = first_[d] = static_cast<Index>(box.begin[d]);
      last_[d] = static_cast<Index>(box.end[d] - 1);
    }
  }

  // The indices of the current row's `n`th point.
  KOKKOSCTL_ALWAYS_INLINE const Index* point(int n) {
    at_[0] = static_cast<Index>(first_[0] + static_cast<Index>(n));
    return at_;
  }

  template <std::size_t D = 1>
  KOKKOSCTL_ALWAYS_INLINE bool next() {
    if constexpr (D == Rank) {
      return false;
    } else if (at_[D] != last_[D]) {
      ++at_[D];
      return true;
    } else {
      at_[D] = first_[D];
      return next<D + 1>();
    }
  }

  const int length;

 private:
  Index at_[Rank], first_[Rank], last_[Rank];
};

// A search for a location seldom finds a better one. In registers, its well-predicted branch would
// become conditional moves, each of which waits for the last.
template <class Value>
concept Located =
    requires(Value& value) { value.loc; } || requires(Value& value) { value.min_loc; };

// Other values live in a local variable while a kernel runs, if registers could hold them. A larger
// one would cost a copy for each box, and might not fit the stack.
template <class Ops>
inline constexpr bool stays_in_slot =
    Ops::is_array || Located<typename Ops::value_type> || sizeof(typename Ops::value_type) > 256;
template <class Ops>
using Local =
    std::conditional_t<stays_in_slot<Ops>, typename Ops::reference, typename Ops::value_type>;

template <class Call, class Functor>
void for_box(const void* __restrict__ functor, const void* /*reducer*/, const Box& box,
             void* /*slot*/) {
  Rows<typename Call::argument_type, Call::rank> rows(box);
  do {
    for (int n = 0; n < rows.length; ++n)
      Call::on_host(*static_cast<const Functor*>(functor), rows.point(n));
  } while (rows.next());
}

// `Final` is empty in a reduction, and a scan's flag otherwise.
template <class Call, class Ops, class Functor, bool... Final>
void fold_box(const void* __restrict__ functor, const void* /*reducer*/, const Box& box,
              void* __restrict__ slot) {
  Rows<typename Call::argument_type, Call::rank> rows(box);
  Local<Ops> value = Ops::at(slot);
  do {
    if constexpr (stays_in_slot<Ops>) {
      KOKKOSCTL_UNROLL_LOOP
      for (int n = 0; n < rows.length; ++n)
        Call::on_host(*static_cast<const Functor*>(functor), rows.point(n), value, Final...);
    } else {
      for (int n = 0; n < rows.length; ++n)
        Call::on_host(*static_cast<const Functor*>(functor), rows.point(n), value, Final...);
    }
  } while (rows.next());
  if constexpr (!stays_in_slot<Ops>) Ops::at(slot) = value;
}

// GCC reloads a functor's members at each point if the functor reads them under a condition, unless
// it is a local variable. For TeaLeaf's stencil that is 30% more instructions.
template <class Functor>
using CopyIfCheap =
    std::conditional_t<std::is_nothrow_copy_constructible_v<Functor> && sizeof(Functor) <= 256,
                       const Functor, const Functor&>;

// A reduction whose points each have a place in a Batch, in a loop that vectorises.
template <class Call, class Ops, class Functor>
void batch_box(const void* __restrict__ functor, const void* reducer, const Box& box, void* slot) {
  using Value = typename Ops::value_type;
  CopyIfCheap<Functor> body(*static_cast<const Functor*>(functor));
  const Ops ops(*static_cast<const typename Ops::reducer_type*>(reducer));
  Rows<typename Call::argument_type, Call::rank> rows(box);
  const int places = rows.length < batch_size ? rows.length : batch_size;
  Batch<Ops> batch(ops, places);
  Value total = Ops::at(slot);
  do {
    for (int first = 0; first < rows.length; first += batch_size) {
      const int count = rows.length - first < batch_size ? rows.length - first : batch_size;
      KOKKOSCTL_KEEP_LOOP
      for (int n = first; n < first + count; ++n) {
        const Place place = Place{n} - first;
        Value value = batch.take(place);
        Call::on_host(body, rows.point(n), value);
        batch.put(place, value);
      }
      batch.after_batch(total, count);
    }
  } while (rows.next());
  batch.at_end(ops, total, places);
  Ops::at(slot) = total;
}

// `Ops` is none in a parallel_for.
template <class Call, class Functor, class... Ops>
void run_teams(const void* __restrict__ functor, const void* /*reducer*/, const TeamShare& share,
               [[maybe_unused]] void* slot) {
  using Member = std::remove_cvref_t<typename Call::argument_type>;
  const bool has_scratch = share.scratch[0].next != share.scratch[1].end;
  for (int team = share.first; team < share.end; ++team) {
    const Member member(share.thread, team, share.league_size, share.scratch[0], share.scratch[1]);
    Call::on_host(*static_cast<const Functor*>(functor), &member, Ops::at(slot)...);
    if (has_scratch) member.team_barrier();  // the next team gets the same memory
  }
}

template <class Ops>
struct OperationsOf {
  using Value = typename Ops::value_type;

  static Ops ops(const void* reducer) {
    return Ops(*static_cast<const typename Ops::reducer_type*>(reducer));
  }
  static void construct(const void* reducer, void* slot) {
    for (std::size_t i = 0; i < ops(reducer).count(); ++i)
      new (static_cast<Value*>(slot) + i) Value();
    ops(reducer).init(Ops::at(slot));
  }
  static void join(const void* reducer, void* into, void* from) {
    ops(reducer).join(Ops::at(into), Ops::at(from));
  }
  static void final(const void* reducer, void* slot) { ops(reducer).final(Ops::at(slot)); }
  static void store(const void* reducer, void* slot, void* const* results) {
    detail::store(static_cast<const Value*>(slot), ops(reducer).count(), results);
  }
  static void destroy(const void* reducer, void* slot) {
    for (std::size_t i = 0; i < ops(reducer).count(); ++i) static_cast<Value*>(slot)[i].~Value();
  }

  static constexpr Operations table{construct,
                                    join,
                                    final,
                                    store,
                                    destroy,
                                    Ops::needs_runs,
                                    Ops::kind == JoinKind::sum || Ops::kind == JoinKind::extreme};
};

}  // namespace Kokkos::detail::host

// The loops of the host engine: the only host code that is compiled anew for each kernel.
//
// `__restrict__` tells the compiler that a store to a View cannot change the functor, which lets it
// keep data pointers in registers and vectorise. It says nothing about the Views' elements.
#pragma once

#include <kokkos/host/launch.hpp>

#include <cstddef>
#include <new>
#include <type_traits>

// Complete unrolling would hide a loop from the vectoriser. nvcc does not know the pragma.
#ifdef KOKKOS_COMPILER_NVCC
#define KOKKOSCTL_KEEP_LOOP
#elif defined(__clang__)
#define KOKKOSCTL_KEEP_LOOP _Pragma("clang loop unroll(disable)")
#else
#define KOKKOSCTL_KEEP_LOOP _Pragma("GCC unroll 1")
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
              void* slot) {
  Rows<typename Call::argument_type, Call::rank> rows(box);
  Local<Ops> value = Ops::at(slot);
  do {
    for (int n = 0; n < rows.length; ++n)
      Call::on_host(*static_cast<const Functor*>(functor), rows.point(n), value, Final...);
  } while (rows.next());
  if constexpr (!stays_in_slot<Ops>) Ops::at(slot) = value;
}

// A compiler may not reorder a floating-point sum, so one accumulator means scalar code. Here each
// point of a batch gets a term of its own, in a loop that vectorises, and the terms are added
// afterwards.
template <class Call, class Value, class Functor>
void sum_box(const void* __restrict__ functor, const void* /*reducer*/, const Box& box,
             void* slot) {
  const Functor& body = *static_cast<const Functor*>(functor);
  Rows<typename Call::argument_type, Call::rank> rows(box);
  const int whole = rows.length / batch_size * batch_size;
  Value sum = *static_cast<Value*>(slot);
  do {
    for (int n = 0; n < whole; n += most_batches * batch_size) {
      const int left = (whole - n) / batch_size;
      const int batches = left < most_batches ? left : most_batches;
      alignas(64) Value terms[most_batches * batch_size];
      KOKKOSCTL_KEEP_LOOP
      for (int k = 0; k < batches * batch_size; ++k) {
        Value term = -Value{0};  // adding to this zero, unlike to +0, compiles to nothing
        Call::on_host(body, rows.point(n + k), term);
        terms[k] = term;
      }
      sum += host::sum_of_batches(terms, batches);
    }
    KOKKOSCTL_KEEP_LOOP
    for (int n = whole; n < rows.length; ++n) Call::on_host(body, rows.point(n), sum);
  } while (rows.next());
  *static_cast<Value*>(slot) = sum;
}

// Min and Max give the same value in any grouping, so each place in a batch keeps an extreme of its
// own, which lets the loop vectorise.
template <class Call, class Ops, class Functor>
void extreme_of_box(const void* __restrict__ functor, const void* reducer, const Box& box,
                    void* slot) {
  using Value = typename Ops::value_type;
  const Functor& body = *static_cast<const Functor*>(functor);
  const Ops ops(*static_cast<const typename Ops::reducer_type*>(reducer));
  Rows<typename Call::argument_type, Call::rank> rows(box);
  const int whole = rows.length / batch_size * batch_size;

  Value value = Ops::at(slot);
  Value extremes[batch_size];
  for (Value& each : extremes) each = ops.identity();
  do {
    for (int n = 0; n < whole; n += batch_size) {
      KOKKOSCTL_KEEP_LOOP
      for (int k = 0; k < batch_size; ++k) Call::on_host(body, rows.point(n + k), extremes[k]);
    }
    KOKKOSCTL_KEEP_LOOP
    for (int n = whole; n < rows.length; ++n) Call::on_host(body, rows.point(n), value);
  } while (rows.next());
  if (whole > 0) {
    KOKKOSCTL_KEEP_LOOP
    for (Value& each : extremes) ops.join(value, each);
  }
  Ops::at(slot) = value;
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

  static constexpr Operations table{construct, join, final, store, destroy, Ops::needs_runs};
};

}  // namespace Kokkos::detail::host

// Lets a floating-point reduction vectorise on a host.
//
// A compiler may not reorder such a reduction, so one accumulator means scalar code. Here each
// point of a batch takes a value from a place of its own, and puts it back when the functor has
// seen it.
#pragma once

#include <kokkos/policy/reduce_ops.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos::detail::host {

inline constexpr int batch_size = 128;
using Place = std::ptrdiff_t;

// A sum of up to `batch_size` terms, mostly in pairs. It is about as accurate as a plain loop or
// more so, also where neighbours cancel, and does not overflow where that loop would not.
void add_terms(float& total, const float* terms, int count) noexcept;
void add_terms(double& total, const double* terms, int count) noexcept;

template <class Ops>
concept OfReals = !Ops::is_array && (std::is_same_v<typename Ops::value_type, float> ||
                                     std::is_same_v<typename Ops::value_type, double>);

// Defined only for the reductions that can be done so.
template <class Ops>
class Batch;

template <class Ops>
concept Batched = requires { sizeof(Batch<Ops>); };

// Each point of a sum makes a term, and each batch's terms are added up.
template <OfReals Ops>
  requires(Ops::kind == JoinKind::sum)
class Batch<Ops> {
  using Value = typename Ops::value_type;

 public:
  Batch(const Ops& /*ops*/, int /*places*/) {}

  // Adding to this zero, unlike to +0, compiles to nothing.
  KOKKOSCTL_ALWAYS_INLINE Value take(Place /*place*/) const { return -Value{0}; }
  KOKKOSCTL_ALWAYS_INLINE void put(Place place, Value value) { terms_[place] = value; }

  void after_batch(Value& total, int count) const { host::add_terms(total, terms_, count); }
  void at_end(const Ops& /*ops*/, Value& /*total*/, int /*places*/) const {}

 private:
  alignas(64) Value terms_[batch_size];
};

// Min and Max give the same value in any grouping, so each place keeps its extreme to the end.
template <OfReals Ops>
  requires(Ops::kind == JoinKind::extreme)
class Batch<Ops> {
  using Value = typename Ops::value_type;

 public:
  Batch(const Ops& ops, int places) {
    for (int place = 0; place < places; ++place) extremes_[place] = ops.identity();
  }

  KOKKOSCTL_ALWAYS_INLINE Value take(Place place) const { return extremes_[place]; }
  KOKKOSCTL_ALWAYS_INLINE void put(Place place, Value value) { extremes_[place] = value; }

  void after_batch(Value& /*total*/, int /*count*/) const {}
  void at_end(const Ops& ops, Value& total, int places) {
    for (int place = 0; place < places; ++place) ops.join(total, extremes_[place]);
  }

 private:
  alignas(64) Value extremes_[batch_size];
};

// Several results, each of which can be done so.
template <class Value, std::size_t... N, class... Each>
  requires(Batched<ReduceOps<typename Each::value_type, Each>> && ...)
class Batch<ReduceOps<Value, CombinedOf<std::index_sequence<N...>, Each...>>> {
  using Ops = ReduceOps<Value, Combined<Each...>>;
  template <class Reducer>
  using BatchFor = Batch<ReduceOps<typename Reducer::value_type, Reducer>>;

 public:
  Batch(const Ops& ops, int places)
      : parts_{{BatchFor<Each>(ops.reducer().template ops<N, Each>(), places)}...} {}

  KOKKOSCTL_ALWAYS_INLINE Value take(Place place) const {
    return {{detail::part<N>(parts_).take(place)}...};
  }
  KOKKOSCTL_ALWAYS_INLINE void put(Place place, const Value& value) {
    (detail::part<N>(parts_).put(place, detail::part<N>(value)), ...);
  }

  void after_batch(Value& total, int count) const {
    (detail::part<N>(parts_).after_batch(detail::part<N>(total), count), ...);
  }
  void at_end(const Ops& ops, Value& total, int places) {
    (detail::part<N>(parts_).at_end(ops.reducer().template ops<N, Each>(), detail::part<N>(total),
                                    places),
     ...);
  }

 private:
  Bundle<BatchFor<Each>...> parts_;
};

}  // namespace Kokkos::detail::host

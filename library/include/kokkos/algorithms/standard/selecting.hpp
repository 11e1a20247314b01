// The algorithms that keep some of the elements, in their order. Each is one Selection.
#pragma once

#include <kokkos/algorithms/standard/blocks.hpp>

namespace Kokkos::detail::standard {

// By a predicate.

template <class Predicate>
struct KeepIf {
  template <class Element>
  KOKKOS_FUNCTION bool operator()(Index, Element&& element) const {
    return static_cast<bool>(predicate(element));
  }

  Predicate predicate;
};

template <class On, class In, class Out, class Predicate>
KOKKOS_FUNCTION Out copy_if(const On& on, const In& first, const In& last, const Out& to,
                            const Predicate& predicate) {
  const Index n = standard::length_of(on, first, last);
  return standard::select_into(on, n, first, to, KeepIf<Predicate>{predicate});
}

template <class On, class In, class Out, class Predicate>
KOKKOS_FUNCTION Out remove_copy_if(const On& on, const In& first, const In& last, const Out& to,
                                   const Predicate& predicate) {
  return standard::copy_if(on, first, last, to, Not<Predicate>{predicate});
}

template <class On, class In, class Out, class T>
KOKKOS_FUNCTION Out remove_copy(const On& on, const In& first, const In& last, const Out& to,
                                const T& value) {
  return standard::remove_copy_if(on, first, last, to, EqualTo<T>{value});
}

template <class On, class Out, class Predicate>
KOKKOS_FUNCTION Out remove_if(const On& on, const Out& first, const Out& last,
                              const Predicate& predicate) {
  const Index n = standard::length_of(on, first, last);
  return first + on.pack_in_place(n, first, Moved<Out>{first}, KeepIf<Not<Predicate>>{{predicate}});
}

template <class On, class Out, class T>
KOKKOS_FUNCTION Out remove(const On& on, const Out& first, const Out& last, const T& value) {
  return standard::remove_if(on, first, last, EqualTo<T>{value});
}

template <class Kept, class Others>
struct PackBoth {
  template <class Element>
  KOKKOS_FUNCTION void operator()(Index i, Index count, bool kept, const Element& element) const {
    to_kept(i, count, kept, element);
    to_others(i, i - count, !kept, element);
  }

  Pack<Kept> to_kept;
  Pack<Others> to_others;
};

template <class On, class In, class Kept, class Others, class Predicate>
KOKKOS_FUNCTION pair<Kept, Others> partition_copy(const On& on, const In& first, const In& last,
                                                  const Kept& to_true, const Others& to_false,
                                                  const Predicate& predicate) {
  const Index n = standard::length_of(on, first, last);
  on.require(
      !standard::begins_within(first, to_true, n) && !standard::begins_within(first, to_false, n),
      "an algorithm's output begins within its input.");
  using Partition = Selection<In, KeepIf<Predicate>, PackBoth<Kept, Others>>;
  const Index count = on.scan(n, Partition{first, {predicate}, {{to_true}, {to_false}}});
  on.require(!standard::begins_within(to_true, first, count) &&
                 !standard::begins_within(to_false, first, n - count),
             "an algorithm's output has run into its input.");
  return {standard::with_room(on, to_true, count) + count,
          standard::with_room(on, to_false, n - count) + (n - count)};
}

// By the element before.

template <class In, class Predicate>
struct KeepFirstOfRun {
  template <class Element>
  KOKKOS_FUNCTION bool operator()(Index i, Element&& element) const {
    return i == 0 || !same(first[i - 1], element);
  }

  In first;
  Predicate same;
};

template <class On, class In, class Out, class Predicate = Equal>
KOKKOS_FUNCTION Out unique_copy(const On& on, const In& first, const In& last, const Out& to,
                                const Predicate& same = {}) {
  const Index n = standard::length_of(on, first, last);
  return standard::select_into(on, n, first, to, KeepFirstOfRun<In, Predicate>{first, same});
}

// Elements are copied and not moved, because the next element is still to be compared with each.
// Before that comparison, the only write to an element's place is that of the element itself.
template <class On, class Out, class Predicate = Equal>
KOKKOS_FUNCTION Out unique(const On& on, const Out& first, const Out& last,
                           const Predicate& same = {}) {
  const Index n = standard::length_of(on, first, last);
  return first + on.pack_in_place(n, first, first, KeepFirstOfRun<Out, Predicate>{first, same});
}

// By position.

struct KeepFrom {
  template <class Element>
  KOKKOS_FUNCTION bool operator()(Index i, const Element&) const {
    return i >= first;
  }

  Index first;
};

// Moves the elements `by` places towards the start, and returns how many are left.
template <class On, class Sequence>
KOKKOS_FUNCTION Index shift_down(const On& on, Index n, const Sequence& sequence, Index by) {
  on.require(by >= 0, "an algorithm was asked to shift by a negative number.");
  if (by == 0) return n;
  if (by >= n) return 0;
  return on.pack_in_place(n, sequence, Moved<Sequence>{sequence}, KeepFrom{by});
}

template <class On, class Out, class Size>
KOKKOS_FUNCTION Out shift_left(const On& on, const Out& first, const Out& last, Size by) {
  return first + standard::shift_down(on, standard::length_of(on, first, last), first,
                                      static_cast<Index>(by));
}

template <class On, class Out, class Size>
KOKKOS_FUNCTION Out shift_right(const On& on, const Out& first, const Out& last, Size by) {
  const Index n = standard::length_of(on, first, last);
  return last - standard::shift_down(on, n, Reversed<Out>{last}, static_cast<Index>(by));
}

}  // namespace Kokkos::detail::standard

// The algorithms that treat each element by itself: visiting, filling, copying and reordering.
#pragma once

#include <kokkos/algorithms/standard/blocks.hpp>

namespace Kokkos::detail::standard {

// Visiting and filling.

template <class On, class In, class Functor>
KOKKOS_FUNCTION void for_each(const On& on, const In& first, const In& last,
                              const Functor& functor) {
  standard::evaluate_all(on, standard::length_of(on, first, last),
                         standard::mapped(functor, first));
}

template <class On, class In, class Size, class Functor>
KOKKOS_FUNCTION In for_each_n(const On& on, const In& first, Size count, const Functor& functor) {
  const In last = first + standard::counted(count);
  standard::for_each(on, first, last, functor);
  return last;
}

template <class On, class Out, class Size, class T>
KOKKOS_FUNCTION Out fill_n(const On& on, const Out& first, Size count, const T& value) {
  return standard::assign_all(on, standard::counted(count), first, Repeated<T>{value});
}

template <class On, class Out, class T>
KOKKOS_FUNCTION void fill(const On& on, const Out& first, const Out& last, const T& value) {
  standard::fill_n(on, first, standard::length_of(on, first, last), value);
}

template <class On, class Out, class Size, class Generator>
KOKKOS_FUNCTION Out generate_n(const On& on, const Out& first, Size count,
                               const Generator& generator) {
  return standard::assign_all(on, standard::counted(count), first, standard::mapped(generator));
}

template <class On, class Out, class Generator>
KOKKOS_FUNCTION void generate(const On& on, const Out& first, const Out& last,
                              const Generator& generator) {
  standard::generate_n(on, first, standard::length_of(on, first, last), generator);
}

// Copying.

template <class On, class In, class Out>
KOKKOS_FUNCTION Out copy(const On& on, const In& first, const In& last, const Out& to) {
  return standard::assign_from(on, standard::length_of(on, first, last), to, first, first);
}

template <class On, class In, class Size, class Out>
KOKKOS_FUNCTION Out copy_n(const On& on, const In& first, Size count, const Out& to) {
  return standard::copy(on, first, first + standard::counted(count), to);
}

template <class On, class In, class Out>
KOKKOS_FUNCTION Out copy_backward(const On& on, const In& first, const In& last,
                                  const Out& to_last) {
  const Out to = to_last - standard::length_of(on, first, last);
  standard::copy(on, first, last, to);
  return to;
}

template <class On, class In, class Out>
KOKKOS_FUNCTION Out move(const On& on, const In& first, const In& last, const Out& to) {
  const Index n = standard::length_of(on, first, last);
  if (standard::overlap(first, to, n) == Overlap::in_place)
    return to + n;  // moving to itself may empty it
  return standard::assign_from(on, n, to, Moved<In>{first}, first);
}

template <class On, class In, class Out>
KOKKOS_FUNCTION Out move_backward(const On& on, const In& first, const In& last,
                                  const Out& to_last) {
  const Out to = to_last - standard::length_of(on, first, last);
  standard::move(on, first, last, to);
  return to;
}

template <class On, class In, class Out, class Operation>
KOKKOS_FUNCTION Out transform(const On& on, const In& first, const In& last, const Out& to,
                              const Operation& operation) {
  return standard::assign_from(on, standard::length_of(on, first, last), to,
                               standard::mapped(operation, first), first);
}

template <class On, class A, class B, class Out, class Operation>
KOKKOS_FUNCTION Out transform(const On& on, const A& first1, const A& last1, const B& first2,
                              const Out& to, const Operation& operation) {
  const Index n = standard::length_of(on, first1, last1);
  return standard::assign_from(
      on, n, to, standard::mapped(operation, first1, standard::with_room(on, first2, n)), first1,
      first2);
}

// Replacing.

template <class Predicate, class T>
struct Replace {
  template <class Element>
  KOKKOS_FUNCTION void operator()(Element&& element) const {
    if (predicate(element)) element = value;
  }
  template <class From, class To>
  KOKKOS_FUNCTION void operator()(From&& from, To&& to) const {
    if (predicate(from))
      to = value;
    else
      to = from;
  }

  Predicate predicate;
  T value;
};

template <class On, class Out, class Predicate, class T>
KOKKOS_FUNCTION void replace_if(const On& on, const Out& first, const Out& last,
                                const Predicate& predicate, const T& value) {
  standard::for_each(on, first, last, Replace<Predicate, T>{predicate, value});
}

template <class On, class Out, class Old, class New>
KOKKOS_FUNCTION void replace(const On& on, const Out& first, const Out& last, const Old& old_value,
                             const New& new_value) {
  standard::replace_if(on, first, last, EqualTo<Old>{old_value}, new_value);
}

template <class On, class In, class Out, class Predicate, class T>
KOKKOS_FUNCTION Out replace_copy_if(const On& on, const In& first, const In& last, const Out& to,
                                    const Predicate& predicate, const T& value) {
  const Index n = standard::length_of(on, first, last);
  standard::evaluate_all(
      on, n,
      standard::mapped(Replace<Predicate, T>{predicate, value},
                       standard::unshifted(on, n, first, to), standard::with_room(on, to, n)));
  return to + n;
}

template <class On, class In, class Out, class Old, class New>
KOKKOS_FUNCTION Out replace_copy(const On& on, const In& first, const In& last, const Out& to,
                                 const Old& old_value, const New& new_value) {
  return standard::replace_copy_if(on, first, last, to, EqualTo<Old>{old_value}, new_value);
}

// Reordering.

template <class On, class A, class B>
KOKKOS_FUNCTION B swap_ranges(const On& on, const A& first1, const A& last1, const B& first2) {
  const Index n = standard::length_of(on, first1, last1);
  on.require(n <= 1 || !(standard::begins_within(first1 + 1, first2, n - 1) ||
                         standard::begins_within(first2 + 1, first1, n - 1)),
             "swap_ranges was given ranges that overlap.");
  on.each(n, SwapElements<A, B>{first1, standard::with_room(on, first2, n)});
  return first2 + n;
}

template <class On, class Out>
KOKKOS_FUNCTION void reverse(const On& on, const Out& first, const Out& last) {
  on.each(standard::length_of(on, first, last) / 2,
          SwapElements<Out, Reversed<Out>>{first, {last}});
}

template <class On, class In, class Out>
KOKKOS_FUNCTION Out reverse_copy(const On& on, const In& first, const In& last, const Out& to) {
  const Index n = standard::length_of(on, first, last);
  if constexpr (MayOverlap<In, Out>) {
    if (standard::overlap(first, to, n) != Overlap::none) {
      standard::reverse(on, to, standard::copy(on, first, last, to));
      return to + n;
    }
  }
  return standard::assign_all(on, n, to, Reversed<In>{last});
}

// Three reversals move as many bytes as a copy out and back, and need no memory.
template <class On, class Out>
KOKKOS_FUNCTION Out rotate(const On& on, const Out& first, const Out& middle, const Out& last) {
  const Index before = standard::length_of(on, first, middle);
  const Index after = standard::length_of(on, middle, last);
  if (before > 0 && after > 0) {
    standard::reverse(on, first, middle);
    standard::reverse(on, middle, last);
    standard::reverse(on, first, last);
  }
  return first + after;
}

template <class On, class In, class Out>
KOKKOS_FUNCTION Out rotate_copy(const On& on, const In& first, const In& middle, const In& last,
                                const Out& to) {
  if constexpr (MayOverlap<In, Out>) {
    if (standard::overlap(first, to, standard::length_of(on, first, last)) != Overlap::none) {
      const Out to_last = standard::copy(on, first, last, to);
      standard::rotate(on, to, to + (middle - first), to_last);
      return to_last;
    }
  }
  return standard::copy(on, first, middle, standard::copy(on, middle, last, to));
}

}  // namespace Kokkos::detail::standard

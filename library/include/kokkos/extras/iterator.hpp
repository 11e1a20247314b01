// Iterators over a View of rank 1: begin, end, cbegin, cend, distance and iter_swap.
#pragma once

#include <kokkos/base/swap.hpp>
#include <kokkos/parallel/parallel_for.hpp>
#include <kokkos/view/view.hpp>

#include <cstddef>
#include <string>  // the iterator tags, for a fraction of the cost of <iterator>
#include <type_traits>

namespace Kokkos {
namespace detail {

// A position in a View. Going through the View keeps its checks of bounds and of memory spaces.
template <class Elements>
class ViewIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = typename Elements::non_const_value_type;
  using difference_type = std::ptrdiff_t;
  using pointer = typename Elements::pointer_type;
  using reference = typename Elements::reference_type;
  using memory_space = typename Elements::memory_space;

  ViewIterator() = default;

  template <class... Arguments>
  KOKKOS_FUNCTION explicit ViewIterator(const View<Arguments...>& view, difference_type index = 0)
      : elements_(view), index_(index) {}

  template <class Others>
    requires std::is_constructible_v<Elements, const Others&>
  KOKKOS_FUNCTION ViewIterator(const ViewIterator<Others>& other)
      : elements_(other.elements_), index_(other.index_) {}

  KOKKOS_FORCEINLINE_FUNCTION reference operator[](difference_type n) const {
    return elements_(index_ + n);
  }
  KOKKOS_FORCEINLINE_FUNCTION reference operator*() const { return elements_(index_); }
  KOKKOS_FUNCTION pointer operator->() const { return __builtin_addressof(elements_(index_)); }

  KOKKOS_FUNCTION ViewIterator& operator+=(difference_type n) {
    index_ += n;
    return *this;
  }
  KOKKOS_FUNCTION ViewIterator& operator-=(difference_type n) { return *this += -n; }
  KOKKOS_FUNCTION ViewIterator& operator++() { return *this += 1; }
  KOKKOS_FUNCTION ViewIterator& operator--() { return *this -= 1; }
  KOKKOS_FUNCTION ViewIterator operator++(int) { return ViewIterator(elements_, index_++); }
  KOKKOS_FUNCTION ViewIterator operator--(int) { return ViewIterator(elements_, index_--); }

  KOKKOS_FUNCTION ViewIterator operator+(difference_type n) const {
    return ViewIterator(elements_, index_ + n);
  }
  KOKKOS_FUNCTION ViewIterator operator-(difference_type n) const { return *this + -n; }
  KOKKOS_FUNCTION friend ViewIterator operator+(difference_type n, const ViewIterator& it) {
    return it + n;
  }

  // The two may come from different slices of one array.
  template <class Others>
  KOKKOS_FUNCTION difference_type operator-(const ViewIterator<Others>& other) const {
    const difference_type apart = elements_.data() - other.elements_.data();
    return index_ - other.index_ + (apart == 0 || stride() == 0 ? 0 : apart / stride());
  }

  template <class Others>
  KOKKOS_FUNCTION bool equals(const ViewIterator<Others>& other) const {
    if (elements_.data() == other.elements_.data()) return index_ == other.index_;
    return address() == other.address();
  }

  // How many elements the View has from here on.
  KOKKOS_FUNCTION difference_type room() const {
    const auto size = static_cast<difference_type>(elements_.extent(0));
    return index_ >= 0 && index_ <= size ? size - index_ : 0;
  }

  // Where the element is stored, and how many places further on the next one is. A layout with no
  // strides counts as contiguous, which still orders the positions within one View.
  KOKKOS_FUNCTION pointer address() const { return elements_.data() + index_ * stride(); }
  KOKKOS_FUNCTION difference_type stride() const {
    if constexpr (MappingOf<Elements>::has_strides)
      return static_cast<difference_type>(elements_.stride(0));
    else
      return 1;
  }

 private:
  template <class>
  friend class ViewIterator;

  Elements elements_;
  difference_type index_ = 0;
};

template <class A, class B>
KOKKOS_FUNCTION bool operator==(const ViewIterator<A>& a, const ViewIterator<B>& b) {
  return a.equals(b);
}
template <class A, class B>
KOKKOS_FUNCTION bool operator<(const ViewIterator<A>& a, const ViewIterator<B>& b) {
  return a - b < 0;
}
template <class A, class B>
KOKKOS_FUNCTION bool operator>(const ViewIterator<A>& a, const ViewIterator<B>& b) {
  return b < a;
}
template <class A, class B>
KOKKOS_FUNCTION bool operator<=(const ViewIterator<A>& a, const ViewIterator<B>& b) {
  return !(b < a);
}
template <class A, class B>
KOKKOS_FUNCTION bool operator>=(const ViewIterator<A>& a, const ViewIterator<B>& b) {
  return !(a < b);
}

// Views that differ only in static extents, hints or a contiguous layout share an iterator, and so
// share kernels. It counts as a reference to the allocation only where a check may need the label.
template <class AnyView, class Element = typename AnyView::value_type>
using IteratorOf = ViewIterator<
    Respelled<AnyView, View, Element*,
              std::conditional_t<is_strided<AnyView> || HasCustomLayout<AnyView>,
                                 typename AnyView::array_layout, LayoutRight>,
              typename AnyView::memory_space,
              MemoryTraits<(check_bounds ? 0U : unsigned{Unmanaged}) |
                           (AnyView::memory_traits::is_atomic ? unsigned{Atomic} : 0U)>>>;

// A constraint, and no static_assert: test frameworks ask of any argument whether it has a begin.
template <class Data>
concept IteratesOverRankOne = ParseData<Data>::extents::rank == 1;

template <class Element, class AnyView>
KOKKOS_FUNCTION IteratorOf<AnyView, Element> iterator_at(const AnyView& view, std::size_t index) {
  return IteratorOf<AnyView, Element>(view, static_cast<std::ptrdiff_t>(index));
}

// A sequence is anything that can be indexed: an iterator, a pointer, or one of sequences.hpp.
template <class Sequence>
struct SequenceTraits {
  using element = typename Sequence::value_type;
};
template <class T>
struct SequenceTraits<T*> {
  using element = std::remove_cv_t<T>;
};
template <class Sequence>
using SequenceElement = typename SequenceTraits<Sequence>::element;

// Swaps the `i`th elements of two sequences.
template <class First, class Second>
struct SwapElements {
  KOKKOS_FUNCTION void operator()(std::ptrdiff_t i) const {
    if constexpr (requires { kokkos_swap(first[i], second[i]); }) {
      kokkos_swap(first[i], second[i]);
    } else {
      const SequenceElement<First> held = first[i];
      first[i] = static_cast<SequenceElement<Second>>(second[i]);
      second[i] = held;
    }
  }

  First first;
  Second second;
};

}  // namespace detail

namespace Experimental {

// Random-access iterators over a View of rank 1. They do not keep its memory alive.
template <class Data, class... Properties>
  requires detail::IteratesOverRankOne<Data>
KOKKOS_FUNCTION auto begin(const View<Data, Properties...>& view) {
  return detail::iterator_at<typename View<Data, Properties...>::value_type>(view, 0);
}
template <class Data, class... Properties>
  requires detail::IteratesOverRankOne<Data>
KOKKOS_FUNCTION auto end(const View<Data, Properties...>& view) {
  return detail::iterator_at<typename View<Data, Properties...>::value_type>(view, view.size());
}
template <class Data, class... Properties>
  requires detail::IteratesOverRankOne<Data>
KOKKOS_FUNCTION auto cbegin(const View<Data, Properties...>& view) {
  return detail::iterator_at<typename View<Data, Properties...>::const_value_type>(view, 0);
}
template <class Data, class... Properties>
  requires detail::IteratesOverRankOne<Data>
KOKKOS_FUNCTION auto cend(const View<Data, Properties...>& view) {
  return detail::iterator_at<typename View<Data, Properties...>::const_value_type>(view,
                                                                                   view.size());
}

// How many elements lie from `first` up to `last`.
template <class First, class Last>
KOKKOS_FUNCTION constexpr std::ptrdiff_t distance(const First& first, const Last& last) {
  return last - first;
}

// Swaps two elements, from the host. It runs a kernel where the first one's memory is, and waits.
template <class A, class B>
void iter_swap(const detail::ViewIterator<A>& a, const detail::ViewIterator<B>& b) {
  using Space = typename A::execution_space;
  using Swap = detail::SwapElements<detail::ViewIterator<A>, detail::ViewIterator<B>>;
  Kokkos::parallel_for("Kokkos::iter_swap", RangePolicy<Space>(0, 1), Swap{a, b});
  Space().fence("Kokkos::iter_swap");
}

}  // namespace Experimental
}  // namespace Kokkos

// sort and sort_by_key. They bring keys and values into plain arrays, and choose the method.
#pragma once

#include <kokkos/algorithms/sort/host_sorts.hpp>
#ifdef KOKKOSCTL_SYCL
#include <kokkos/algorithms/sort/own_sorts.hpp>
#else
#include <kokkos/algorithms/sort/gpu_sorts.hpp>
#endif

#include <cstddef>
#include <type_traits>

namespace Kokkos {
namespace detail {

// A View, or a container that is indexed like one.
template <class T>
concept Sortable = requires { typename T::traits::non_const_value_type; };

template <class Space>
using SortsOf = typename Space::impl_sorts;

// Values that travel with their keys. Others are moved once, after their positions have been
// sorted.
template <class Value>
concept WordValue =
    std::is_trivially_copyable_v<Value> && (sizeof(Value) == 4 || sizeof(Value) == 8) &&
    std::alignment_of_v<Value> == sizeof(Value);

// Each aborts if what it is given does not fit.
void check_sort_range(const char* caller, std::size_t begin, std::size_t end, std::size_t extent);
void check_sort_extents(std::size_t keys, std::size_t values);

template <class Space, class AnyView>
Rows<AnyView> rows_to_sort(const AnyView& view, std::size_t begin, std::size_t end) {
  static_assert(AnyView::traits::rank == 1, "Only a View of rank 1 can be sorted. Take a subview.");
  static_assert(!std::is_const_v<typename AnyView::traits::value_type>,
                "A View of const elements cannot be sorted.");
  static_assert(SpaceAccessibility<Space, typename AnyView::traits::memory_space>::accessible,
                "A sort needs an execution space that can access the View's memory.");
  check_sort_range("Kokkos::sort", begin, end, view.extent(0));
  return {view, begin, end - begin};
}

template <class Space, class Key, class Value, class Comparator>
void sort_arrays(const Space& space, Key* keys, Value* values, std::size_t count,
                 [[maybe_unused]] const Comparator& comparator) {
  constexpr bool ascending = std::is_same_v<Comparator, Ascending>;
  if constexpr (ascending && RadixKey<Key>) {
    SortsOf<Space>::radix(space, keys, values, count, static_cast<int>(8 * sizeof(Key)));
  } else if constexpr (ascending && !FloatingPoint<Key> && !Space::backend.device_code) {
    // Unlike Ascending, this is never compiled for a GPU, where the key may have no operator<.
    host::Sorts::merge(space, keys, values, count,
                       [](const Key& a, const Key& b) { return a < b; });
  } else {
    SortsOf<Space>::merge(space, keys, values, count, comparator);
  }
}

template <class Space, class Keys, class Value, class Comparator>
void sort_rows(const Space& space, const Rows<Keys>& keys, Value* values,
               const Comparator& comparator) {
  if (keys.count < 2) return;
  const hooks::LibraryCall reported("Kokkos::sort", space.instance_ref());
  detail::with_contiguous(space, keys, [&](auto* data) {
    detail::sort_arrays(space, data, values, keys.count, comparator);
  });
}

inline constexpr NoValue* no_values = nullptr;

}  // namespace detail

// Sorts a View of rank 1 in ascending order, or by a strict weak order. Equal keys keep their
// order. It follows the instance's earlier work, and takes temporary memory as large as the keys.
//
//   Kokkos::sort(keys);
//   Kokkos::sort(space, keys, KOKKOS_LAMBDA(int a, int b) { return a > b; });
template <detail::AnyExecutionSpace Space, detail::Sortable Keys,
          class Comparator = detail::Ascending>
void sort(const Space& space, const Keys& keys, Comparator comparator = Comparator()) {
  detail::sort_rows(space, detail::rows_to_sort<Space>(keys, 0, keys.extent(0)), detail::no_values,
                    comparator);
}

// Sorts the elements [begin, end) alone.
template <detail::AnyExecutionSpace Space, detail::Sortable Keys>
void sort(const Space& space, const Keys& keys, std::size_t begin, std::size_t end) {
  detail::sort_rows(space, detail::rows_to_sort<Space>(keys, begin, end), detail::no_values,
                    detail::Ascending());
}

// Either of the above, on the View's own execution space and between fences.
template <detail::Sortable Keys, class... Rest>
void sort(const Keys& keys, const Rest&... rest) {
  const typename Keys::traits::execution_space space;
  const detail::hooks::LibraryCall reported("Kokkos::sort", space.instance_ref());
  Kokkos::fence("Kokkos::sort: before");
  Kokkos::sort(space, keys, rest...);
  space.fence("Kokkos::sort: after");
}

namespace Experimental {

// As sort, and moves each value with its key. It aborts if their numbers differ.
template <class Space, class Keys, class Values, class Comparator = ::Kokkos::detail::Ascending>
void sort_by_key(const Space& space, const Keys& keys, const Values& values,
                 Comparator comparator = Comparator()) {
  namespace detail = ::Kokkos::detail;
  const std::size_t count = keys.extent(0);
  detail::check_sort_extents(count, values.extent(0));
  if (count < 2) return;
  const detail::hooks::LibraryCall reported("Kokkos::sort_by_key", space.instance_ref());
  const auto key_rows = detail::rows_to_sort<Space>(keys, 0, count);
  const auto value_rows = detail::rows_to_sort<Space>(values, 0, count);

  if constexpr (detail::WordValue<typename Values::traits::value_type>) {
    detail::with_contiguous(space, value_rows, [&](auto* data) {
      ::Kokkos::detail::sort_rows(space, key_rows, data, comparator);
    });
  } else {
    const auto order = detail::temporary<std::size_t>(space, count);
    detail::for_each_index(space, "Kokkos::sort::number", count,
                           detail::NumberFrom<std::size_t>{order.data(), 0});
    detail::sort_rows(space, key_rows, order.data(), comparator);
    detail::permute_rows(space, value_rows, order.data(), 0);
  }
}

}  // namespace Experimental
}  // namespace Kokkos

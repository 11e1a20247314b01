// Moves the values of a one-dimensional View to and from a std::vector, which Catch2 can compare.
#pragma once

#include <cstdint>
#include <vector>

#include "support/kokkos.hpp"

namespace support {

template <class T>
using HostSpan = Kokkos::View<T*, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;

// All of the memory that `view` spans, gaps included.
template <class AnyView>
auto flat(const AnyView& view) {
  return Kokkos::View<typename AnyView::value_type*, typename AnyView::device_type>(view.data(),
                                                                                    view.span());
}

template <class AnyView, class T = typename AnyView::non_const_value_type>
std::vector<T> values(const AnyView& view) {
  std::vector<T> result(view.span());
  Kokkos::deep_copy(HostSpan<T>(result.data(), result.size()), flat(view));
  return result;
}

template <class AnyView>
void set_values(const AnyView& view, const std::vector<typename AnyView::value_type>& given) {
  Kokkos::deep_copy(flat(view),
                    HostSpan<const typename AnyView::value_type>(given.data(), given.size()));
}

// The first position in the View's memory that does not hold expected(position), or -1.
template <class AnyView, class Expected>
std::int64_t first_mismatch(const AnyView& view, const Expected& expected) {
  std::int64_t position = 0;
  for (const auto& value : values(view)) {
    if (value != expected(position)) return position;
    ++position;
  }
  return -1;
}

template <class AnyView>
bool all_equal(const AnyView& view, typename AnyView::value_type value) {
  return first_mismatch(view, [&](std::int64_t) { return value; }) == -1;
}

// The element of a View of rank 0.
template <class AnyView>
typename AnyView::value_type value_of(const AnyView& view) {
  return values(view).front();
}

template <class Space>
inline constexpr bool is_gpu = Space::backend.device_code;

using Ints = std::vector<int>;

}  // namespace support

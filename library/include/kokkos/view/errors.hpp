// The misuses of a View that show at run time. On the host each names the View and the numbers; a
// GPU thread can only say what kind of mistake it met.
#pragma once

#include <kokkos/base/error.hpp>
#include <kokkos/runtime/allocation.hpp>

#include <cstddef>

namespace Kokkos::detail {
namespace report {

// `label` is null for a View that has none. `fixed` has the type's extents, with 0 for any.
[[noreturn]] void wrong_extents(const char* label, const std::size_t* given, std::size_t count,
                                const Shape& fixed);
[[noreturn]] void unassignable(const Record* source, const Shape& from, const Shape& to);
[[noreturn]] void out_of_bounds(const Record* view, const Shape& shape, const std::size_t* index);
[[noreturn]] void bad_slice(const Record* view, std::size_t dimension, std::size_t extent,
                            std::size_t begin, std::size_t end);

}  // namespace report

KOKKOSCTL_NORETURN KOKKOS_INLINE_FUNCTION void wrong_extents(
    [[maybe_unused]] const char* label, [[maybe_unused]] const std::size_t* given,
    [[maybe_unused]] std::size_t count, [[maybe_unused]] const Shape& fixed) {
  KOKKOS_IF_ON_HOST((report::wrong_extents(label, given, count, fixed);))
  KOKKOS_IF_ON_DEVICE((Kokkos::abort("A View was given extents that its type does not allow.");))
}

}  // namespace Kokkos::detail

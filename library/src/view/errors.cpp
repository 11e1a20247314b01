// The text of the messages about misused Views.
#include <kokkos/view/errors.hpp>

#include "runtime/allocation_record.hpp"
#include "runtime/checked.hpp"

#include <string>

namespace Kokkos::detail::report {
namespace {

// Signed, since a huge index or extent is nearly always a negative one converted.
std::string list(const std::size_t* values, std::size_t count) {
  std::string text = "(";
  for (std::size_t i = 0; i < count; ++i)
    text += (i > 0 ? ", " : "") + std::to_string(static_cast<std::ptrdiff_t>(values[i]));
  return text + ")";
}

// A sentence that names the running kernel, in the builds that know it.
std::string whereabouts() {
  if constexpr (has_checked)
    if (checked::running_kernel()) return " This happened in " + checked::running_code() + ".";
  return "";
}

}  // namespace

void wrong_extents(const char* label, const std::size_t* given, std::size_t count,
                   const Shape& fixed) {
  while (count > 0 && given[count - 1] == KOKKOS_INVALID_INDEX) --count;
  std::string wanted;
  for (std::size_t r = 0; r < fixed.rank; ++r)
    wanted += (r > 0 ? " x " : " and extents ") +
              (fixed.extent[r] ? std::to_string(fixed.extent[r]) : "any");
  const std::string name = label ? '"' + std::string(label) + "\": " : "";
  abort_with("Kokkos::View: %sa View of rank %zu%s cannot be given the extents %s.", name.c_str(),
             fixed.rank, wanted.c_str(), list(given, count).c_str());
}

void unassignable(const Record* source, const Shape& from, const Shape& to) {
  const std::string extents = list(from.extent, from.rank);
  const std::string wanted = list(to.extent, to.rank);
  const std::string problem = extents == wanted
                                  ? "whose layout cannot have those strides. Use LayoutStride"
                                  : "whose type needs extents " + wanted;
  abort_with("Kokkos::View: %s, with extents %s and strides %s, cannot be assigned to a View %s.",
             view_name(source).c_str(), extents.c_str(), list(from.stride, from.rank).c_str(),
             problem.c_str());
}

void out_of_bounds(const Record* view, const Shape& shape, const std::size_t* index) {
  abort_with("Kokkos::View: index %s is out of bounds for %s, whose extents are %s.%s",
             list(index, shape.rank).c_str(), view_name(view).c_str(), extents_text(shape).c_str(),
             whereabouts().c_str());
}

void bad_slice(const Record* view, std::size_t dimension, std::size_t extent, std::size_t begin,
               std::size_t end) {
  abort_with(
      "Kokkos::subview: [%td, %td) is out of bounds for dimension %zu of %s, whose extent is "
      "%zu.%s",
      static_cast<std::ptrdiff_t>(begin), static_cast<std::ptrdiff_t>(end), dimension,
      view_name(view).c_str(), extent, whereabouts().c_str());
}

void out_of_reach(const Record* view, Memory memory) {
  if constexpr (has_checked)
    if (checked::running_kernel())
      abort_with(
          "Kokkos::View: %s accessed %s, which is in %s memory, out of its reach. Copy the View to "
          "the kernel's memory space with create_mirror_view_and_copy and use that.",
          checked::running_code().c_str(), view_name(view).c_str(), name_of(memory));
  abort_with(
      "Kokkos::View: host code accessed %s, which is in %s memory. Copy it to a mirror with "
      "create_mirror_view_and_copy and use that.",
      view_name(view).c_str(), name_of(memory));
}

void no_memory() {
  abort_with(
      "Kokkos::View: a View with no memory was accessed. It was never allocated, or it needs more "
      "scratch than set_scratch_size asked for.%s",
      whereabouts().c_str());
}

}  // namespace Kokkos::detail::report

// The text of the messages about misused Views.
#include <kokkos/runtime/observer.hpp>
#include <kokkos/view/errors.hpp>

#include "runtime/allocation_record.hpp"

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
  const std::string at = list(index, shape.rank);
  const std::string extents = extents_text(shape);
  observer::stop({"bounds", "An index is out of bounds: the View's extents are " + extents + ".",
                  "Keep each index from 0 to one below its extent.", view, at},
                 "Kokkos::View: index " + at + " is out of bounds for " + view_name(view) +
                     ", whose extents are " + extents + "." + observer::whereabouts());
}

void bad_slice(const Record* view, std::size_t dimension, std::size_t extent, std::size_t begin,
               std::size_t end) {
  const auto text = [](std::size_t n) { return std::to_string(static_cast<std::ptrdiff_t>(n)); };
  const std::string problem = "[" + text(begin) + ", " + text(end) +
                              ") is out of bounds for dimension " + text(dimension) + " of " +
                              view_name(view) + ", whose extent is " + text(extent) + ".";
  observer::stop({"bounds", "In a subview, " + problem, "Keep the slice within the extent.", view},
                 "Kokkos::subview: " + problem + observer::whereabouts());
}

}  // namespace Kokkos::detail::report

// Writes Views as VTK image data (.vti), which ParaView and VisIt open.
#pragma once

#include <kokkos/io/array.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace Kokkos::IO {

// Where the values lie. Along an axis that the fields lack, the spacing may be left out.
struct Grid {
  double origin[3] = {0, 0, 0};
  double spacing[3] = {1, 1, 1};
  bool cells = false;  // a value belongs to a cell, and not to a point
  std::optional<double> time = std::nullopt;
};

// A named View whose indices run along x, y and z. It shares the View's elements.
class Field {
 public:
  // One number at each place.
  template <class Data, class... Properties>
  Field(std::string name, const View<Data, Properties...>& view)
      : Field(std::move(name), view, std::false_type{}) {}

  // The same, named by the View's label.
  template <class Data, class... Properties>
  Field(const View<Data, Properties...>& view) : Field(view.label(), view) {}

  // The last index numbers the components of a vector.
  template <class Data, class... Properties>
  static Field vectors(std::string name, const View<Data, Properties...>& view) {
    return Field(std::move(name), view, std::true_type{});
  }

  const std::string& name() const { return name_; }
  bool holds_vectors() const { return holds_vectors_; }
  const detail::io::Array& impl_array() const { return array_; }

 private:
  template <class AnyView, bool Vectors>
  Field(std::string name, const AnyView& view, std::bool_constant<Vectors> /*kind*/)
      : name_(std::move(name)), array_(detail::io::array_for(view)), holds_vectors_(Vectors) {
    constexpr int axes = static_cast<int>(AnyView::traits::rank) - (Vectors ? 1 : 0);
    static_assert(axes >= 1 && axes <= 3,
                  "An image has 1, 2 or 3 dimensions. For a View whose last index numbers "
                  "components, use Field::vectors.");
    static_assert(detail::io::is_plain_number(detail::io::element_of<AnyView>),
                  "VTK image data holds integers, float and double. Convert the View first.");
  }

  std::string name_;
  detail::io::Array array_;
  bool holds_vectors_;
};

// Writes fields of equal extents, from any spaces and layouts, as one image. It waits for earlier
// work. If it fails it throws std::runtime_error, and a file that was there stays as it was.
//
//   Kokkos::IO::write_vti("flow.vti", {pressure, Kokkos::IO::Field::vectors("velocity", v)},
//                         {.spacing = {h, h}, .time = t});
void write_vti(const std::string& path, const std::vector<Field>& fields, const Grid& grid = {});

}  // namespace Kokkos::IO

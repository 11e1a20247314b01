// Draws a View of rank 2 as a PNG picture, for a first look that needs no other program.
#pragma once

#include <kokkos/io/array.hpp>

#include <optional>
#include <string>

namespace Kokkos {
namespace IO {

// The values at the two ends of a picture's colours.
struct ColorRange {
  double low, high;
};

}  // namespace IO

namespace detail::io {

IO::ColorRange write_png(const std::string& path, const Array& from,
                         std::optional<IO::ColorRange> range);

}  // namespace detail::io

namespace IO {

// Draws view(x, y) with x to the right and y upwards, and returns the range of its colours. That is
// the range of the finite values unless one is given, widened to put 0 in the middle if they have
// both signs. It waits and fails as write_npy does.
//
//   const auto [blue, red] = Kokkos::IO::write_png("temperature.png", u);
template <class Data, class... Properties>
ColorRange write_png(const std::string& path, const View<Data, Properties...>& view,
                     std::optional<ColorRange> range = std::nullopt) {
  using AnyView = View<Data, Properties...>;
  static_assert(AnyView::traits::rank == 2, "A picture needs a View of rank 2. Take a subview.");
  static_assert(detail::io::is_plain_number(detail::io::element_of<AnyView>),
                "A picture shows integers, float or double. Convert the View first.");
  return detail::io::write_png(path, detail::io::array_for(view), range);
}

}  // namespace IO
}  // namespace Kokkos

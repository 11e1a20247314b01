// Writes and reads a View as one of NumPy's .npy files. docs/files.md has the rules.
#pragma once

#include <kokkos/io/array.hpp>

#include <string>
#include <type_traits>

namespace Kokkos {
namespace detail::io {

void write_npy(const std::string& path, const Array& from);
void read_npy(const std::string& path, const Array& to);

// The extents of the array in a file. `fixed` has a View type's rank and its static extents, with 0
// for the others. It throws unless read_npy would accept the file for such a View.
Shape npy_extents(const std::string& path, Element element, const Shape& fixed);

}  // namespace detail::io

namespace IO {

// All of these wait for earlier work, have finished on return, and throw std::runtime_error.

// Saves a View of any space and layout, so that numpy.load(path)[i, j] is view(i, j). If that
// fails, a file that was there stays as it was.
//
//   Kokkos::IO::write_npy("temperature.npy", u);
template <class Data, class... Properties>
void write_npy(const std::string& path, const View<Data, Properties...>& view) {
  detail::io::write_npy(path, detail::io::array_for(view));
}

// Fills a View from a file that has its element type and extents, in either order of indices. A
// file that is cut short, or that differs, leaves the View as it was.
template <class Data, class... Properties>
void read_npy(const std::string& path, const View<Data, Properties...>& view) {
  using AnyView = View<Data, Properties...>;
  static_assert(!std::is_const_v<typename AnyView::value_type>,
                "read_npy cannot write to a View of const elements.");
  if constexpr (detail::PlainView<AnyView>) {
    detail::io::read_npy(path, detail::io::array_for(view));
  } else {
    const auto plain = detail::io::allocate_plain(view);
    IO::read_npy(path, plain);
    Kokkos::deep_copy(view, plain);
  }
}

// A new View with the extents and the values of a file. Without a label it is named by the path.
//
//   const auto u = Kokkos::IO::load_npy<Kokkos::View<double**>>("start.npy");
template <class AnyView>
AnyView load_npy(const std::string& path, const std::string& label = "") {
  detail::Shape fixed{AnyView::traits::rank, {}, {}};
  for (std::size_t r = 0; r < fixed.rank; ++r) fixed.extent[r] = AnyView::static_extent(r);
  const auto view = detail::io::allocate_as<typename AnyView::non_const_type>(
      (label.empty() ? path : label).c_str(),
      detail::io::npy_extents(path, detail::io::element_of<AnyView>, fixed));
  IO::read_npy(path, view);
  return view;
}

}  // namespace IO
}  // namespace Kokkos

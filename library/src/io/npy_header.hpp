// The start of a .npy file: a magic string, a version, and a Python dictionary about the array.
#pragma once

#include <kokkos/io/array.hpp>

#include "io/file.hpp"

#include <string>

namespace Kokkos::detail::io {

struct NpyHeader {
  Element element;
  Shape shape;  // with no strides
  bool fortran_order;
  bool swapped = false;  // its bytes are in the opposite order to this machine's
};

// As version 1.0, padded so that the elements start on a multiple of 64 bytes.
std::string npy_header_bytes(const NpyHeader& header);

// Reads version 1, 2 or 3, and leaves the file at its first element.
NpyHeader read_npy_header(InputFile& file);

// As NumPy prints them: "float64", and "(3,)" or "(3, 4)". `zero` stands for an extent of 0.
std::string dtype_name(Element element);
std::string tuple_text(const Shape& shape, const char* zero = "0");

}  // namespace Kokkos::detail::io

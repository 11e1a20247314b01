// The PNG format, for pictures with a palette.
#pragma once

#include "io/file.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace Kokkos::detail::io {

struct PalettePicture {
  std::uint32_t width, height;
  std::string palette;                            // red, green and blue, for up to 256 colours
  std::function<std::string(std::uint32_t)> row;  // a colour's number for each pixel; 0 is the top
};

void encode_png(OutputFile& file, const PalettePicture& picture);

}  // namespace Kokkos::detail::io

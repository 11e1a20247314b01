// Turns the numbers of a View into the colours of a picture.
#include <kokkos/io/png.hpp>

#include "io/file.hpp"
#include "io/pieces.hpp"
#include "io/png_format.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <limits>

namespace Kokkos::detail::io {
namespace {

using IO::ColorRange;

// A small View is drawn with a square of pixels for each element, to come near this size.
constexpr std::size_t wanted_side = 640;

// An odd number, so that the middle of a range has a colour of its own. One more marks what is not
// finite.
constexpr int shades = 255;

// Colours at equal steps, with straight lines between them. The first goes from blue through white
// to red, and the second from dark to light.
using Stops = unsigned char[5][3];
constexpr Stops around_zero = {
    {20, 50, 130}, {95, 155, 210}, {247, 247, 247}, {235, 135, 100}, {140, 10, 30}};
constexpr Stops rising = {
    {15, 20, 80}, {95, 40, 150}, {190, 65, 115}, {245, 145, 60}, {250, 240, 150}};
constexpr unsigned char not_finite[3] = {0, 200, 0};

std::string palette_of(const Stops& stops) {
  std::string palette;
  for (int shade = 0; shade < shades; ++shade) {
    const double place = 4.0 * shade / (shades - 1);
    const int stop = std::min(static_cast<int>(place), 3);
    for (int c = 0; c < 3; ++c)
      palette += static_cast<char>(
          std::lround(stops[stop][c] + (place - stop) * (stops[stop + 1][c] - stops[stop][c])));
  }
  return palette.append(std::begin(not_finite), std::end(not_finite));
}

using NumberReader = double (*)(const char*);

template <class T>
double number_at(const char* address) {
  T value;
  std::memcpy(&value, address, sizeof value);
  return static_cast<double>(value);
}

template <class Signed>
NumberReader integer_reader(Kind kind) {
  return kind == Kind::signed_integer ? number_at<Signed> : number_at<std::make_unsigned_t<Signed>>;
}

NumberReader reader_of(Element element) {
  if (element.kind == Kind::real) return element.bytes == 4 ? number_at<float> : number_at<double>;
  switch (element.bytes) {
    case 1: return integer_reader<std::int8_t>(element.kind);
    case 2: return integer_reader<std::int16_t>(element.kind);
    case 4: return integer_reader<std::int32_t>(element.kind);
    default: return integer_reader<std::int64_t>(element.kind);
  }
}

template <class Visit>
void for_each_number(const Array& array, const Visit& visit) {
  const NumberReader read = reader_of(array.element);
  take_pieces(array, [&](std::string_view piece) {
    for (std::size_t at = 0; at < piece.size(); at += array.element.bytes) visit(read(&piece[at]));
  });
}

bool has_both_signs(ColorRange range) { return range.low < 0 && range.high > 0; }

ColorRange range_of(const Array& array) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  ColorRange range{infinity, -infinity};
  for_each_number(array, [&](double value) {
    if (std::isfinite(value)) range = {std::min(range.low, value), std::max(range.high, value)};
  });
  if (range.low > range.high) return {0, 0};
  const double largest = std::max(-range.low, range.high);
  return has_both_signs(range) ? ColorRange{-largest, largest} : range;
}

char shade_of(double value, ColorRange range) {
  if (!std::isfinite(value)) return static_cast<char>(shades);
  const double width = range.high / 2 - range.low / 2;  // halves, whose difference cannot overflow
  const double place = width > 0 ? (value / 2 - range.low / 2) / width : 0;
  return static_cast<char>(std::lround(std::clamp(place, 0.0, 1.0) * (shades - 1)));
}

}  // namespace

ColorRange write_png(const std::string& path, const Array& from, std::optional<ColorRange> given) {
  const std::size_t columns = from.elements.shape.extent[0];
  const std::size_t rows = from.elements.shape.extent[1];
  if (columns == 0 || rows == 0) cannot_write(path, "the View has no elements");
  if (std::max(columns, rows) > INT_MAX) cannot_write(path, "an extent is beyond PNG's 31 bits");
  if (given &&
      !(std::isfinite(given->low) && std::isfinite(given->high) && given->low < given->high))
    cannot_write(path, "the range of colours needs finite ends, with the lower one first");
  require_memory(path, from);

  const ColorRange range = given ? *given : range_of(from);
  std::string image;
  image.reserve(columns * rows);
  for_each_number(from, [&](double value) { image += shade_of(value, range); });

  const std::size_t zoom = std::max<std::size_t>(wanted_side / std::max(columns, rows), 1);
  const auto row = [&](std::uint32_t y) {
    std::string pixels;
    for (const char shade :
         std::string_view(image).substr((rows - 1 - y / zoom) * columns, columns))
      pixels.append(zoom, shade);
    return pixels;
  };
  const bool centred = has_both_signs(range) && range.low == -range.high;
  OutputFile file(path);
  encode_png(file,
             {static_cast<std::uint32_t>(columns * zoom), static_cast<std::uint32_t>(rows * zoom),
              palette_of(centred ? around_zero : rising), row});
  file.commit();
  return range;
}

}  // namespace Kokkos::detail::io

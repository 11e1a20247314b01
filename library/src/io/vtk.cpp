// Writes VTK's XML image data: a description of the grid and its arrays, and then their raw bytes.
#include <kokkos/io/vtk.hpp>

#include "io/file.hpp"
#include "io/pieces.hpp"
#include "runtime/allocation_record.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <climits>
#include <cmath>
#include <cstdint>

namespace Kokkos::detail::io {
namespace {

using IO::Field;
using IO::Grid;

// What comes before each array's bytes, and counts them.
using ByteCount = std::uint64_t;

// The extents along x, y and z, without the components.
Shape places_of(const Field& field) {
  Shape shape = field.impl_array().elements.shape;
  if (field.holds_vectors()) --shape.rank;
  return shape;
}

ByteCount bytes_of(const Field& field) {
  return size_of(field.impl_array().elements.shape) * field.impl_array().element.bytes;
}

// In a file the components vary fastest, and then x.
Array components_first(const Field& field) {
  Array array = field.impl_array();
  Shape& shape = array.elements.shape;
  if (field.holds_vectors())
    for (std::size_t* list : {shape.extent, shape.stride})
      std::rotate(list, list + shape.rank - 1, list + shape.rank);
  return array;
}

// Whether XML can hold it: sequences of UTF-8 that are complete, and no control character.
bool is_xml_text(std::string_view text) {
  int awaited = 0;
  for (const unsigned char byte : text) {
    const int leading_ones = std::countl_one(byte);
    if (byte < ' ' || leading_ones > 4 || (leading_ones == 1) != (awaited > 0)) return false;
    awaited = leading_ones == 1 ? awaited - 1 : std::max(leading_ones - 1, 0);
  }
  return awaited == 0;
}

void check_fields(const std::string& path, const std::vector<Field>& fields) {
  if (fields.empty()) cannot_write(path, "an image needs at least one field");
  const Shape first = places_of(fields[0]);
  for (const Field& field : fields) {
    const std::string name = "the field \"" + field.name() + "\"";
    const Shape places = places_of(field);
    const auto is_namesake = [&](const Field& other) { return other.name() == field.name(); };
    if (field.name().empty() || !is_xml_text(field.name()))
      cannot_write(path, "each field needs a name in UTF-8, with no control character");
    if (std::count_if(fields.begin(), fields.end(), is_namesake) > 1)
      cannot_write(path, name + " is given twice. Name each, as in {\"name\", view}");
    if (bytes_of(field) == 0) cannot_write(path, name + " has no elements");
    if (*std::max_element(places.extent, places.extent + places.rank) >= INT_MAX)
      cannot_write(path, name + " has an extent beyond VTK's 32 bits");
    if (!std::equal(places.extent, places.extent + places.rank, first.extent,
                    first.extent + first.rank))
      cannot_write(path, name + " has the extents " + extents_text(places) + ", but \"" +
                             fields[0].name() + "\" has " + extents_text(first));
    require_memory(path, field.impl_array());
  }
}

Grid checked_grid(const std::string& path, Grid grid, std::size_t axes) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    double& spacing = grid.spacing[axis];
    if (axis >= axes && spacing == 0) spacing = 1;
    if (!std::isfinite(grid.origin[axis]) || !std::isfinite(spacing) || spacing <= 0)
      cannot_write(path, std::string("along ") + "xyz"[axis] +
                             " the grid needs a finite origin and a spacing above 0");
  }
  if (!std::isfinite(grid.time.value_or(0))) cannot_write(path, "the grid's time is not finite");
  return grid;
}

// With every digit that matters, whatever the program's locale.
std::string numbers_text(std::span<const double> numbers) {
  std::string text;
  for (const double number : numbers) {
    char digits[32];
    text.append(text.empty() ? "" : " ");
    text.append(digits, std::to_chars(digits, std::end(digits), number).ptr);
  }
  return text;
}

std::string attribute(const char* name, std::string_view value) {
  std::string text = std::string(" ") + name + "=\"";
  for (const char c : value) {
    switch (c) {
      case '&': text += "&amp;"; break;
      case '<': text += "&lt;"; break;
      case '>': text += "&gt;"; break;
      case '"': text += "&quot;"; break;
      default: text += c;
    }
  }
  return text + '"';
}

// The numbers of the first and the last point along each axis.
std::string extent_text(const Shape& places, const Grid& grid) {
  std::string text;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t last = axis < places.rank ? places.extent[axis] - (grid.cells ? 0 : 1) : 0;
    text.append(axis == 0 ? "0 " : " 0 ").append(std::to_string(last));
  }
  return text;
}

std::string array_tag(const Field& field, ByteCount offset) {
  const auto [kind, bytes] = field.impl_array().element;
  const std::string type = kind == Kind::real             ? "Float"
                           : kind == Kind::signed_integer ? "Int"
                                                          : "UInt";
  const ByteCount components = bytes_of(field) / bytes / size_of(places_of(field));
  return "        <DataArray" + attribute("type", type + std::to_string(8 * bytes)) +
         attribute("Name", field.name()) +
         attribute("NumberOfComponents", std::to_string(components)) +
         attribute("format", "appended") + attribute("offset", std::to_string(offset)) + "/>\n";
}

// A viewer colours by the array that is marked as the scalars.
std::string scalars_attribute(const std::vector<Field>& fields) {
  for (const Field& field : fields)
    if (!field.holds_vectors()) return attribute("Scalars", field.name());
  return "";
}

std::string description(const std::vector<Field>& fields, const Grid& grid) {
  const std::string extent = extent_text(places_of(fields[0]), grid);
  const std::string data = grid.cells ? "CellData" : "PointData";
  const bool little = std::endian::native == std::endian::little;
  std::string text = "<?xml version=\"1.0\"?>\n<VTKFile type=\"ImageData\" version=\"1.0\"" +
                     attribute("byte_order", little ? "LittleEndian" : "BigEndian") +
                     attribute("header_type", "UInt64") + ">\n";
  text += "  <ImageData" + attribute("WholeExtent", extent) +
          attribute("Origin", numbers_text(grid.origin)) +
          attribute("Spacing", numbers_text(grid.spacing)) + ">\n";
  if (grid.time)
    text +=
        "    <FieldData>\n"
        R"(      <DataArray type="Float64" Name="TimeValue" NumberOfTuples="1" format="ascii">)" +
        numbers_text({&*grid.time, 1}) + "</DataArray>\n    </FieldData>\n";
  text += "    <Piece" + attribute("Extent", extent) + ">\n";
  text += "      <" + data + scalars_attribute(fields) + ">\n";
  ByteCount offset = 0;
  for (const Field& field : fields) {
    text += array_tag(field, offset);
    offset += sizeof(ByteCount) + bytes_of(field);
  }
  return text + "      </" + data + ">\n    </Piece>\n  </ImageData>\n";
}

void write_image(const std::string& path, const std::vector<Field>& fields, const Grid& grid) {
  check_fields(path, fields);
  const Grid checked = checked_grid(path, grid, places_of(fields[0]).rank);
  OutputFile file(path);
  file.write(description(fields, checked) + "  <AppendedData encoding=\"raw\">\n_");
  for (const Field& field : fields) {
    const ByteCount bytes = bytes_of(field);
    file.write({reinterpret_cast<const char*>(&bytes), sizeof bytes});
    take_pieces(components_first(field), [&](std::string_view piece) { file.write(piece); });
  }
  file.write("\n  </AppendedData>\n</VTKFile>\n");
  file.commit();
}

}  // namespace
}  // namespace Kokkos::detail::io

void Kokkos::IO::write_vti(const std::string& path, const std::vector<Field>& fields,
                           const Grid& grid) {
  detail::io::write_image(path, fields, grid);
}

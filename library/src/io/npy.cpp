// Writes and reads .npy files. All that a file says is checked before an element changes.
#include <kokkos/io/npy.hpp>

#include "io/file.hpp"
#include "io/npy_header.hpp"
#include "io/pieces.hpp"
#include "runtime/allocation_record.hpp"

#include <algorithm>

namespace Kokkos::detail::io {
namespace {

// The file takes the order that is nearer to the array's own, so that memory is read in sequence.
bool first_index_is_faster(const Shape& shape) {
  std::size_t first = 0, last = shape.rank;
  while (first < last && shape.extent[first] <= 1) ++first;
  while (first < last && shape.extent[last - 1] <= 1) --last;
  return first < last && shape.stride[first] < shape.stride[last - 1];
}

Array in_file_order(const Array& array, const NpyHeader& header) {
  return header.fortran_order ? array : transposed(array);
}

void require_whole(const InputFile& file, const NpyHeader& header) {
  const Shape& shape = header.shape;
  std::uint64_t bytes = header.element.bytes;
  // Extents of 0 count as 1 at first, so that no stride of an empty View overflows either.
  for (std::size_t r = 0; r < shape.rank; ++r)
    if (__builtin_mul_overflow(bytes, std::max<std::size_t>(shape.extent[r], 1), &bytes) ||
        bytes >> 63 != 0)
      file.refuse("its header is damaged: no array has the shape " + tuple_text(shape));
  if (size_of(shape) == 0) bytes = 0;
  if (bytes == file.bytes_left()) return;
  file.refuse(std::string(bytes > file.bytes_left() ? "it is cut short" : "it is too long") +
              ": the shape " + tuple_text(shape) + " of " + dtype_name(header.element) + " needs " +
              std::to_string(bytes) + " bytes after the header, but there are " +
              std::to_string(file.bytes_left()));
}

// What the array in a file has to be.
struct Wanted {
  std::string name;
  Element element;
  Shape shape;
  bool zero_is_any;
};

NpyHeader checked_header(InputFile& file, const Wanted& wanted) {
  const NpyHeader header = read_npy_header(file);
  if (header.element != wanted.element)
    file.refuse("it holds " + dtype_name(header.element) + ", but " + wanted.name + " holds " +
                dtype_name(wanted.element));
  const auto suits = [&](std::size_t found, std::size_t needed) {
    return found == needed || (needed == 0 && wanted.zero_is_any);
  };
  if (!std::equal(header.shape.extent, header.shape.extent + header.shape.rank, wanted.shape.extent,
                  wanted.shape.extent + wanted.shape.rank, suits))
    file.refuse("it has the shape " + tuple_text(header.shape) + ", but " + wanted.name + " has " +
                tuple_text(wanted.shape, wanted.zero_is_any ? "any" : "0"));
  require_whole(file, header);
  return header;
}

void make_native(std::span<char> piece, const NpyHeader& header) {
  const auto [kind, bytes] = header.element;
  if (kind == Kind::boolean) {  // any byte but 0 is true to NumPy, and undefined to C++
    for (char& byte : piece) byte = static_cast<char>(byte != 0);
  } else if (header.swapped && kind != Kind::raw) {
    const std::size_t width = kind == Kind::complex ? bytes / 2 : bytes;
    for (std::size_t at = 0; at < piece.size(); at += width)
      std::reverse(piece.data() + at, piece.data() + at + width);
  }
}

}  // namespace

void write_npy(const std::string& path, const Array& from) {
  require_memory(path, from);
  const Shape& shape = from.elements.shape;
  const NpyHeader header{from.element, shape, first_index_is_faster(shape)};
  OutputFile file(path);
  file.write(npy_header_bytes(header));
  take_pieces(in_file_order(from, header), [&](std::string_view piece) { file.write(piece); });
  file.commit();
}

void read_npy(const std::string& path, const Array& to) {
  const ArrayRef& elements = to.elements;
  InputFile file(path);
  const bool allocated = elements.data || elements.record;
  const NpyHeader header = checked_header(
      file, {allocated ? view_name(elements.record) : "a View that was never allocated", to.element,
             elements.shape, false});
  if (!allocated && size_of(elements.shape) > 0) file.refuse("the View was never allocated");
  fill_pieces(in_file_order(to, header), [&](std::span<char> piece) {
    file.read(piece.data(), piece.size());
    make_native(piece, header);
  });
}

Shape npy_extents(const std::string& path, Element element, const Shape& fixed) {
  InputFile file(path);
  return checked_header(file, {"the View's type", element, fixed, true}).shape;
}

}  // namespace Kokkos::detail::io

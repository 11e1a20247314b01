// Cuts an array into pieces, and has the library's own copy move each through one small buffer.
#include "io/pieces.hpp"

#include <kokkos/runtime/space_traits.hpp>

#include "io/file.hpp"
#include "runtime/host_memory.hpp"

#include <algorithm>
#include <new>

namespace Kokkos::detail::io {
namespace {

bool pieces_cut_rows(const Shape& shape) {
  return shape.rank > 1 && shape.stride[shape.rank - 1] < shape.stride[0];
}

// 4 MiB is enough for a GPU's copy to go through pinned memory, and stays in a CPU's cache. Pieces
// that cut across the array's own rows are larger, so as to use more of each cache line that they
// read.
std::size_t piece_bytes(const Shape& shape) {
  return std::size_t{pieces_cut_rows(shape) ? 32U : 4U} << 20;
}

// One thread gathers whole rows faster than a file takes them, and keeps them in its own cache.
// Meeting other threads for each piece made a write seven times slower on a busy machine.
Backend gatherer_of(const ArrayRef& array) {
  const bool is_light = array.memory == Memory::host && !pieces_cut_rows(array.shape);
  return is_light ? Serial::backend : DefaultHostExecutionSpace::backend;
}

Shape packed(Shape shape) {
  for (std::size_t r = 0, stride = 1; r < shape.rank; stride *= shape.extent[r++])
    shape.stride[r] = stride;
  return shape;
}

bool is_packed(const Shape& shape) {
  const Shape wanted = packed(shape);
  for (std::size_t r = 0; r < shape.rank; ++r)
    if (shape.extent[r] > 1 && shape.stride[r] != wanted.stride[r]) return false;
  return true;
}

// Calls `visit` on consecutive parts of at most `most` elements, by cutting the slowest dimension.
void for_each_part(ArrayRef array, std::size_t element_bytes, std::size_t most,
                   const std::function<void(const ArrayRef&)>& visit) {
  const std::size_t size = size_of(array.shape);
  if (size <= most) return visit(array);
  std::size_t slowest = array.shape.rank - 1;
  while (array.shape.extent[slowest] == 1) --slowest;
  const std::size_t extent = array.shape.extent[slowest];
  const std::size_t run = std::max<std::size_t>(most / (size / extent), 1);
  const char* const first = static_cast<const char*>(array.data);
  for (std::size_t at = 0; at < extent; at += run) {
    array.data = first + at * array.shape.stride[slowest] * element_bytes;
    array.shape.extent[slowest] = std::min(run, extent - at);
    for_each_part(array, element_bytes, most, visit);
  }
}

// Calls `move(part, twin, piece)`. The twin is like the part, but packed into the host's `piece`.
template <class Move>
void through_buffer(const Array& array, const Move& move) {
  const std::size_t bytes = array.element.bytes;
  const std::size_t size = size_of(array.elements.shape);
  if (size == 0) return;
  const std::size_t most =
      std::clamp<std::size_t>(piece_bytes(array.elements.shape) / bytes, 1, size);
  const HostBlock block(most * bytes, memory_alignment);
  if (!block.data()) throw std::bad_alloc();
  block.use_huge_pages();
  char* const buffer = static_cast<char*>(block.data());
  for_each_part(array.elements, bytes, most, [&](const ArrayRef& part) {
    move(part, ArrayRef{buffer, Memory::host, nullptr, packed(part.shape)},
         std::span(buffer, size_of(part.shape) * bytes));
  });
}

}  // namespace

Array transposed(Array array) {
  Shape& shape = array.elements.shape;
  std::reverse(shape.extent, shape.extent + shape.rank);
  std::reverse(shape.stride, shape.stride + shape.rank);
  return array;
}

void require_memory(const std::string& path, const Array& array) {
  if (!array.elements.data && size_of(array.elements.shape) > 0)
    cannot_write(path, "the View was never allocated");
}

void take_pieces(const Array& from, const std::function<void(std::string_view)>& take) {
  const std::size_t bytes = from.element.bytes;
  const ArrayRef& all = from.elements;
  // Managed memory goes through the buffer, as a system call cannot fetch its pages from a GPU.
  if (all.memory == Memory::host && is_packed(all.shape)) {
    Kokkos::fence("Kokkos::IO: before writing");
    return take({static_cast<const char*>(all.data), size_of(all.shape) * bytes});
  }
  through_buffer(from, [&](const ArrayRef& part, const ArrayRef& twin, std::span<char> piece) {
    copy_array({{gatherer_of(all)}, true}, twin, part, {bytes, bytes});
    take({piece.data(), piece.size()});
  });
}

void fill_pieces(const Array& to, const std::function<void(std::span<char>)>& fill) {
  const std::size_t bytes = to.element.bytes;
  through_buffer(to, [&](const ArrayRef& part, const ArrayRef& twin, std::span<char> piece) {
    fill(piece);
    copy_array({{to.backend}, true}, part, twin, {bytes, bytes});
  });
}

}  // namespace Kokkos::detail::io

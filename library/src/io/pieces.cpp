// Cuts an array into pieces, and has the library's own copy move each through a small buffer.
#include "io/pieces.hpp"

#include <kokkos/runtime/space_traits.hpp>

#include "copy/plan.hpp"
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
Backend gatherer_of(Memory memory) {
  return memory == Memory::host ? Serial::backend : DefaultHostExecutionSpace::backend;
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

// Room on the host for one piece of an array.
class Buffer {
 public:
  explicit Buffer(const Array& array)
      : element_bytes_(array.element.bytes),
        capacity_(std::clamp<std::size_t>(piece_bytes(array.elements.shape) / element_bytes_, 1,
                                          size_of(array.elements.shape))),
        block_(capacity_ * element_bytes_, memory_alignment) {
    if (!block_.data()) throw std::bad_alloc();
    block_.use_huge_pages();
  }

  std::size_t capacity() const { return capacity_; }

  // An array like the part, but packed in here, and its bytes.
  ArrayRef twin_of(const ArrayRef& part) const {
    return {block_.data(), Memory::host, nullptr, packed(part.shape)};
  }
  std::span<char> piece_of(const ArrayRef& part) const {
    return {static_cast<char*>(block_.data()), size_of(part.shape) * element_bytes_};
  }

 private:
  std::size_t element_bytes_;
  std::size_t capacity_;
  HostBlock block_;
};

std::string_view text_of(std::span<char> piece) { return {piece.data(), piece.size()}; }

void take_in_turn(const Array& from, const Take& take) {
  const std::size_t bytes = from.element.bytes;
  const Buffer buffer(from);
  for_each_part(from.elements, bytes, buffer.capacity(), [&](const ArrayRef& part) {
    copy_array({{gatherer_of(part.memory)}, true}, buffer.twin_of(part), part, {bytes, bytes});
    take(text_of(buffer.piece_of(part)));
  });
}

// A host takes about as long to change a piece's order as to write it. So one worker hands on each
// piece while the others make the next.
void take_while_transposing(const Array& from, const Take& take) {
  const std::size_t bytes = from.element.bytes;
  const Buffer buffers[] = {Buffer(from), Buffer(from)};
  std::size_t turn = 0;
  std::string_view made;
  for_each_part(from.elements, bytes, buffers[0].capacity(), [&](const ArrayRef& part) {
    const Buffer& buffer = buffers[turn++ % 2];
    walk_on_host_beside({DefaultHostExecutionSpace::backend},
                        plan_walk(buffer.twin_of(part), part, {bytes, bytes}), bytes, [&] {
                          if (!made.empty()) take(made);
                        });
    made = text_of(buffer.piece_of(part));
  });
  take(made);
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

void take_pieces(const Array& from, const Take& take) {
  const ArrayRef& all = from.elements;
  Kokkos::fence("Kokkos::IO: before writing");
  if (size_of(all.shape) == 0) return;
  // Managed memory goes through a buffer, as a system call cannot fetch its pages from a GPU.
  if (all.memory == Memory::host && is_packed(all.shape))
    take({static_cast<const char*>(all.data), size_of(all.shape) * from.element.bytes});
  else if (all.memory == Memory::host && pieces_cut_rows(all.shape))
    take_while_transposing(from, take);
  else
    take_in_turn(from, take);
}

void fill_pieces(const Array& to, const std::function<void(std::span<char>)>& fill) {
  if (size_of(to.elements.shape) == 0) return;
  const std::size_t bytes = to.element.bytes;
  const Buffer buffer(to);
  for_each_part(to.elements, bytes, buffer.capacity(), [&](const ArrayRef& part) {
    fill(buffer.piece_of(part));
    copy_array({{to.backend}, true}, part, buffer.twin_of(part), {bytes, bytes});
  });
}

}  // namespace Kokkos::detail::io

// The entry point of every copy and fill: checks it, fences, tells tools, and picks the way to do
// it.
#include <kokkos/base/error.hpp>
#include <kokkos/copy/arrays.hpp>
#include <kokkos/runtime/hooks.hpp>
#include <kokkos/runtime/space_traits.hpp>

#include "copy/plan.hpp"
#include "runtime/allocation_record.hpp"
#include "runtime/bytes.hpp"
#include "runtime/gpu_runtime.hpp"
#include "runtime/instances.hpp"

#include <algorithm>
#include <cstdint>
#include <new>
#include <optional>
#include <string>

namespace Kokkos::detail {
namespace {

// A variable on the host, as an array of the given extents whose elements all coincide.
ArrayRef variable(const void* address, const Shape& like) {
  ArrayRef array{address, Memory::host, nullptr, like};
  std::fill_n(array.shape.stride, max_rank, 0);
  return array;
}

std::string described(const ArrayRef& array) {
  return array.data || array.record ? view_name(array.record) : "a View that was never allocated";
}

// Runs `work(order, walk)` between the fences that the order asks for. An empty copy still fences.
template <class Work>
void fenced(Order order, const ArrayRef& to, const ArrayRef& from, const Assignment& how,
            const Work& work) {
  if (order.blocking) Kokkos::fence("Kokkos::deep_copy: before");
  if (!to.data || !from.data || size_of(to.shape) == 0) return;
  expect_writes(to.record, size_of(to.shape) * how.to_bytes);
  if constexpr (tracer::enabled)
    tracer::before_copy(order, {to.data, &to.shape, how.to_bytes},
                        {from.data, &from.shape, how.from_bytes});
  const tracer::Muted muted;
  work(Order{order.instance, false}, plan_walk(to, from, how));
  if (order.blocking) Kokkos::fence("Kokkos::deep_copy: after");
}

// Only the driver can move bytes between a GPU and ordinary host memory; a kernel cannot.
Placement place_loops(Order order, Memory to, Memory from, const Assignment& how) {
  if (!host_reaches(to) || !host_reaches(from)) return {order, to, from};
  if (how.on_host || to == Memory::host || from == Memory::host)
    return {order, Memory::host, Memory::host};
  return {order, to, from};
}

void copy_along(Order order, const Walk& walk, Memory to, Memory from, const Assignment& how) {
  const bool one_block = how.bitwise() && is_one_block(walk, how.to_bytes);
  std::optional<hooks::Scope> timed;  // a plain transfer between two memories is no kernel
  if (!one_block || to == from)
    timed.emplace(hooks::Event::parallel_for, "Kokkos::ViewCopy", nullptr, order.instance);
  if (one_block) {
    const Placement place(order, to, from);
    copy_bytes(place.instance(), walk.to, walk.from, walk.size() * how.to_bytes);
    return place.finish();
  }
  const Placement place = place_loops(order, to, from, how);
  if (!place.on_gpu()) {
    walk_on_host(place.instance(), walk, how);
  } else if constexpr (has_gpu) {
    if (to == Memory::host || from == Memory::host)
      copy_staged(place.instance(), to == Memory::host ? Toward::host : Toward::device, walk, how);
    else if (how.on_gpu)
      how.on_gpu(place.instance(), walk);
    else
      copy_words_on_gpu(place.instance(), walk, how.to_bytes);
  }
  place.finish();
}

// Neither workers nor a GPU's driver copy in any set order, so all is read before any is written.
void copy_through_buffer(Order order, const Walk& walk, Memory memory, const Assignment& how) {
  const Allocation buffer("Kokkos::deep_copy overlap buffer", memory, order.instance,
                          walk.size() * how.to_bytes);
  Walk there = walk;
  Walk back = walk;
  back.from = there.to = static_cast<char*>(buffer.data);
  for (std::size_t a = 0, step = how.to_bytes; a < walk.rank; step *= walk.axis[a++].count)
    back.axis[a].from_step = there.axis[a].to_step = step;
  copy_along(order, simplified(there), memory, memory, how);
  copy_along(order, simplified(back), memory, memory, how);
}

// Objects cannot wait in a buffer of bytes. Two parts of one array with the same strides are
// assigned an element at a time instead, from the end that reads each element before it is
// overwritten.
void assign_in_sequence(Order order, const Walk& walk, const ArrayRef& to, const Assignment& how) {
  if (!how.on_host || !has_equal_steps(walk)) refuse_overlap(to);
  const Placement place = place_loops(order, to.memory, to.memory, how);
  const std::size_t points = walk.size();
  for (std::size_t n = 0; n < points; ++n) {
    const Walk::Offsets at = walk.locate(walk.to < walk.from ? n : points - 1 - n);
    how.on_host({walk.to + at.to, walk.from + at.from, {}, {}});
  }
  place.finish();
}

bool repeats_one_byte(const char* value, std::size_t bytes) {
  return std::equal(value + 1, value + bytes, value);
}

void fill_along(Order order, const Walk& walk, Memory to, const Assignment& how) {
  const std::size_t bytes = how.to_bytes;
  const Placement place = place_loops(order, to, to, how);
  const bool by_bytes = how.bitwise() && walk.rank <= 1 && writes_in_a_row(walk, bytes) &&
                        repeats_one_byte(walk.from, bytes);
  std::optional<hooks::Scope> timed;
  if (!(by_bytes && place.on_gpu()))  // that is the driver's work, and no kernel
    timed.emplace(hooks::Event::parallel_for, "Kokkos::ViewFill", nullptr, order.instance);
  if (by_bytes) {
    set_bytes(place.instance(), walk.to, static_cast<unsigned char>(*walk.from),
              walk.size() * bytes);
  } else if (!place.on_gpu()) {
    walk_on_host(place.instance(), walk, how);
  } else if constexpr (has_gpu) {
    if (how.on_gpu)
      how.on_gpu(place.instance(), walk);
    else
      fill_words_on_gpu(place.instance(), walk, bytes);
  }
  place.finish();
}

void copy_fenced(Order order, const ArrayRef& to, const ArrayRef& from, const Assignment& how) {
  fenced(order, to, from, how, [&](Order queued, const Walk& walk) {
    const bool by_memmove = to.memory == Memory::host && from.memory == Memory::host &&
                            walk.to != walk.from && is_one_block(walk, how.to_bytes);
    const bool overlaps = how.to_bytes == how.from_bytes && may_overlap(walk, how.to_bytes);
    const bool onto_itself = walk.to == walk.from && has_equal_steps(walk);
    // A destination that overlaps its source holds objects, whoever constructed them.
    if (how.bytes_if_raw && !overlaps && is_one_block(walk, how.to_bytes) &&
        is_raw_storage(to.record, to.data))
      copy_along(queued, walk, to.memory, from.memory, {how.to_bytes, how.from_bytes});
    else if (!how.bitwise() && overlaps && !onto_itself &&
             (has_equal_steps(walk) || overwrites_source(walk)))
      assign_in_sequence(queued, walk, to, how);
    else if (!how.bitwise() || by_memmove || !overlaps)
      copy_along(queued, walk, to.memory, from.memory, how);
    else if (!onto_itself)
      copy_through_buffer(queued, walk, to.memory, how);
  });
}

// Completes what the types have asked for with who will destroy the destination's elements.
Assignment fitted_to(const ArrayRef& to, Assignment how) {
  if (how.bitwise()) return how;
  const Destroyer destroyer = destroyer_of(to.record, to.memory, to.data);
  if (how.bytes_unless_host_destroys && destroyer != Destroyer::host)
    return {how.to_bytes, how.from_bytes};
  how.borrows = destroyer == Destroyer::gpu;
  return how;
}

// One side of a copy, with whether a tool could compare its bytes with the other's.
hooks::Block copied_block(const ArrayRef& array, const Assignment& how) {
  hooks::Block block = block_of(array);
  if (hooks::active && array.data && how.bitwise())
    block.dense = is_one_block(plan_walk(array, array, how), how.to_bytes);
  return block;
}

}  // namespace

std::size_t size_of(const Shape& shape) {
  std::size_t size = 1;
  for (std::size_t r = 0; r < shape.rank; ++r) size *= shape.extent[r];
  return size;
}

Shape common_extents(Shape a, const Shape& b) {
  for (std::size_t r = 0; r < a.rank; ++r) a.extent[r] = std::min(a.extent[r], b.extent[r]);
  return a;
}

bool shares_memory(const ArrayRef& a, std::size_t a_element_bytes, const ArrayRef& b,
                   std::size_t b_element_bytes) {
  const auto a_begin = reinterpret_cast<std::uintptr_t>(a.data);
  const auto b_begin = reinterpret_cast<std::uintptr_t>(b.data);
  return a_begin < b_begin + b.shape.extent[0] * b_element_bytes &&
         b_begin < a_begin + a.shape.extent[0] * a_element_bytes;
}

void check_copy_extents(const ArrayRef& to, const ArrayRef& from) {
  if ((to.data || from.data) &&
      !std::equal(to.shape.extent, to.shape.extent + to.shape.rank, from.shape.extent))
    throw_error("Kokkos::deep_copy: cannot copy %s, of extents %s, to %s, of extents %s.",
                described(from).c_str(), extents_text(from.shape).c_str(), described(to).c_str(),
                extents_text(to.shape).c_str());
}

void refuse_overlap(const ArrayRef& to) {
  throw_error(
      "Kokkos::deep_copy: cannot copy between these overlapping parts of %s, as its elements are "
      "not trivially copyable. Copy through a temporary View.",
      described(to).c_str());
}

hooks::Block block_of(const ArrayRef& array) {
  return {array.memory, label_of(array.record), array.data};
}

hooks::Block scalar_block(const void* address) { return {Memory::host, "Scalar", address}; }

CopyReport::CopyReport(Order order, const hooks::Block& to, const hooks::Block& from,
                       std::size_t bytes) {
  if (reported_) hooks::begin_copy(order.instance, order.blocking, to, from, bytes);
}

CopyReport::~CopyReport() {
  if (reported_) hooks::end_copy();
}

void copy_array(Order order, const ArrayRef& to, const ArrayRef& from, const Assignment& asked) {
  check_copy_extents(to, from);
  const Assignment how = fitted_to(to, asked);
  const CopyReport report(order, copied_block(to, how), copied_block(from, how),
                          size_of(to.shape) * how.to_bytes);
  copy_fenced(order, to, from, how);
}

void copy_overlap(Order order, ArrayRef to, ArrayRef from, const Assignment& how) {
  to.shape = common_extents(to.shape, from.shape);
  from.shape = common_extents(from.shape, to.shape);
  copy_array(order, to, from, how);
}

void fill_array(Order order, const ArrayRef& to, const void* value, const Assignment& how) {
  const CopyReport report(order, block_of(to), scalar_block(value),
                          size_of(to.shape) * how.to_bytes);
  fenced(order, to, variable(value, to.shape), how, [&](Order queued, const Walk& walk) {
    fill_along(queued, walk, to.memory, fitted_to(to, how));
  });
}

void read_element(Order order, void* value, const ArrayRef& from, const Assignment& how) {
  const CopyReport report(order, scalar_block(value), block_of(from), how.to_bytes);
  copy_fenced(order, variable(value, from.shape), from, how);
}

std::string mirror_label(const Record* source, const char* name) {
  return *name != '\0' ? name : std::string(label_of(source)) + "_mirror";
}

}  // namespace Kokkos::detail

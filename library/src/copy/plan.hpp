// Turns the shapes of a copy into the fewest and longest loops, and the ways to run those.
#pragma once

#include <kokkos/copy/arrays.hpp>

#include <cstddef>
#include <functional>

namespace Kokkos::detail {

// The loops over two arrays of equal, non-zero extents, in the order of the destination's memory.
// Loops that continue one another in both arrays are joined, and those of one turn are dropped.
Walk plan_walk(const ArrayRef& to, const ArrayRef& from, const Assignment& how);

// Sorts and joins the loops again, after their steps have changed.
Walk simplified(Walk walk);

// Whether the innermost loop meets the elements of that side one after the other.
inline bool writes_in_a_row(const Walk& walk, std::size_t bytes) {
  return walk.rank == 0 || walk.axis[0].to_step == bytes;
}
inline bool reads_in_a_row(const Walk& walk, std::size_t bytes) {
  return walk.rank == 0 || walk.axis[0].from_step == bytes;
}

// Whether a bitwise copy is of one block of bytes.
inline bool is_one_block(const Walk& walk, std::size_t bytes) {
  return walk.rank <= 1 && writes_in_a_row(walk, bytes) && reads_in_a_row(walk, bytes);
}

bool has_equal_steps(const Walk& walk);

// Whether a bitwise copy may write what it also reads. Exact for two like parts of an array.
bool may_overlap(const Walk& walk, std::size_t element_bytes);

// Whether one point writes an element that another reads. It is exact, and visits every point.
bool overwrites_source(const Walk& walk);

// Copies or fills on the workers of a host instance.
void walk_on_host(InstanceRef where, Walk walk, const Assignment& how);

// A bitwise copy, which one of the workers joins only once it has called `errand`. What that throws
// is thrown from here.
void walk_on_host_beside(InstanceRef where, Walk walk, std::size_t element_bytes,
                         const std::function<void()>& errand);

// The rest exist only in a GPU build.

// Bitwise, and queued on the instance. For a fill, `walk.from` is the value, in host memory.
void copy_words_on_gpu(InstanceRef where, const Walk& walk, std::size_t element_bytes);
void fill_words_on_gpu(InstanceRef where, const Walk& walk, std::size_t element_bytes);

// As copy_words_on_gpu, for a change of layout that gains from tiles. Else it returns false.
bool transpose_on_gpu(InstanceRef where, const Walk& walk, std::size_t element_bytes);

enum class Toward { device, host };

// Between host and device memory, through packed buffers. It has finished on return.
void copy_staged(InstanceRef gpu, Toward toward, const Walk& walk, const Assignment& how);

}  // namespace Kokkos::detail

// The functions of MPI that take buffers. The linker sends the program's calls here:
// cmake/Tracing.cmake takes the names from this file.
//
// No mpi.h is needed. In every MPI, each argument is an int or a pointer, and on a 64-bit Linux
// either takes up one word.
#include <kokkos/base/error.hpp>

#include "tracer/access.hpp"
#include "tracer/arena.hpp"

#include <array>
#include <initializer_list>
#include <tuple>

namespace Kokkos::detail::tracer {
namespace {

using MpiWord = std::uintptr_t;
using MpiArguments = std::array<MpiWord, 12>;

}  // namespace

extern "C" {
[[gnu::weak]] int MPI_Comm_rank(MpiWord communicator, int* rank);
[[gnu::weak]] int MPI_Type_size(MpiWord type, int* bytes);
[[gnu::weak]] int MPI_Type_get_extent(MpiWord type, std::ptrdiff_t* lowest, std::ptrdiff_t* extent);
}

namespace {

// The places of a buffer's arguments. With no count, the buffer is known only by its address.
struct Buffer {
  Use use;
  int address, count = -1, type = -1;
  enum Ranks : unsigned char { all, root, others } ranks = all;  // on which it is used
  int root_at = -1;                                              // the communicator comes next
};

bool is_used(const Buffer& buffer, const MpiArguments& arguments) {
  if (buffer.ranks == Buffer::all || !MPI_Comm_rank) return buffer.ranks != Buffer::others;
  int rank = 0;
  MPI_Comm_rank(arguments[buffer.root_at + 1], &rank);
  return (rank == static_cast<int>(arguments[buffer.root_at])) == (buffer.ranks == Buffer::root);
}

constexpr Use sent = Use::read;
constexpr Use received = Use::write;

// A type with gaps counts for nothing, as the gaps may be in use.
std::size_t bytes_of(const Buffer& buffer, const MpiArguments& arguments) {
  if (buffer.count < 0 || !MPI_Type_size) return 0;
  const auto count = static_cast<int>(arguments[buffer.count]);
  if (count <= 0) return 0;
  int size = 0;
  MPI_Type_size(arguments[buffer.type], &size);
  std::ptrdiff_t lowest = 0;
  std::ptrdiff_t extent = size;
  if (MPI_Type_get_extent) MPI_Type_get_extent(arguments[buffer.type], &lowest, &extent);
  return lowest == 0 && extent == size && size > 0 ? std::size_t(count) * size : 0;
}

template <class Function>
int call_mpi(Function* real, const MpiArguments& arguments, std::initializer_list<Buffer> buffers,
             const void* site) {
  if (!real) abort_with("Kokkos: a checked program needs MPI as a shared library.");
  for (const Buffer& buffer : buffers) {
    const Address at = arguments[buffer.address];
    if (needs_look(at) && is_used(buffer, arguments))
      examine_for_mpi({at, bytes_of(buffer, arguments), buffer.use, site, true});
  }
  const Muted muted;  // an MPI that is compiled with the program copies by memcpy
  return std::apply(real, arguments);
}

}  // namespace

#define KOKKOSCTL_MPI_WORDS                                                               \
  MpiWord a, MpiWord b, MpiWord c, MpiWord d, MpiWord e, MpiWord f, MpiWord g, MpiWord h, \
      MpiWord i, MpiWord j, MpiWord k, MpiWord l

#define KOKKOSCTL_WRAP_MPI(NAME, ...)                                                   \
  extern "C" [[gnu::weak]] int __real_##NAME(KOKKOSCTL_MPI_WORDS);                      \
  extern "C" int __wrap_##NAME(KOKKOSCTL_MPI_WORDS) {                                   \
    return call_mpi(__real_##NAME, {a, b, c, d, e, f, g, h, i, j, k, l}, {__VA_ARGS__}, \
                    __builtin_return_address(0));                                       \
  }

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
KOKKOSCTL_WRAP_MPI(MPI_Send, {sent, 0, 1, 2})
KOKKOSCTL_WRAP_MPI(MPI_Bsend, {sent, 0, 1, 2})
KOKKOSCTL_WRAP_MPI(MPI_Rsend, {sent, 0, 1, 2})
KOKKOSCTL_WRAP_MPI(MPI_Ssend, {sent, 0, 1, 2})
KOKKOSCTL_WRAP_MPI(MPI_Isend, {sent, 0, 1, 2})
KOKKOSCTL_WRAP_MPI(MPI_Issend, {sent, 0, 1, 2})
KOKKOSCTL_WRAP_MPI(MPI_Recv, {received, 0, 1, 2})
KOKKOSCTL_WRAP_MPI(MPI_Irecv, {received, 0, 1, 2})
KOKKOSCTL_WRAP_MPI(MPI_Sendrecv, {sent, 0, 1, 2}, {received, 5, 6, 7})
KOKKOSCTL_WRAP_MPI(MPI_Sendrecv_replace, {sent, 0, 1, 2}, {received, 0, 1, 2})
KOKKOSCTL_WRAP_MPI(MPI_Allreduce, {sent, 0, 2, 3}, {received, 1, 2, 3})
KOKKOSCTL_WRAP_MPI(MPI_Iallreduce, {sent, 0, 2, 3}, {received, 1, 2, 3})
KOKKOSCTL_WRAP_MPI(MPI_Scan, {sent, 0, 2, 3}, {received, 1, 2, 3})
KOKKOSCTL_WRAP_MPI(MPI_Allgather, {sent, 0, 1, 2}, {received, 3, 4, 5})
KOKKOSCTL_WRAP_MPI(MPI_Alltoall, {sent, 0, 1, 2}, {received, 3, 4, 5})
KOKKOSCTL_WRAP_MPI(MPI_Put, {sent, 0, 1, 2})
KOKKOSCTL_WRAP_MPI(MPI_Get, {received, 0, 1, 2})
KOKKOSCTL_WRAP_MPI(MPI_File_write_all, {sent, 1, 2, 3})
KOKKOSCTL_WRAP_MPI(MPI_File_write_at_all, {sent, 2, 3, 4})
KOKKOSCTL_WRAP_MPI(MPI_Bcast, {sent, 0, 1, 2, Buffer::root, 3},
                   {received, 0, 1, 2, Buffer::others, 3})
KOKKOSCTL_WRAP_MPI(MPI_Reduce, {sent, 0, 2, 3}, {received, 1, 2, 3, Buffer::root, 5})
KOKKOSCTL_WRAP_MPI(MPI_Gather, {sent, 0, 1, 2}, {received, 3, 4, 5, Buffer::root, 6})
KOKKOSCTL_WRAP_MPI(MPI_Scatter, {sent, 0, 1, 2, Buffer::root, 6}, {received, 3, 4, 5})
// In these, what happens to some buffer depends on arrays of counts or on a later call.
KOKKOSCTL_WRAP_MPI(MPI_Exscan, {sent, 0, 2, 3}, {received, 1})
KOKKOSCTL_WRAP_MPI(MPI_Gatherv, {sent, 0, 1, 2}, {received, 3})
KOKKOSCTL_WRAP_MPI(MPI_Allgatherv, {sent, 0, 1, 2}, {received, 3})
KOKKOSCTL_WRAP_MPI(MPI_Scatterv, {sent, 0}, {received, 4, 5, 6})
KOKKOSCTL_WRAP_MPI(MPI_Alltoallv, {sent, 0}, {received, 4})
KOKKOSCTL_WRAP_MPI(MPI_Neighbor_alltoallv, {sent, 0}, {received, 4})
KOKKOSCTL_WRAP_MPI(MPI_Send_init, {sent, 0})
KOKKOSCTL_WRAP_MPI(MPI_Recv_init, {received, 0})
KOKKOSCTL_WRAP_MPI(MPI_Win_create, {received, 0})
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace Kokkos::detail::tracer

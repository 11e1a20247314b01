// The functions of the C and C++ libraries that move bytes, or allocate them. The linker sends the
// program's calls here: cmake/Tracing.cmake takes the names from this file.
#include "tracer/access.hpp"
#include "tracer/arena.hpp"
#include "tracer/wrapped.hpp"

#include <sys/types.h>

#include <cstdio>
#include <ios>

namespace Kokkos::detail::tracer {
namespace {

// A GPU has a heap of its own for kernels.
void* from_heap(void* memory, std::size_t bytes) {
  if (self.launch && self.muted == 0 && memory) share_with_kernels(memory, bytes);
  return memory;
}

}  // namespace

#define KOKKOSCTL_READS(MEMORY, BYTES) \
  examine_range(MEMORY, BYTES, Use::read, __builtin_return_address(0), true)
#define KOKKOSCTL_WRITES(MEMORY, BYTES) \
  examine_range(MEMORY, BYTES, Use::write, __builtin_return_address(0), true)

// Declares the real function, and begins the definition of the one in its place.
#define KOKKOSCTL_WRAP(NAME, RESULT, ...)       \
  extern "C" RESULT __real_##NAME(__VA_ARGS__); \
  extern "C" RESULT __wrap_##NAME(__VA_ARGS__)

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names

KOKKOSCTL_WRAP(memcpy, void*, void* to, const void* from, std::size_t bytes) {
  KOKKOSCTL_READS(from, bytes);
  KOKKOSCTL_WRITES(to, bytes);
  return __real_memcpy(to, from, bytes);
}

KOKKOSCTL_WRAP(memmove, void*, void* to, const void* from, std::size_t bytes) {
  KOKKOSCTL_READS(from, bytes);
  KOKKOSCTL_WRITES(to, bytes);
  return __real_memmove(to, from, bytes);
}

KOKKOSCTL_WRAP(memset, void*, void* to, int value, std::size_t bytes) {
  KOKKOSCTL_WRITES(to, bytes);
  return __real_memset(to, value, bytes);
}

// Clang calls these three.
extern "C" [[gnu::alias("__wrap_memcpy")]] void* __tsan_memcpy(void*, const void*, std::size_t);
extern "C" [[gnu::alias("__wrap_memmove")]] void* __tsan_memmove(void*, const void*, std::size_t);
extern "C" [[gnu::alias("__wrap_memset")]] void* __tsan_memset(void*, int, std::size_t);

// The system does not fault on a barred page, but fails the call. So these cannot be left to the
// guard.

KOKKOSCTL_WRAP(fwrite, std::size_t, const void* from, std::size_t size, std::size_t count,
               FILE* file) {
  KOKKOSCTL_READS(from, size * count);
  return __real_fwrite(from, size, count, file);
}

KOKKOSCTL_WRAP(write, ssize_t, int file, const void* from, std::size_t bytes) {
  KOKKOSCTL_READS(from, bytes);
  return __real_write(file, from, bytes);
}

KOKKOSCTL_WRAP(pwrite, ssize_t, int file, const void* from, std::size_t bytes, off_t offset) {
  KOKKOSCTL_READS(from, bytes);
  return __real_pwrite(file, from, bytes, offset);
}

KOKKOSCTL_WRAP(fread, std::size_t, void* to, std::size_t size, std::size_t count, FILE* file) {
  KOKKOSCTL_WRITES(to, size * count);
  return __real_fread(to, size, count, file);
}

KOKKOSCTL_WRAP(read, ssize_t, int file, void* to, std::size_t bytes) {
  KOKKOSCTL_WRITES(to, bytes);
  return __real_read(file, to, bytes);
}

KOKKOSCTL_WRAP(pread, ssize_t, int file, void* to, std::size_t bytes, off_t offset) {
  KOKKOSCTL_WRITES(to, bytes);
  return __real_pread(file, to, bytes, offset);
}

// std::ostream::write and std::istream::read. Another C++ library than GCC's has other names.
#pragma weak __real__ZNSo5writeEPKcl
#pragma weak __real__ZNSi4readEPcl

KOKKOSCTL_WRAP(_ZNSo5writeEPKcl, void*, void* stream, const char* from, std::streamsize bytes) {
  KOKKOSCTL_READS(from, bytes);
  return __real__ZNSo5writeEPKcl(stream, from, bytes);
}

KOKKOSCTL_WRAP(_ZNSi4readEPcl, void*, void* stream, char* to, std::streamsize bytes) {
  KOKKOSCTL_WRITES(to, bytes);
  return __real__ZNSi4readEPcl(stream, to, bytes);
}

// malloc, operator new and operator new[].
KOKKOSCTL_WRAP(malloc, void*, std::size_t bytes) { return from_heap(__real_malloc(bytes), bytes); }
KOKKOSCTL_WRAP(_Znwm, void*, std::size_t bytes) { return from_heap(__real__Znwm(bytes), bytes); }
KOKKOSCTL_WRAP(_Znam, void*, std::size_t bytes) { return from_heap(__real__Znam(bytes), bytes); }

// free, and operator delete and delete[], without and with a size.
KOKKOSCTL_WRAP(free, void, void* block) {
  if (!wrapped::hold(block, __real_free)) __real_free(block);
}
KOKKOSCTL_WRAP(_ZdlPv, void, void* block) {
  if (!wrapped::hold(block, __real__ZdlPv)) __real__ZdlPv(block);
}
KOKKOSCTL_WRAP(_ZdaPv, void, void* block) {
  if (!wrapped::hold(block, __real__ZdaPv)) __real__ZdaPv(block);
}
KOKKOSCTL_WRAP(_ZdlPvm, void, void* block, std::size_t bytes) {
  if (!wrapped::hold(block, __real__ZdlPv)) __real__ZdlPvm(block, bytes);
}
KOKKOSCTL_WRAP(_ZdaPvm, void, void* block, std::size_t bytes) {
  if (!wrapped::hold(block, __real__ZdaPv)) __real__ZdaPvm(block, bytes);
}

// NOLINTEND(bugprone-reserved-identifier)

}  // namespace Kokkos::detail::tracer

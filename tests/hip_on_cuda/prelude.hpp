// What nvcc reads before each file: the macros and built-in functions of Clang's HIP mode, in
// CUDA's terms.
#pragma once

// NOLINTBEGIN(bugprone-reserved-identifier)

#define __HIP__
#ifdef __CUDA_ARCH__
#define __HIP_DEVICE_COMPILE__
#endif

// The library asks for these to work around nvcc, whichever back end it compiles.
#define KOKKOS_COMPILER_NVCC (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ * 10)
#define KOKKOSCTL_IS_OPAQUE_LAMBDA(TYPE) __nv_is_extended_device_lambda_closure_type(TYPE)

// CMake's trial of the compiler has no include path.
#if __has_include(<kokkos/base/vendor_hip.hpp>)

#include <hip/hip_runtime.h>

// What assert calls in a kernel. <cassert> would declare it only without NDEBUG.
extern "C" __host__ __device__ void __assert_fail(const char*, const char*, unsigned,
                                                  const char*) noexcept;

namespace hip_on_cuda {

// A mask of all 64 lanes asks which of them are active.
__device__ inline unsigned present(unsigned long long lanes) {
  return lanes == ~0ULL ? __activemask() : static_cast<unsigned>(lanes);
}

// The empty asm statements order an access against others to the same object under its real type.
template <class Word>
__device__ Word load(const volatile Word* at) {
  asm volatile("" ::: "memory");
  const Word value = *at;
  asm volatile("" ::: "memory");
  return value;
}
template <class Word>
__device__ void store(volatile Word* at, Word value) {
  asm volatile("" ::: "memory");
  *at = value;
  asm volatile("" ::: "memory");
}

struct Half {
  __device__ explicit Half(float value) { asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value)); }
  __device__ explicit operator float() const {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
  }
  unsigned short bits;
};

}  // namespace hip_on_cuda

// The library asks only for relaxed atomics within one GPU, which is what CUDA's are.
#define __hip_atomic_load(AT, ...) hip_on_cuda::load(AT)
#define __hip_atomic_store(AT, VALUE, ...) hip_on_cuda::store(AT, VALUE)
#define __hip_atomic_exchange(AT, VALUE, ...) atomicExch(AT, VALUE)
#define __hip_atomic_fetch_add(AT, VALUE, ...) atomicAdd(AT, VALUE)
#define __hip_atomic_fetch_and(AT, VALUE, ...) atomicAnd(AT, VALUE)
#define __hip_atomic_fetch_or(AT, VALUE, ...) atomicOr(AT, VALUE)
#define __hip_atomic_fetch_xor(AT, VALUE, ...) atomicXor(AT, VALUE)
#define __hip_atomic_fetch_min(AT, VALUE, ...) atomicMin(AT, VALUE)
#define __hip_atomic_fetch_max(AT, VALUE, ...) atomicMax(AT, VALUE)
#define __hip_atomic_compare_exchange_strong(AT, EXPECTED, VALUE, ...) \
  (*(EXPECTED) = atomicCAS(AT, *(EXPECTED), VALUE))

// The rest would break other headers, so they last only while the vendor header is read.

// NVIDIA's lanes do not run in lockstep. These take the mask from their caller's parameter,
// `lanes`.
#define __shfl(WORD, FROM) __shfl_sync(static_cast<unsigned>(lanes), WORD, FROM)
#define __ballot(VOTE) __ballot_sync(hip_on_cuda::present(lanes), VOTE)
#define __builtin_amdgcn_wave_barrier() __syncwarp(static_cast<unsigned>(lanes))
#define __builtin_amdgcn_fence(ORDER, SCOPE)  // __syncwarp is one

// A plain trap would lose what the kernel has printed, so this takes its caller's `message`.
#define __builtin_trap()                   \
  __assert_fail(message, "", 0, "kernel"); \
  __trap();                                \
  __builtin_unreachable()

#define asm(...) asm("" : "+r"(value))  // vendor::opaque names a kind of register that PTX lacks
#define _Float16 hip_on_cuda::Half

#include <kokkos/base/vendor_hip.hpp>

#undef __shfl
#undef __ballot
#undef __builtin_amdgcn_wave_barrier
#undef __builtin_amdgcn_fence
#undef __builtin_trap
#undef asm
#undef _Float16

#endif

// NOLINTEND(bugprone-reserved-identifier)

// As much of HIP as base/vendor_hip.hpp and the kernels use. wavefronts.cpp plays the hardware.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <functional>

namespace wavefronts {

using Mask = unsigned long long;

// Hardware knows which lanes have come to a call together. Here the call's mask has to say it.
unsigned shuffle(Mask together, unsigned word, int from_lane);
Mask ballot(Mask together, bool vote);
bool barrier(bool vote);

// The host shows every store at once, so a test of fences has to watch where they fall.
enum class Reach { device, system };
struct Watcher {
  std::function<void(Reach)> at_fence = [](Reach) {};
  std::function<void(const void*)> before_atomic = [](const void*) {};
};
inline Watcher watcher;

// One fiber runs at a time, so an atomic operation is a plain one.
template <class Word, class Change>
Word update(Word* at, const Change& change) {
  watcher.before_atomic(at);
  const Word old = *at;
  *at = change(old);
  return old;
}

}  // namespace wavefronts

// NOLINTBEGIN(bugprone-reserved-identifier)

struct dim3 {
  unsigned x = 1, y = 1, z = 1;
};
inline dim3 threadIdx, blockIdx, blockDim, gridDim;
inline int warpSize = 64;

#define __host__
#define __device__
inline long long clock64() { return 0; }
#define __global__
#define __launch_bounds__(...)
#define __shared__ thread_local  // one block runs at a time

// These take the mask from their caller's parameter, `lanes`.
#define __shfl(WORD, FROM) wavefronts::shuffle(lanes, WORD, FROM)
#define __ballot(VOTE) wavefronts::ballot(lanes, VOTE)
#define __builtin_amdgcn_wave_barrier() wavefronts::ballot(lanes, false)
#define __builtin_amdgcn_fence(ORDER, SCOPE)

inline void __syncthreads() { wavefronts::barrier(false); }
inline int __syncthreads_or(bool vote) { return wavefronts::barrier(vote) ? 1 : 0; }
inline void __threadfence() { wavefronts::watcher.at_fence(wavefronts::Reach::device); }
inline void __threadfence_system() { wavefronts::watcher.at_fence(wavefronts::Reach::system); }

#define STAND_IN_UPDATE(AT, RESULT) \
  wavefronts::update(AT, [&]([[maybe_unused]] auto old) { return RESULT; })
#define __hip_atomic_load(AT, ...) (*(AT))
#define __hip_atomic_store(AT, VALUE, ...) STAND_IN_UPDATE(AT, VALUE)
#define __hip_atomic_exchange(AT, VALUE, ...) STAND_IN_UPDATE(AT, VALUE)
#define __hip_atomic_fetch_add(AT, VALUE, ...) STAND_IN_UPDATE(AT, old + VALUE)
#define __hip_atomic_fetch_and(AT, VALUE, ...) STAND_IN_UPDATE(AT, old& VALUE)
#define __hip_atomic_fetch_or(AT, VALUE, ...) STAND_IN_UPDATE(AT, old | VALUE)
#define __hip_atomic_fetch_xor(AT, VALUE, ...) STAND_IN_UPDATE(AT, old ^ VALUE)
#define __hip_atomic_fetch_min(AT, VALUE, ...) STAND_IN_UPDATE(AT, VALUE < old ? VALUE : old)
#define __hip_atomic_fetch_max(AT, VALUE, ...) STAND_IN_UPDATE(AT, VALUE > old ? VALUE : old)
#define __hip_atomic_compare_exchange_strong(AT, EXPECTED, VALUE, ...) \
  (*(EXPECTED) = STAND_IN_UPDATE(AT, old == *(EXPECTED) ? VALUE : old))

inline int __popcll(unsigned long long bits) { return std::popcount(bits); }
inline int __clzll(long long bits) {
  return std::countl_zero(static_cast<unsigned long long>(bits));
}

// NOLINTEND(bugprone-reserved-identifier)

inline float rsqrtf(float x) { return 1 / std::sqrt(x); }
inline double rsqrt(double x) { return 1 / std::sqrt(x); }

// There is no runtime: the tests call kernels themselves.
using hipStream_t = struct StandInStream*;
using hipEvent_t = struct StandInEvent*;
using hipGraphNode_t = struct StandInNode*;
using hipGraph_t = struct StandInGraph*;
using hipGraphExec_t = struct StandInExecutable*;
struct hipDeviceProp_t {};
enum hipError_t { hipSuccess, hipErrorNoDevice };
enum hipMemcpyKind { hipMemcpyHostToDevice };

inline constexpr auto no_device = [](auto... /*arguments*/) { return hipErrorNoDevice; };
inline constexpr auto hipGetDevice = no_device, hipSetDevice = no_device,
                      hipMemcpyToSymbol = no_device, hipStreamSynchronize = no_device,
                      hipGetLastError = no_device;

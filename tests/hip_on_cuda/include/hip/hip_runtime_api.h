// As much of HIP's runtime as the library, its tests and its benchmarks call, over CUDA's.
#pragma once

#include <KokkosCore_config.h>
#include <nvidia/cuda_runtime.h>

#include <cstddef>
#include <cstdio>

// Failures.

#define hipError_t cudaError_t
#define hipSuccess cudaSuccess
#define hipErrorAssert cudaErrorAssert
#define hipErrorIllegalAddress cudaErrorIllegalAddress
#define hipErrorInvalidValue cudaErrorInvalidValue
#define hipErrorLaunchFailure cudaErrorLaunchFailure
#define hipErrorNotReady cudaErrorNotReady
#define hipErrorDeinitialized cudaErrorCudartUnloading
#define hipErrorECCNotCorrectable cudaErrorECCUncorrectable
#define hipErrorLaunchTimeOut cudaErrorLaunchTimeout
#define hipErrorOutOfMemory cudaErrorMemoryAllocation
#define hipGetErrorString cudaGetErrorString
#define hipGetLastError cudaGetLastError

// Devices.

#define hipDeviceSynchronize cudaDeviceSynchronize
#define hipGetDevice cudaGetDevice
#define hipGetDeviceCount cudaGetDeviceCount
#define hipSetDevice cudaSetDevice

inline hipError_t hipRuntimeGetVersion(int* version) {
  *version = 6'02'00000;
  return hipSuccess;
}

struct hipDeviceProp_t : cudaDeviceProp {
  char gcnArchName[16];
};

inline hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  const hipError_t status = cudaGetDeviceProperties(properties, device);
  std::snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "sm_%d",
                properties->major * 10 + properties->minor);
#ifdef KOKKOSCTL_ONE_MEMORY
  properties->integrated = properties->concurrentManagedAccess;
#endif
  return status;
}

// Memory.

#define hipFree cudaFree
#define hipMallocManaged cudaMallocManaged
#define hipMemGetInfo cudaMemGetInfo
#define hipHostRegister cudaHostRegister
#define hipHostRegisterPortable cudaHostRegisterPortable
#define hipHostUnregister cudaHostUnregister
#define hipMemcpy cudaMemcpy
#define hipMemcpyAsync cudaMemcpyAsync
#define hipMemcpyDefault cudaMemcpyDefault
#define hipMemcpyHostToDevice cudaMemcpyHostToDevice
#define hipMemcpyToSymbol cudaMemcpyToSymbol
#define hipMemsetAsync cudaMemsetAsync
#define hipHostFree cudaFreeHost
#define hipHostMallocPortable cudaHostAllocPortable
#define hipPointerAttribute_t cudaPointerAttributes

#ifdef KOKKOSCTL_ONE_MEMORY
// Managed memory plays the part of an MI300A's. CUDA would hand out more of it than the GPU has.
inline hipError_t hipMalloc(void** address, std::size_t bytes) {
  std::size_t free_bytes = 0;
  std::size_t total = 0;
  if (const hipError_t status = cudaMemGetInfo(&free_bytes, &total)) return status;
  return bytes > free_bytes ? hipErrorOutOfMemory : cudaMallocManaged(address, bytes);
}
#else
#define hipMalloc cudaMalloc
#endif

inline constexpr unsigned hipHostMallocCoherent = 0;  // CUDA's pinned memory always is

inline hipError_t hipHostMalloc(void** address, std::size_t bytes, unsigned flags = 0) {
  return cudaHostAlloc(address, bytes, flags);
}

// CUDA names an address for pageable memory too, if its kernels can reach that.
inline hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* address) {
  const hipError_t status = cudaPointerGetAttributes(attributes, address);
  if (attributes->type == cudaMemoryTypeUnregistered) attributes->devicePointer = nullptr;
  return status;
}

// Streams and events.

#define hipStream_t cudaStream_t
#define hipStreamCreateWithFlags cudaStreamCreateWithFlags
#define hipStreamDefault cudaStreamDefault
#define hipStreamDestroy cudaStreamDestroy
#define hipStreamNonBlocking cudaStreamNonBlocking
#define hipStreamPerThread cudaStreamPerThread
#define hipStreamSynchronize cudaStreamSynchronize
#define hipStreamWaitEvent cudaStreamWaitEvent
#define hipEvent_t cudaEvent_t
#define hipEventCreate cudaEventCreate
#define hipEventCreateWithFlags cudaEventCreateWithFlags
#define hipEventDestroy cudaEventDestroy
#define hipEventDisableTiming cudaEventDisableTiming
#define hipEventElapsedTime cudaEventElapsedTime
#define hipEventQuery cudaEventQuery
#define hipEventRecord cudaEventRecord
#define hipEventSynchronize cudaEventSynchronize

// The tests use one GPU.
inline int hipGetStreamDeviceId(hipStream_t /*stream*/) {
  int device = 0;
  return cudaGetDevice(&device) == cudaSuccess ? device : -1;
}

// Kernels.

#define hipFuncAttributes cudaFuncAttributes
#define hipFuncGetAttributes cudaFuncGetAttributes
#define hipLaunchKernel cudaLaunchKernel
#define hipOccupancyMaxActiveBlocksPerMultiprocessor cudaOccupancyMaxActiveBlocksPerMultiprocessor

// Captures and graphs.

#define hipStreamBeginCapture cudaStreamBeginCapture
#define hipStreamCaptureMode cudaStreamCaptureMode
#define hipStreamCaptureModeRelaxed cudaStreamCaptureModeRelaxed
#define hipStreamCaptureStatus cudaStreamCaptureStatus
#define hipStreamCaptureStatusActive cudaStreamCaptureStatusActive
#define hipStreamCaptureStatusNone cudaStreamCaptureStatusNone
#define hipStreamEndCapture cudaStreamEndCapture
#define hipStreamGetCaptureInfo cudaStreamGetCaptureInfo
#define hipThreadExchangeStreamCaptureMode cudaThreadExchangeStreamCaptureMode
#define hipGraph_t cudaGraph_t
#define hipGraphExec_t cudaGraphExec_t
#define hipGraphNode_t cudaGraphNode_t
#define hipGraphAddChildGraphNode cudaGraphAddChildGraphNode
#define hipGraphAddEmptyNode cudaGraphAddEmptyNode
#define hipGraphAddHostNode cudaGraphAddHostNode
#define hipGraphAddKernelNode cudaGraphAddKernelNode
#define hipGraphCreate cudaGraphCreate
#define hipGraphDestroy cudaGraphDestroy
#define hipGraphExecDestroy cudaGraphExecDestroy
#define hipGraphGetNodes cudaGraphGetNodes
#define hipGraphInstantiateWithFlags cudaGraphInstantiateWithFlags
#define hipGraphKernelNodeGetParams cudaGraphKernelNodeGetParams
#define hipGraphLaunch cudaGraphLaunch
#define hipHostNodeParams cudaHostNodeParams
#define hipKernelNodeParams cudaKernelNodeParams

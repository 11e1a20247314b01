// For `kokkosctl doctor`: runs one kernel with CUDA or HIP, or prints the runtime's complaint.
#include <cstdio>
#include <cstdlib>

#ifdef __HIP__
#include <hip/hip_runtime.h>
#define GPU(NAME) hip##NAME
using Properties = hipDeviceProp_t;
#else
#include <cuda_runtime.h>
#define GPU(NAME) cuda##NAME
using Properties = cudaDeviceProp;
#endif

static void require(GPU(Error_t) status) {
  if (status == GPU(Success)) return;
  // CUDA calls a missing driver an old one, so ask for the version too.
  int driver = 0;
  const bool is_missing = GPU(DriverGetVersion)(&driver) == GPU(Success) && driver == 0;
  std::printf("%s: %s\n", GPU(GetErrorName)(status),
              is_missing ? "no driver is loaded" : GPU(GetErrorString)(status));
  std::exit(1);
}

__global__ void answer(int* result) { *result = 42; }

int main() {
  int* on_device = nullptr;
  require(GPU(Malloc)(&on_device, sizeof(int)));
  answer<<<1, 1>>>(on_device);
  require(GPU(GetLastError)());
  int result = 0;
  require(GPU(Memcpy)(&result, on_device, sizeof result, GPU(MemcpyDeviceToHost)));
  Properties device{};
  require(GPU(GetDeviceProperties)(&device, 0));
  std::printf("a kernel %s on %s\n", result == 42 ? "runs" : "gives a wrong answer", device.name);
  return result == 42 ? 0 : 1;
}

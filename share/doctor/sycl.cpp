// For `kokkosctl doctor`: runs one kernel with SYCL, or prints the runtime's complaint.
#include <sycl/sycl.hpp>

#include <cstdio>

int main() try {
#ifdef NEEDS_GPU
  if (sycl::device::get_devices(sycl::info::device_type::gpu).empty()) {
    std::puts("SYCL shows no GPU");
    return 1;
  }
#endif
  if (sycl::device::get_devices().empty()) {
    std::puts("a kernel compiles; there is no device to run on");
    return 0;
  }
  sycl::queue queue;
  int result = 0;
  int* const on_device = sycl::malloc_device<int>(1, queue);
  queue.single_task([=] { *on_device = 42; }).wait_and_throw();
  queue.copy(on_device, &result, 1).wait_and_throw();
  std::printf("a kernel %s on %s\n", result == 42 ? "runs" : "gives a wrong answer",
              queue.get_device().get_info<sycl::info::device::name>().c_str());
  return result == 42 ? 0 : 1;
} catch (const sycl::exception& failure) {
  std::puts(failure.what());
  return 1;
}

// The plain descriptors through which templates tell compiled code where to work.
#pragma once

#include <kokkos/base/macros.hpp>

#include <string>

namespace Kokkos::detail {

// A build has at most one GPU vendor, so CUDA and HIP share a value.
enum class Backend : unsigned char { serial, openmp, threads, checked, gpu };

enum class Memory : unsigned char {
  host,     // ordinary host memory
  device,   // reached by GPU kernels only
  managed,  // migrates between the host and the GPU
  pinned,   // host memory that GPU kernels reach too
  checked   // host memory that stands in for a device's
};

// The name of the public memory space: "Host", "Cuda", "CudaUVM" and so on.
const char* name_of(Memory memory);

// The name of the public execution space: "Serial", "OpenMP", "Cuda" and so on.
const char* name_of(Backend backend);

class Instance;

// An execution-space instance, without ownership. A null `instance` is the back end's default one.
struct InstanceRef {
  Backend backend;
  Instance* instance = nullptr;
};

// A number that tells instances apart, for tools. Each back end's default instance has 1.
unsigned id_of(InstanceRef where);

// The GPU that the instance runs on; 0 for a host back end.
int device_of(InstanceRef where);

// A label as a parameter. Unlike std::string, it costs nothing to make from a literal.
class Label {
 public:
  constexpr Label(const char* text = "") : text_(text) {}
  Label(const std::string& text) : text_(text.c_str()) {}

  constexpr const char* c_str() const { return text_; }

 private:
  const char* text_;
};

}  // namespace Kokkos::detail

// The plain descriptors through which templates tell compiled code where to work.
#pragma once

#include <kokkos/backend_list.hpp>
#include <kokkos/base/macros.hpp>

#include <string>
#include <type_traits>

namespace Kokkos::detail {

enum class Memory : unsigned char {
  host,     // ordinary host memory
  device,   // reached by GPU kernels only, unless there is `one_memory`
  managed,  // migrates between the host and the GPU
  pinned,   // host memory that GPU kernels reach too
  checked   // host memory that stands in for a device's
};

// What kind of back end an execution space has. Code asks about these properties, never about
// which back end it is. Each space states its own in kokkos/backends/.
//
// As a whole word it is passed by one move, which makes every launch shorter to compile.
struct alignas(8) Backend {
  unsigned char number;          // number_of its space
  Memory memory = Memory::host;  // what its kernels work on
  bool threaded = false;         // several of the host's threads share a kernel
  bool asynchronous = false;     // its work is queued on a driver's stream
  bool device_code = false;      // its kernels are compiled apart, for a device

  constexpr bool has_own_memory() const { return memory != Memory::host; }
  constexpr bool simulates_device() const { return has_own_memory() && !device_code; }

  // Whether a kernel is a plain loop on the thread that launches it.
  constexpr bool is_sequential() const { return !has_own_memory() && !threaded; }

  constexpr bool operator==(const Backend&) const = default;
};

template <class Space, class... Enabled>
constexpr unsigned char place_among(TypeList<Enabled...>* /*spaces*/) {
  unsigned char place = 0;
  static_cast<void>(((std::is_same_v<Space, Enabled> || (++place, false)) || ...));
  return place;
}

// A space's place among those of this build.
template <class Space>
inline constexpr unsigned char number_of =
    detail::place_among<Space>(static_cast<EnabledSpaces*>(nullptr));

// Whether the build is for a GPU whose memory is the host's too, as an MI300A's is. Its kernels
// still do not reach ordinary host memory, which would need page faults (XNACK) to be on.
#ifdef KOKKOSCTL_ONE_MEMORY
inline constexpr bool one_memory = true;
#else
inline constexpr bool one_memory = false;
#endif

constexpr bool is_shared(Memory memory) {
  return memory == Memory::managed || memory == Memory::pinned ||
         (one_memory && memory == Memory::device);
}
constexpr bool reaches(Backend backend, Memory memory) {
  return is_shared(memory) || memory == backend.memory;
}
constexpr bool host_reaches(Memory memory) { return is_shared(memory) || memory == Memory::host; }

// The memory of a device, whether or not the host reaches it.
constexpr bool is_devices_own(Memory memory) {
  return memory == Memory::device || memory == Memory::checked;
}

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

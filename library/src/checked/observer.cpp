// The observer: it knows which kernel each thread is in, and holds that kernel to a GPU's rules.
#include <kokkos/runtime/observer.hpp>

#include <kokkos/runtime/hooks.hpp>

#include "checked/device.hpp"
#include "checked/findings.hpp"
#include "runtime/allocation_record.hpp"

#include <cstdint>
#include <cstring>
#include <utility>

namespace Kokkos::detail::checked {

constinit thread_local bool on_device = false;
constinit thread_local const char* next_signature = nullptr;

namespace {

thread_local const observer::Kernel* innermost = nullptr;

}  // namespace

observer::Kernel launch(Backend backend, const char* label) {
  require_host("launch", label);
  observer::Kernel kernel{backend, label, std::exchange(next_signature, nullptr)};
  if constexpr (tracer::enabled) kernel.muted = tracer::Muted::here();
  return kernel;
}

const observer::Kernel* enter(const observer::Kernel* kernel) {
  const bool to_device = kernel && kernel->backend.simulates_device();
  if constexpr (tracer::enabled) {
    if (to_device != on_device) to_device ? tracer::enter_device() : tracer::leave_device();
    tracer::Muted::change((kernel && kernel->muted) - (innermost && innermost->muted));
  }
  on_device = to_device;
  return std::exchange(innermost, kernel);
}

void require_host(const char* action, const char* label) {
  if (!on_device) return;
  const tracer::Muted muted;
  const std::string deed = std::string(" tried to ") + action + " \"" + label + "\". ";
  stop_at({"host-call", "A kernel" + deed + "On a GPU, only host code can.",
           "Do that before or after the kernel."},
          "Kokkos: " + running_code() + deed + "On a GPU, only host code can.");
}

// The pattern reads as NaN, as a huge integer and as a wild pointer.
void poison(void* memory, std::size_t bytes) {
  constexpr std::uint64_t pattern = 0x7FFA5A5A7FFA5A5A;
  char* next = static_cast<char*>(memory);
  for (; bytes >= sizeof pattern; bytes -= sizeof pattern, next += sizeof pattern)
    std::memcpy(next, &pattern, sizeof pattern);
  if (bytes > 0) std::memcpy(next, &pattern, bytes);
}

std::string running_kernel() {
  if (!innermost) return "";
  const bool unlabelled = *innermost->label == '\0' && innermost->signature;
  return unlabelled ? hooks::kernel_name(innermost->signature) : innermost->label;
}

std::string running_code() {
  if (!innermost) return "host code";
  return "kernel \"" + running_kernel() + "\" on " + name_of(innermost->backend);
}

std::string whereabouts() { return innermost ? " This happened in " + running_code() + "." : ""; }

void stop(const observer::Mistake& mistake, const std::string& message) {
  stop_at({mistake.kind, mistake.problem, mistake.fix, label_of(mistake.view), mistake.index},
          message);
}

void report_access(bool has_memory, const Record* view, Memory memory) {
  const tracer::Muted muted;
  const std::string place = view_name(view) + ", which is in " + name_of(memory) + " memory";
  if (!has_memory)
    stop({"bounds", "A View with no memory is accessed.",
          "Allocate it, or ask for more scratch with set_scratch_size.", view},
         "Kokkos::View: a View with no memory was accessed. It was never allocated, or it needs "
         "more scratch than set_scratch_size asked for." +
             whereabouts());
  if (!innermost) {
    const char* const fix = "Copy it to a mirror with create_mirror_view_and_copy and use that.";
    stop({"wrong-side", "The host accesses the device's memory.", fix, view},
         "Kokkos::View: host code accessed " + place + ". " + fix);
  }
  const char* const fix =
      "Copy the View to the kernel's memory space with create_mirror_view_and_copy and use that.";
  stop({"wrong-side", "A kernel accesses memory that is out of its reach.", fix, view},
       "Kokkos::View: " + running_code() + " accessed " + place + ", out of its reach. " + fix);
}

}  // namespace Kokkos::detail::checked

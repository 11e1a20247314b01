// The observer: it knows which kernel each thread is in, and holds that kernel to a GPU's rules.
#include <kokkos/runtime/observer.hpp>

#include <kokkos/runtime/hooks.hpp>

#include "checked/device.hpp"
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
  return {backend, label, std::exchange(next_signature, nullptr)};
}

const observer::Kernel* enter(const observer::Kernel* kernel) {
  on_device = kernel && kernel->backend.simulates_device();
  return std::exchange(innermost, kernel);
}

void require_host(const char* action, const char* label) {
  if (on_device)
    abort_with("Kokkos: %s tried to %s \"%s\". On a GPU, only host code can.",
               running_code().c_str(), action, label);
}

// The pattern reads as NaN, as a huge integer and as a wild pointer.
void poison(void* memory, std::size_t bytes) {
  constexpr std::uint64_t pattern = 0x7FFA5A5A7FFA5A5A;
  char* next = static_cast<char*>(memory);
  for (; bytes >= sizeof pattern; bytes -= sizeof pattern, next += sizeof pattern)
    std::memcpy(next, &pattern, sizeof pattern);
  if (bytes > 0) std::memcpy(next, &pattern, bytes);
}

std::string running_code() {
  if (!innermost) return "host code";
  const bool unlabelled = *innermost->label == '\0' && innermost->signature;
  return "kernel \"" + (unlabelled ? hooks::kernel_name(innermost->signature) : innermost->label) +
         "\" on " + name_of(innermost->backend);
}

std::string whereabouts() { return innermost ? " This happened in " + running_code() + "." : ""; }

void report_access(bool has_memory, const Record* view, Memory memory) {
  if (!has_memory)
    abort_with(
        "Kokkos::View: a View with no memory was accessed. It was never allocated, or it needs "
        "more "
        "scratch than set_scratch_size asked for.%s",
        whereabouts().c_str());
  if (!innermost) report_access_by_host(view, memory);
  abort_with(
      "Kokkos::View: %s accessed %s, which is in %s memory, out of its reach. Copy the View to "
      "the kernel's memory space with create_mirror_view_and_copy and use that.",
      running_code().c_str(), view_name(view).c_str(), name_of(memory));
}

}  // namespace Kokkos::detail::checked

// Starting and stopping the library, and asking how it was started.
#pragma once

#include <kokkos/runtime/settings.hpp>

#include <iosfwd>
#include <utility>

namespace Kokkos {

// Starts the back ends, once in a process and before any View or kernel. It takes its settings from
// the --kokkos- flags, which it removes from argv, and from the KOKKOS_ variables. A bad setting
// ends the program with a message.
void initialize(int& argc, char* argv[]);
void initialize(const InitializationSettings& settings = {});

// Waits for all work and stops the back ends. Every View should be gone by then.
void finalize();

// Both may be called at any time. After finalize, only the second is true.
[[nodiscard]] bool is_initialized() noexcept;
[[nodiscard]] bool is_finalized() noexcept;

// The threads of the default host execution space.
[[nodiscard]] int num_threads() noexcept;

// Both are -1 in a build with no GPU back end. num_devices may be called at any time.
[[nodiscard]] int device_id() noexcept;
[[nodiscard]] int num_devices() noexcept;

// What --kokkos-disable-warnings and --kokkos-tune-internals have set.
bool show_warnings() noexcept;
bool tune_internals() noexcept;

// Describes the build and the hardware in use.
void print_configuration(std::ostream& out, bool verbose = false);

// Initialises Kokkos, and finalises it after the Views that are declared later in the same scope.
//
//   int main(int argc, char* argv[]) {
//     const Kokkos::ScopeGuard guard(argc, argv);
class [[nodiscard]] ScopeGuard {
 public:
  ScopeGuard(int& argc, char* argv[]) { initialize(argc, argv); }
  ScopeGuard(const InitializationSettings& settings = {}) { initialize(settings); }
  ~ScopeGuard() { finalize(); }
  ScopeGuard(const ScopeGuard&) = delete;
  ScopeGuard& operator=(const ScopeGuard&) = delete;
};

namespace detail {

// Has finalize call run_and_delete(callable), once.
void push_finalize_hook(void (*run_and_delete)(void*), void* callable);

}  // namespace detail

// Hooks run at the start of finalize, the last one pushed first.
template <class Callable>
void push_finalize_hook(Callable hook) {
  const auto run_and_delete = [](void* erased) {
    auto* callable = static_cast<Callable*>(erased);
    (*callable)();
    delete callable;
  };
  detail::push_finalize_hook(run_and_delete, static_cast<void*>(new Callable(std::move(hook))));
}

}  // namespace Kokkos

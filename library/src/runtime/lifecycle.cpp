// Starts and stops the library. Nothing here has a destructor, because a program may initialise
// from a static constructor and finalise from atexit.
#include <kokkos/base/error.hpp>
#include <kokkos/runtime/lifecycle.hpp>
#include <kokkos/runtime/observer.hpp>
#include <kokkos/runtime/space_traits.hpp>
#include <kokkos/runtime/tools.hpp>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include "runtime/backends.hpp"
#include "runtime/device_choice.hpp"
#include "runtime/instances.hpp"
#include "runtime/settings_parser.hpp"
#include "runtime/thread_count.hpp"
#include "runtime/tools_session.hpp"

namespace Kokkos::detail {
namespace {

enum class Stage { before, running, finalized };

struct FinalizeHook {
  void (*run_and_delete)(void*);
  void* callable;
  FinalizeHook* next;
};

constinit std::atomic<Stage> stage{Stage::before};
constinit std::atomic<FinalizeHook*> finalize_hooks{nullptr};
int threads_in_use = 1;
int device_in_use = -1;
bool tuning_allowed = false;

// A bad setting is a slip by whoever ran the program, not a bug in it: exit, and dump no core.
template <class Step>
auto or_exit(Step step) {
  try {
    return step();
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "Kokkos cannot start: %s\n", error.what());
    std::exit(EXIT_FAILURE);
  }
}

void require_first_start() {
  if (stage == Stage::running)
    abort_with(
        "Kokkos is already initialised. Call Kokkos::initialize, or make a Kokkos::ScopeGuard, "
        "once only; Kokkos::is_initialized() says whether that has happened.");
  if (stage == Stage::finalized)
    abort_with(
        "Kokkos cannot be initialised again after Kokkos::finalize, or after the end of a "
        "Kokkos::ScopeGuard. Finalise once, at the end of the program.");
}

int threads_for(const InitializationSettings& settings) {
  if (!DefaultHostExecutionSpace::backend.threaded) return 1;
  if (settings.has_num_threads()) return settings.get_num_threads();
  const int running = DefaultHostExecutionSpace::impl_running_threads();
  return running > 0 ? running : default_thread_count(process_environment);
}

int device_for(const InitializationSettings& settings) {
  const int gpus = visible_gpu_count();
  if (gpus > 0) return choose_device(gpus, settings, process_environment);
  if (gpus == 0)
    throw_error(
        "this program was built for a GPU, and none is available (%s). Run it on a machine with "
        "a GPU and its driver, or rebuild it for the CPU: kokkosctl build --backend=openmp",
        why_no_gpu());
  // Portable programs and job scripts ask for device 0 whatever the build.
  if (settings.get_device_id() > 0)
    warn("device id %d is ignored: this program was built with no GPU back end.",
         settings.get_device_id());
  return -1;
}

std::string version() {
  return std::to_string(KOKKOS_VERSION_MAJOR) + "." + std::to_string(KOKKOS_VERSION_MINOR) + "." +
         std::to_string(KOKKOS_VERSION_PATCH);
}

void start_library(const CommandLine& command_line, const std::string& program) {
  const InitializationSettings settings =
      complete_settings(command_line.settings, process_environment);
  enable_warnings(!settings.get_disable_warnings());
  for (const std::string& warning : command_line.warnings) warn("%s", warning.c_str());
  tuning_allowed = settings.get_tune_internals();

  threads_in_use = threads_for(settings);
  device_in_use = device_for(settings);
  BackendSettings backends{threads_in_use, std::max(0, device_in_use), std::nullopt, 0};
  if (settings.has_device_cache_mb())
    backends.device_cache_bytes = static_cast<std::size_t>(settings.get_device_cache_mb()) << 20;
  backends.tuning = !settings.get_disable_tuning();
  if (settings.has_pin_mb())
    backends.pinned_bytes = static_cast<std::size_t>(settings.get_pin_mb()) << 20;
  start_backends(backends);
  stage = Stage::running;

  tool::load(settings);
  tool::start(settings, program);
  if (settings.get_tools_help()) {
    tool::print_help(program);
    finalize();
    std::exit(EXIT_SUCCESS);
  }
  Tools::declareMetadata("Kokkos Version", version());
  const std::ios_base::Init streams;  // a static constructor may get here before std::cout exists
  if (settings.get_print_configuration()) print_configuration(std::cout);
}

// A hook may push another. One that throws ends the program, as the reference says.
void run_finalize_hooks() noexcept {
  while (FinalizeHook* hook = finalize_hooks) {
    if (!finalize_hooks.compare_exchange_weak(hook, hook->next)) continue;
    hook->run_and_delete(hook->callable);
    delete hook;
  }
}

}  // namespace

bool running() { return stage == Stage::running; }

void require_running(const char* action) {
  if (running()) return;
  abort_with(stage == Stage::before
                 ? "Kokkos: cannot %s before Kokkos::initialize() has been called."
                 : "Kokkos: cannot %s after Kokkos::finalize() has been called.",
             action);
}

void push_finalize_hook(void (*run_and_delete)(void*), void* callable) {
  auto* hook = new FinalizeHook{run_and_delete, callable, finalize_hooks};
  while (!finalize_hooks.compare_exchange_weak(hook->next, hook)) {
  }
}

}  // namespace Kokkos::detail

namespace Kokkos {

void initialize(int& argc, char* argv[]) {
  detail::require_first_start();
  const std::vector<std::string> arguments(argv, argv + argc);
  const auto command_line = detail::or_exit([&] { return detail::parse_command_line(arguments); });
  if (command_line.help) std::fputs(detail::settings_help().c_str(), stdout);
  if (command_line.help_only) std::exit(EXIT_SUCCESS);

  if (std::ssize(command_line.kept) < argc) {
    argc = 0;
    for (const int position : command_line.kept) argv[argc++] = argv[position];
    argv[argc] = nullptr;
  }
  detail::or_exit(
      [&] { detail::start_library(command_line, arguments.empty() ? "program" : arguments[0]); });
}

void initialize(const InitializationSettings& settings) {
  detail::require_first_start();
  detail::CommandLine command_line;
  command_line.settings = settings;
  detail::or_exit([&] { detail::start_library(command_line, "program"); });
}

void finalize() {
  if (is_finalized())
    detail::abort_with(
        "Kokkos is already finalised. Call Kokkos::finalize once only, and not at all if a "
        "Kokkos::ScopeGuard initialised Kokkos.");
  if (!is_initialized())
    detail::abort_with("Kokkos::finalize was called before Kokkos::initialize.");
  detail::run_finalize_hooks();
  detail::tool::stop();
  detail::stop_backends();
  detail::stage = detail::Stage::finalized;
}

bool is_initialized() noexcept { return detail::stage == detail::Stage::running; }
bool is_finalized() noexcept { return detail::stage == detail::Stage::finalized; }

int num_threads() noexcept { return detail::threads_in_use; }
int device_id() noexcept { return detail::device_in_use; }

int num_devices() noexcept {
  const int gpus = detail::visible_gpu_count();
  if (gpus <= 0) return gpus;
  return detail::or_exit([&] {
    return static_cast<int>(detail::visible_devices(gpus, detail::process_environment).size());
  });
}

bool show_warnings() noexcept { return detail::warnings_enabled(); }
bool tune_internals() noexcept { return detail::tuning_allowed; }

void print_configuration(std::ostream& out, bool verbose) {
  out << "Kokkos Version: " << detail::version()
      << " (as implemented by kokkosctl " KOKKOSCTL_VERSION ")\n";
  const std::string_view architectures = KOKKOSCTL_ARCHITECTURES;
  out << "Architectures: " << (architectures.empty() ? "none named" : architectures) << '\n';
  out << "Library compiler: " << __VERSION__ << '\n';
#ifdef KOKKOS_ENABLE_DEBUG
  out << "Assertions: on\n";
#endif
  if (detail::check_bounds) out << "Bounds checks: on\n";
  detail::describe_backends(out, verbose);
}

}  // namespace Kokkos

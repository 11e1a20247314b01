// Turns exceptions into statuses, and keeps each thread's last message.
#include "status.hpp"

#include <kokkos/runtime/lifecycle.hpp>

#include <kokkos/runtime/observer.hpp>

#include <cstdio>
#include <new>
#include <stdexcept>
#include <utility>

namespace Kokkos::detail::bindings {
namespace {

struct WrongState : std::logic_error {
  using std::logic_error::logic_error;
};

// Of a fixed size, so that reporting a lack of memory needs none. The tracer needs all of this
// library's thread-local data to fit the little room that the loader keeps for dlopen.
thread_local char last_error[tracer::enabled ? 384 : 2048];
thread_local kokkos_status last_status = KOKKOS_SUCCESS;

kokkos_status failed(kokkos_status status, const char* message) {
  std::snprintf(last_error, sizeof last_error, "%s", message);
  return last_status = status;
}

}  // namespace

void reject(const std::string& message) { throw std::invalid_argument(message); }
void refuse_now(const char* message) { throw WrongState(message); }

void require_pointer(const void* pointer, const char* parameter) {
  if (!pointer) reject(std::string("The argument `") + parameter + "` is null.");
}

void require_usable() {
  if (is_finalized()) refuse_now("Kokkos has been finalised. Finalise it only at the very end.");
  if (!is_initialized()) refuse_now("Kokkos is not initialised. Call kokkos_initialize first.");
  if (observer::on_device()) refuse_now("A kernel on a device cannot call the C interface.");
}

kokkos_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const std::invalid_argument& error) {
    return failed(KOKKOS_INVALID_ARGUMENT, error.what());
  } catch (const WrongState& error) {
    return failed(KOKKOS_WRONG_STATE, error.what());
  } catch (const Experimental::BadAlloc& error) {
    return failed(KOKKOS_OUT_OF_MEMORY, error.what());
  } catch (const std::bad_alloc&) {
    return failed(KOKKOS_OUT_OF_MEMORY, "The host is out of memory.");
  } catch (const std::exception& error) {
    return failed(KOKKOS_FAILURE, error.what());
  } catch (...) {
    return failed(KOKKOS_FAILURE, "C++ code threw something that is not a std::exception.");
  }
}

extern "C" const char* kokkos_last_error() { return last_error; }

extern "C" kokkos_status kokkos_take_last_status() {
  return std::exchange(last_status, KOKKOS_SUCCESS);
}

}  // namespace Kokkos::detail::bindings

// The clock behind Kokkos::Timer, kept here because <chrono> is slow to parse.
#include <kokkos/base/timer.hpp>
#include <kokkos/runtime/tracing.hpp>

#include <chrono>

namespace Kokkos {
namespace {

std::int64_t nanoseconds_now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

void Timer::reset() { start_nanoseconds_ = nanoseconds_now(); }

double Timer::seconds() const {
  if constexpr (detail::tracer::enabled) detail::tracer::read_timer(start_nanoseconds_);
  return 1e-9 * static_cast<double>(nanoseconds_now() - start_nanoseconds_);
}

}  // namespace Kokkos

// Checks where a reduction is to store its result.
#include <kokkos/policy/results.hpp>

namespace Kokkos::detail {
namespace {

void check_destination(const Destination& destination, std::size_t count, Backend backend,
                       Label kernel) {
  if (count > 0 && !destination.address)
    abort_with("Kokkos: the result of kernel \"%s\" has no memory. Allocate its View first.",
               kernel.c_str());
  if (destination.capacity < count)
    abort_with("Kokkos: kernel \"%s\" reduces %zu values, but its result has room for %zu.",
               kernel.c_str(), count, destination.capacity);
  if (!destination.blocking && !reaches(backend, destination.memory) &&
      !host_reaches(destination.memory))
    abort_with("Kokkos: kernel \"%s\" runs on %s, which cannot store a result in %s memory.",
               kernel.c_str(), name_of(backend), name_of(destination.memory));
}

}  // namespace

void check_results(const Results& results, Backend backend, Label kernel) {
  if (static_cast<std::ptrdiff_t>(results.elements) < 0)
    abort_with("Kokkos: the value_count of kernel \"%s\" is %td, but cannot be negative.",
               kernel.c_str(), static_cast<std::ptrdiff_t>(results.elements));
  for (std::size_t n = 0; n < results.count; ++n)
    check_destination(results.to[n], results.elements, backend, kernel);
}

}  // namespace Kokkos::detail

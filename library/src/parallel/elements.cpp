// Names the kernels that construct and destroy a View's elements.
#include <kokkos/parallel/elements.hpp>

namespace Kokkos::detail {

std::string element_kernel_label(const char* action, const char* view) {
  return std::string("Kokkos::View::") + action + " [" + view + "]";
}

}  // namespace Kokkos::detail

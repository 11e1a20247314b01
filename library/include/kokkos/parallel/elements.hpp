// The kernels that construct and destroy a View's elements, which view/storage.hpp declares.
#pragma once

#include <kokkos/parallel/parallel_for.hpp>
#include <kokkos/view/storage.hpp>

#include <cstddef>
#include <new>
#include <string>

namespace Kokkos::detail {

// On a host these run plain host code, which may call constructors that a GPU could not.
template <class T, bool OnGpu>
struct Elements {
  struct Construct {};
  struct Destroy {};

  void operator()(Construct, std::size_t i) const { new (at + i) T(); }
  void operator()(Destroy, std::size_t i) const { at[i].~T(); }

  T* at;
};

template <class T>
struct Elements<T, true> {
  struct Construct {};
  struct Destroy {};

  KOKKOS_FUNCTION void operator()(Construct, std::size_t i) const { new (at + i) T(); }
  KOKKOS_FUNCTION void operator()(Destroy, std::size_t i) const { at[i].~T(); }

  T* at;
};

// The label by which tools know such a kernel: "Kokkos::View::<action> [<view>]".
std::string element_kernel_label(const char* action, const char* view);

template <class Space, class T>
void construct_in_parallel(const Space& space, const char* label, T* elements, std::size_t count) {
  using Kernel = Elements<T, Space::backend.device_code>;
  if (count == 0) return;
  Kokkos::parallel_for(element_kernel_label("initialization", label),
                       RangePolicy<Space, typename Kernel::Construct>(space, 0, count),
                       Kernel{elements});
}

// Kernels hold no references, so any of them may still be using the elements.
template <class Space, class T>
void destroy_in_parallel(const char* label, void* elements, std::size_t count) {
  using Kernel = Elements<T, Space::backend.device_code>;
  if (count == 0) return;
  wait_for_all();
  Kokkos::parallel_for(element_kernel_label("destruction", label),
                       RangePolicy<Space, typename Kernel::Destroy>(0, count),
                       Kernel{static_cast<T*>(elements)});
}

}  // namespace Kokkos::detail

// Decides how elements of given types are copied: as bytes wherever that is the same as assigning
// them, since that needs no template code.
#pragma once

#include <kokkos/copy/arrays.hpp>
#include <kokkos/parallel/parallel_for.hpp>

#include <type_traits>

namespace Kokkos::detail {

template <class Kernel, class Gpu = DefaultExecutionSpace>
void launch_along(InstanceRef where, const Kernel& kernel) {
  Kokkos::parallel_for("Kokkos::deep_copy",
                       RangePolicy<Gpu>(Gpu(share_instance(where)), 0, kernel.walk.size()), kernel);
}

template <class To, class From>
void assign_on_gpu(InstanceRef where, const Walk& walk) {
  detail::launch_along(where, CopyKernel<To, From>{walk});
}

template <class T>
void fill_on_gpu(InstanceRef where, const Walk& walk) {
  detail::launch_along(where, FillKernel<T>{walk, *reinterpret_cast<const T*>(walk.from)});
}

// Whether code that names the element types runs on the GPU, given the back end that was asked for.
constexpr bool assigns_on_gpu(Backend wanted, Memory to, Memory from) {
  return DefaultExecutionSpace::backend.device_code &&
         reaches(DefaultExecutionSpace::backend, to) &&
         reaches(DefaultExecutionSpace::backend, from) &&
         (wanted.device_code || !host_reaches(to) || !host_reaches(from));
}

// No kernel can assign an object from host memory to a GPU's, or back, so its bytes are copied.
// That is how programs put a View of Views on a GPU.
template <class T, Memory To, Memory From>
inline constexpr bool copied_as_bytes =
    std::is_trivially_copyable_v<T> || !std::is_copy_assignable_v<T> ||
    !((host_reaches(To) && host_reaches(From)) || (reaches(DefaultExecutionSpace::backend, To) &&
                                                   reaches(DefaultExecutionSpace::backend, From)));

template <Backend Wanted, class To, Memory ToMemory, class From, Memory FromMemory>
constexpr Assignment copy_assignment() {
  constexpr bool handed_to_gpu = std::is_same_v<To, From> && Wanted.device_code &&
                                 ToMemory == Memory::device && FromMemory == Memory::host;
  if constexpr (std::is_same_v<To, From> && copied_as_bytes<To, ToMemory, FromMemory>)
    return {sizeof(To), sizeof(From)};
  else if constexpr (assigns_on_gpu(Wanted, ToMemory, FromMemory))
    return {sizeof(To), sizeof(From), nullptr, &assign_on_gpu<To, From>};
  else
    return {.to_bytes = sizeof(To),
            .from_bytes = sizeof(From),
            .on_host = &assign_tile<To, From>,
            .bytes_unless_host_destroys = handed_to_gpu};
}

template <Backend Wanted, class T, Memory Where>
constexpr Assignment fill_assignment() {
  if constexpr (copied_as_bytes<T, Where, Where>)
    return {sizeof(T), sizeof(T)};
  else if constexpr (assigns_on_gpu(Wanted, Where, Where))
    return {sizeof(T), sizeof(T), nullptr, &fill_on_gpu<T>};
  else
    return {sizeof(T), sizeof(T), &assign_tile<T, T>};
}

}  // namespace Kokkos::detail

// Makes a SYCL kernel of each of the engine's kernels. SYCL has no symbol to launch, so every
// kernel gets an entry point and a function that submits it.
#pragma once

#include <kokkos/gpu/launch.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

namespace Kokkos::detail::gpu {

// What a KernelCode's handle points at.
struct SyclKernel {
  sycl::kernel_id (*id)();
  unsigned most_threads;  // its launch bound, or 0

  // Queues a launch that does nothing but store the width of the kernel's warps.
  void (*report_width)(sycl::queue& queue, int* width);
};

// A parameter travels as bytes: SYCL would refuse a functor that holds a View, or anything else
// with a copy constructor.
template <std::size_t Place, class T>
struct ParameterBytes {
  ParameterBytes() = default;
  explicit ParameterBytes(const void* object) { std::memcpy(bytes, object, sizeof bytes); }
  const T& object() const { return *reinterpret_cast<const T*>(bytes); }

  alignas(T) unsigned char bytes[sizeof(T)];
};

// SYCL finds a kernel by its type's name. Two files may each have a functor or a static function of
// one name, and one's kernel would then run in place of the other's. The compiler's id of a
// variable differs between files if its type is private to one, so a hash of that goes into the
// name.
template <auto Body>
inline constexpr char name_holder = 0;

consteval std::uint64_t hash_of(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return hash;
}

template <auto Body, std::uint64_t Id, class... Held>
struct EntryPoint : Held... {
  void operator()(sycl::nd_item<1> /*thread*/) const {
#ifdef KOKKOSCTL_DEVICE_PASS
    if (width)
      *width = vendor::warp_width();
    else
      Body(Held::object()...);
#endif
  }

  int* width;
};

template <class Entry>
void submit(sycl::queue& queue, const Grid& grid, const Entry& entry) {
  namespace extension = vendor::oneapi::experimental;
  const auto threads = static_cast<std::size_t>(grid.threads());
  const sycl::nd_range<1> range(static_cast<std::size_t>(grid.blocks) * threads, threads);
  // OpenCL refuses an empty block of local memory.
  const std::size_t shared_bytes = grid.shared_bytes > 0 ? grid.shared_bytes : 1;
  const extension::properties shared{extension::work_group_scratch_size(shared_bytes)};
  extension::nd_launch(queue, extension::launch_config(range, shared), entry);
}

template <auto Body, unsigned MostThreads, std::size_t... Place, class... Parameter>
KernelCode code_with(std::index_sequence<Place...> /*places*/, void (*)(const Parameter&...)) {
  constexpr std::uint64_t id = gpu::hash_of(__builtin_sycl_unique_stable_id(name_holder<Body>));
  using Entry = EntryPoint<Body, id, ParameterBytes<Place, Parameter>...>;
  static constexpr SyclKernel kernel{
      &sycl::get_kernel_id<Entry>, MostThreads, [](sycl::queue& queue, int* width) {
        gpu::submit(queue, Grid(), Entry{ParameterBytes<Place, Parameter>()..., width});
      }};

  const auto launch = [](const void* /*handle*/, const Grid& grid, const void* const* parameters,
                         vendor::Stream stream) {
    try {
      gpu::submit(vendor::queue_of(stream), grid,
                  Entry{ParameterBytes<Place, Parameter>(parameters[Place])..., nullptr});
    } catch (const sycl::exception& failure) {
      return vendor::refusal(failure);
    }
    return vendor::Status::success;
  };
  return {launch, &kernel};
}

template <auto Body, unsigned MostThreads, class... Parameter>
KernelCode code_of(void (*body)(const Parameter&...)) {
  return gpu::code_with<Body, MostThreads>(std::index_sequence_for<Parameter...>(), body);
}

}  // namespace Kokkos::detail::gpu

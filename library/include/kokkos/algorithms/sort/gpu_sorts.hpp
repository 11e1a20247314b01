// The sorts of a GPU: the vendor's, with temporary memory from Views.
#pragma once

#include <kokkos/algorithms/sort/order.hpp>
#include <kokkos/algorithms/sort/rows.hpp>

#if defined(KOKKOSCTL_GPU_COMPILER) && defined(KOKKOS_ENABLE_CUDA)
#include <kokkos/algorithms/sort/sort_cuda.hpp>
#elif defined(KOKKOSCTL_GPU_COMPILER)
#include <kokkos/algorithms/sort/sort_hip.hpp>
#endif

#include <cstddef>
#include <type_traits>

namespace Kokkos::detail::gpu {

// Makes the instance's GPU the current one, and returns its stream.
void* begin_sort(InstanceRef where);

// Throws unless the vendor's status is success.
void check_sort(int status);

// Queues a copy, unless the result is in its place already.
void return_sorted(InstanceRef where, void* place, const void* result, std::size_t bytes);

#ifdef KOKKOSCTL_GPU_COMPILER

// Types of the same order and size share their kernels. The vendors' libraries know all of these.
template <class Key>
using PlainKey = std::conditional_t<
    std::is_floating_point_v<Key>, Key,
    std::conditional_t<std::is_signed_v<Key>, std::make_signed_t<Word<sizeof(Key)>>,
                       Word<sizeof(Key)>>>;

struct Sorts {
  // The passes go back and forth between the program's array and a spare one. Keys of 4 and 8
  // bytes take an even number of them, and so need no copy at the end.
  template <class Space, class Key, class Value>
  static void radix(const Space& space, Key* keys, Value* values, std::size_t count, int bits) {
    using K = PlainKey<Key>;
    using V = PlainValue<Value>;
    const auto spare_keys = detail::temporary<K>(space, count);
    const auto spare_values =
        has_values<V> ? detail::temporary<V>(space, count) : Temporary<V, Space>();
    vendor::DoubleBuffer<K> both_keys(reinterpret_cast<K*>(keys), spare_keys.data());
    vendor::DoubleBuffer<V> both_values(reinterpret_cast<V*>(values), spare_values.data());
    const auto workspace = run(space, [&](void* room, std::size_t& bytes, vendor::Stream stream) {
      return vendor::radix_sort(room, bytes, both_keys, both_values, count, bits, stream);
    });
    gpu::return_sorted(space.instance_ref(), keys, vendor::current(both_keys), count * sizeof(K));
    gpu::return_sorted(space.instance_ref(), values, vendor::current(both_values),
                       count * sizeof(V));
  }

  template <class Space, class Key, class Value, class Comparator>
  static void merge(const Space& space, Key* keys, Value* values, std::size_t count,
                    const Comparator& comparator) {
    auto* const words = reinterpret_cast<PlainValue<Value>*>(values);
    run(space, [&](void* room, std::size_t& bytes, vendor::Stream stream) {
      return vendor::merge_sort(room, bytes, keys, words, count, comparator, stream);
    });
  }

  // Returns the workspace, as dropping it waits for the GPU.
  template <class Space, class Sort>
  static Temporary<char, Space> run(const Space& space, const Sort& sort) {
    const hooks::Scope reported(hooks::Event::parallel_for, "Kokkos::sort", nullptr,
                                space.instance_ref());
    const auto stream = static_cast<vendor::Stream>(begin_sort(space.instance_ref()));
    std::size_t bytes = 0;
    check_sort(sort(nullptr, bytes, stream));
    auto workspace = detail::temporary<char>(space, bytes);
    check_sort(sort(workspace.data(), bytes, stream));
    return workspace;
  }
};

#else

// For the tools that parse a GPU program with the host's compiler.
struct Sorts {
  template <class... Argument>
  static void radix(const Argument&...) {
    abort_with("Kokkos::sort on a GPU was compiled without the GPU compiler.");
  }
  template <class... Argument>
  static void merge(const Argument&...) {
    radix();
  }
};

#endif

}  // namespace Kokkos::detail::gpu

// Allocates a View's elements and, where their type needs it, constructs and destroys them.
#pragma once

#include <kokkos/view/layouts.hpp>
#include <kokkos/view/view_alloc.hpp>

#include <cstddef>
#include <new>
#include <type_traits>

namespace Kokkos::detail {

// Whether zeroed memory is a value-initialised T, and no destructor has to run.
template <class T>
inline constexpr bool needs_no_lifetime =
    std::is_trivially_default_constructible_v<T> && std::is_trivially_destructible_v<T>;

// These launch kernels, which makes them the one place where this layer depends on a later one.
// They are defined in parallel/elements.hpp.
template <class Space, class T>
void construct_in_parallel(const Space& space, const char* label, T* elements, std::size_t count);
template <class Space, class T>
void destroy_in_parallel(const char* label, void* elements, std::size_t count);

template <class T>
void destroy_in_sequence(const char* /*label*/, void* elements, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) static_cast<T*>(elements)[i].~T();
}

template <class T, class Device, class Options>
void construct_elements(const Options& options, const Tracker& owner, T* elements,
                        std::size_t count) {
  using Default = typename Device::execution_space;
  constexpr Memory memory = Device::memory_space::memory;
  constexpr bool destroyed = !std::is_trivially_destructible_v<T>;

  if constexpr (has_option<Options, SequentialHostInit_t>) {
    static_assert(host_reaches(memory),
                  "SequentialHostInit needs memory that the host can access.");
    for (std::size_t i = 0; i < count; ++i) new (elements + i) T();
    if constexpr (destroyed) destroy_elements_with(owner, &destroy_in_sequence<T>);
  } else {
    const auto construct = [&]<class Space>(const Space& space) {
      detail::construct_in_parallel(space, label_of(owner.record()), elements, count);
      if constexpr (destroyed)
        destroy_elements_with(owner, &destroy_in_parallel<Space, T>, Space::backend.device_code);
    };
    if constexpr (requires {
                    requires reaches(
                        std::decay_t<decltype(detail::instance_option(options))>::backend, memory);
                  }) {
      construct(detail::instance_option(options));
    } else {
      construct(Default());
      Default().fence("Kokkos::View::initialization");
    }
  }
}

// Returns the elements of a new allocation that `owner` then holds: `width` for each offset.
template <class T, class Device, class Options, class Mapping>
T* allocate_elements(const Options& options, const char* label, const Mapping& mapping,
                     std::size_t width, Tracker& owner) {
  constexpr bool initialised = !has_option<Options, WithoutInitializing_t>;
  const ArrayRequest request{label,
                             Device::memory_space::memory,
                             width > unset / sizeof(T) ? unset : width * sizeof(T),
                             alignof(T),
                             initialised && needs_no_lifetime<T>,
                             detail::order_of<typename Device::execution_space>(options)};
  T* const elements = static_cast<T*>(allocate_array(request, mapping.storage_shape(), owner));
  if constexpr (initialised && !needs_no_lifetime<T>)
    detail::construct_elements<T, Device>(options, owner, elements, width * mapping.span());
  return elements;
}

}  // namespace Kokkos::detail

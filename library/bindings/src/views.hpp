// Allocates and wraps views, for the C functions that make one as a step of their work.
#pragma once

#include "handles.hpp"

#include <cstdint>
#include <string>

namespace Kokkos::detail::bindings {

// What the options of an allocation ask for. Both reject unknown ones.
bool zeroes(std::uint32_t options);
bool pads(std::uint32_t options);

// As kokkos_view_allocate and kokkos_view_wrap.
kokkos_view allocate(const kokkos_instance* on, std::string label, const kokkos_descriptor& request,
                     std::uint32_t options);
kokkos_view* wrap(const char* label, const kokkos_descriptor& request, void (*release)(void*),
                  void* context);

// Rejects a list that does not have an entry for each dimension of the view.
void require_one_each(const kokkos_view& view, int count, const void* list, const char* what);

}  // namespace Kokkos::detail::bindings

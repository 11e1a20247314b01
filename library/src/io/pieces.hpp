// Moves an array's elements to or from the host a piece at a time, so that no file needs a second
// copy of the array. The pieces come in order, with dimension 0 varying fastest.
#pragma once

#include <kokkos/io/array.hpp>

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace Kokkos::detail::io {

// The same elements with their dimensions in the opposite order.
Array transposed(Array array);

// Throws, for a file at `path` that is to be written, if the array has elements but no memory.
void require_memory(const std::string& path, const Array& array);

// May be called on one of the host's workers, and so must not launch a kernel.
using Take = std::function<void(std::string_view)>;

// Both wait for all earlier work first. A piece holds whole elements.
void take_pieces(const Array& from, const Take& take);
void fill_pieces(const Array& to, const std::function<void(std::span<char>)>& fill);

}  // namespace Kokkos::detail::io

// The loops of a copy or a fill, as plain data, and the code that assigns elements along them.
#pragma once

#include <kokkos/base/numeric_traits.hpp>
#include <kokkos/runtime/allocation.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace Kokkos::detail {

// One loop. Steps count bytes. A fill is a copy whose source has steps of 0.
struct Axis {
  std::size_t count = 1;
  std::size_t to_step = 0;
  std::size_t from_step = 0;
};

// A loop nest over two arrays, innermost loop first. Axes beyond the rank have a count of 1.
struct Walk {
  // One more than a View has, for the words within an element.
  static constexpr std::size_t most_axes = max_rank + 1;

  char* to;
  const char* from;
  std::size_t rank = 0;
  Axis axis[most_axes] = {};

  std::size_t size() const;

  struct Offsets {
    std::size_t to = 0, from = 0;
  };

  // Where point number `point` lies. The constant bound lets a GPU compiler unroll the loop and
  // read the axes straight from the kernel's parameters.
  KOKKOS_FORCEINLINE_FUNCTION Offsets locate(std::size_t point) const {
    Offsets at;
    for (std::size_t a = 0; a < most_axes; ++a) {
      const bool last = a + 1 >= rank;
      const std::size_t rest = last ? 0 : point / axis[a].count;
      const std::size_t index = point - rest * axis[a].count;
      at.to += index * axis[a].to_step;
      at.from += index * axis[a].from_step;
      if (last) break;
      point = rest;
    }
    return at;
  }
};

// The piece of a Walk that a host thread does in one call.
struct CopyTile {
  char* to;
  const char* from;
  Axis inner, outer;
};

// A half converts only when told to. Kokkos's is a float on a host, so programs copy it to any
// number.
template <class To, class From>
using ReadAs = std::conditional_t<is_half<From> && Number<To>, To, const From&>;

template <class To, class From>
void assign_tile(const CopyTile& given) {
  const CopyTile tile = given;  // a local, which the stores below cannot alias
  for (std::size_t j = 0; j < tile.outer.count; ++j) {
    char* const to = tile.to + j * tile.outer.to_step;
    const char* const from = tile.from + j * tile.outer.from_step;
    for (std::size_t i = 0; i < tile.inner.count; ++i)
      *reinterpret_cast<To*>(to + i * tile.inner.to_step) = static_cast<ReadAs<To, From>>(
          *reinterpret_cast<const From*>(from + i * tile.inner.from_step));
  }
}

template <class To, class From>
struct CopyKernel {
  Walk walk;

  KOKKOS_FUNCTION void operator()(std::int64_t point) const {
    const Walk::Offsets at = walk.locate(point);
    *reinterpret_cast<To*>(walk.to + at.to) =
        static_cast<ReadAs<To, From>>(*reinterpret_cast<const From*>(walk.from + at.from));
  }
};

template <class T>
struct FillKernel {
  Walk walk;
  T value;

  KOKKOS_FUNCTION void operator()(std::int64_t point) const {
    *reinterpret_cast<T*>(walk.to + walk.locate(point).to) = value;
  }
};

}  // namespace Kokkos::detail

// Two layouts and two accessors, as a program would write them for a View or an mdspan.
#pragma once

#include <cstddef>

#include "support/kokkos.hpp"

namespace support {

// Square tiles, each stored whole, row after row. Those at the edges have unused room.
template <std::size_t Side>
struct Tiled {
  template <class Extents>
  class mapping {
   public:
    using extents_type = Extents;
    using layout_type = Tiled;

    mapping() = default;
    KOKKOS_FUNCTION mapping(const Extents& extents) : extents_(extents) {}
    template <class Other>
    KOKKOS_FUNCTION mapping(const mapping<Other>& other) : extents_(other.extents()) {}

    KOKKOS_FUNCTION const Extents& extents() const { return extents_; }
    KOKKOS_FUNCTION std::size_t required_span_size() const {
      return tiles(0) * tiles(1) * Side * Side;
    }
    KOKKOS_FUNCTION std::size_t operator()(std::size_t i, std::size_t j) const {
      return ((i / Side * tiles(1) + j / Side) * Side + i % Side) * Side + j % Side;
    }
    bool operator==(const mapping&) const = default;

   private:
    KOKKOS_FUNCTION std::size_t tiles(std::size_t r) const {
      return (extents_.extent(r) + Side - 1) / Side;
    }

    Extents extents_;
  };
};

// The elements of a list, last first.
struct Backwards {
  template <class Extents>
  struct mapping {
    using extents_type = Extents;

    mapping() = default;
    KOKKOS_FUNCTION mapping(const Extents& extents) : all(extents) {}

    KOKKOS_FUNCTION const Extents& extents() const { return all; }
    KOKKOS_FUNCTION std::size_t required_span_size() const { return all.extent(0); }
    KOKKOS_FUNCTION std::size_t operator()(std::size_t i) const { return all.extent(0) - 1 - i; }
    bool operator==(const mapping&) const = default;

    Extents all;
  };
};

// Stores a double as a whole number of steps. It has state, a proxy and a narrower stored type.
struct FixedPoint {
  struct reference {
    KOKKOS_FUNCTION operator double() const { return *stored * step; }
    KOKKOS_FUNCTION const reference& operator=(double value) const {
      *stored = static_cast<short>(value / step);
      return *this;
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns the value, as a reference does
    KOKKOS_FUNCTION const reference& operator=(const reference& other) const {
      return *this = static_cast<double>(other);
    }
    KOKKOS_FUNCTION reference(short* at, double size) : stored(at), step(size) {}
    reference(const reference&) = default;

    short* stored;
    double step;
  };

  using element_type = double;
  using data_handle_type = short*;
  using offset_policy = FixedPoint;

  KOKKOS_FUNCTION reference access(short* data, std::size_t i) const { return {data + i, step}; }
  KOKKOS_FUNCTION short* offset(short* data, std::size_t i) const { return data + i; }

  double step = 1;
};

// Reads twice what is stored, and cannot write.
struct Doubling {
  using element_type = const int;
  using reference = int;
  using data_handle_type = const int*;

  KOKKOS_FUNCTION int access(const int* data, std::size_t i) const { return 2 * data[i]; }
};

}  // namespace support

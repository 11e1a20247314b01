// The temporary arrays of a sort, and moving a View's rows to and from them.
#pragma once

#include <kokkos/parallel/elements.hpp>
#include <kokkos/parallel/parallel_for.hpp>
#include <kokkos/view/view.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos::detail {

// Device memory even where the default is managed, as only that is cached.
template <class Space>
struct TemporaryMemory {
  using type = typename Space::memory_space;
};
#if defined(KOKKOS_ENABLE_CUDA)
template <>
struct TemporaryMemory<Cuda> {
  using type = CudaSpace;
};
#endif

template <class T, class Space>
using Temporary = View<T*, Device<Space, typename TemporaryMemory<Space>::type>>;

// Its elements can be assigned to.
template <class T, class Space>
Temporary<T, Space> temporary(const Space& space, std::size_t count) {
  constexpr const char* label = "Kokkos::sort::temporary";
  if constexpr (std::is_trivially_copyable_v<T>)
    return Temporary<T, Space>(Kokkos::view_alloc(space, WithoutInitializing, label), count);
  else
    return Temporary<T, Space>(Kokkos::view_alloc(space, label), count);
}

template <class Space, class Functor>
void for_each_index(const Space& space, const char* label, std::size_t count,
                    const Functor& functor) {
  Kokkos::parallel_for(label, RangePolicy<Space, IndexType<std::size_t>>(space, 0, count), functor);
}

template <class Index>
struct NumberFrom {
  Index* numbers;
  std::size_t first;

  KOKKOS_FUNCTION void operator()(std::size_t i) const {
    numbers[i] = static_cast<Index>(first + i);
  }
};

// The rows [first, first + count) of a View of any rank. A row is all that has one first index.
template <class AnyView>
struct Rows {
  using value_type = typename AnyView::non_const_value_type;
  static constexpr std::size_t rank = AnyView::traits::rank;

  AnyView view;
  std::size_t first, count;

  KOKKOS_FUNCTION std::size_t columns() const {
    std::size_t product = 1;
    for (std::size_t r = 1; r != rank; ++r) product *= view.extent(r);
    return product;
  }

  KOKKOS_FUNCTION decltype(auto) operator()(std::size_t row,
                                            [[maybe_unused]] std::size_t column) const {
    if constexpr (rank == 1) {
      return view(first + row);
    } else {
      std::size_t index[rank] = {first + row};
      for (std::size_t r = rank - 1; r > 1; column /= view.extent(r--))
        index[r] = column % view.extent(r);
      index[1] = column;
      return ViewAccess::at(view, index);
    }
  }
};

// A compact copy of some rows, laid out so that the space's threads run along memory.
template <class Space, class AnyView>
class PackedRows {
  using T = typename AnyView::non_const_value_type;

 public:
  // Row i is a copy of row order[i] - base, or of row i if there is no order.
  template <class Index = std::size_t>
  PackedRows(const Space& space, const Rows<AnyView>& rows, const Index* order = nullptr,
             std::size_t base = 0)
      : rows_(rows), packed_(detail::temporary<T>(space, rows.count * rows.columns())) {
    detail::for_each_index(space, "Kokkos::sort::pack", rows.count,
                           Pack<Index>{rows, data(), order, base});
  }

  T* data() const { return packed_.data(); }

  void unpack(const Space& space) const {
    detail::for_each_index(space, "Kokkos::sort::unpack", rows_.count, Unpack{rows_, data()});
  }

  // These are public because nvcc lets no private type name a kernel.
  template <class Index>
  struct Pack {
    Rows<AnyView> rows;
    T* packed;
    const Index* order;
    std::size_t base;

    KOKKOS_FUNCTION void operator()(std::size_t i) const {
      const std::size_t source = order ? static_cast<std::size_t>(order[i]) - base : i;
      for (std::size_t c = 0; c < rows.columns(); ++c) packed[place(rows, i, c)] = rows(source, c);
    }
  };
  struct Unpack {
    Rows<AnyView> rows;
    const T* packed;

    KOKKOS_FUNCTION void operator()(std::size_t i) const {
      for (std::size_t c = 0; c < rows.columns(); ++c) rows(i, c) = packed[place(rows, i, c)];
    }
  };

 private:
  KOKKOS_FUNCTION static std::size_t place(const Rows<AnyView>& rows, std::size_t row,
                                           std::size_t column) {
    return Space::backend.device_code ? column * rows.count + row : row * rows.columns() + column;
  }

  Rows<AnyView> rows_;
  Temporary<T, Space> packed_;
};

// Row i takes the value of row order[i] - base.
template <class Space, class AnyView, class Index>
void permute_rows(const Space& space, const Rows<AnyView>& rows, const Index* order,
                  std::size_t base) {
  PackedRows<Space, AnyView>(space, rows, order, base).unpack(space);
}

// Calls `use` with the elements side by side: in place if their type says so, or else in a copy.
template <class Space, class AnyView, class Use>
void with_contiguous(const Space& space, const Rows<AnyView>& rows, const Use& use) {
  constexpr bool strided = std::is_same_v<typename AnyView::traits::array_layout, LayoutStride>;
  if constexpr (is_view_v<AnyView> && PlainView<AnyView> && !strided) {
    use(rows.view.data() + rows.first);
  } else {
    const PackedRows<Space, AnyView> packed(space, rows);
    use(packed.data());
    packed.unpack(space);
  }
}

}  // namespace Kokkos::detail

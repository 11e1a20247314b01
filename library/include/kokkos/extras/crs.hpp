// Crs: rows of different lengths, stored one after another in `entries`. Row i is the entries from
// row_map(i) up to row_map(i + 1). Unlike a StaticCrsGraph's, its row map can be written.
#pragma once

#include <kokkos/parallel/parallel_for.hpp>
#include <kokkos/parallel/parallel_scan.hpp>
#include <kokkos/view/view.hpp>

#include <cstddef>

namespace Kokkos {

// Rows of different lengths. count_and_fill_crs makes one.
template <class DataType, class Arg1, class Arg2 = void,
          class SizeType = typename ViewTraits<DataType*, Arg1, Arg2>::size_type>
class Crs {
  using Traits = ViewTraits<DataType*, Arg1, Arg2>;

 public:
  using data_type = DataType;
  using size_type = SizeType;
  using array_layout = typename Traits::array_layout;
  using execution_space = typename Traits::execution_space;
  using memory_space = typename Traits::memory_space;
  using device_type = typename Traits::device_type;

  using host_mirror_type =
      Crs<DataType, array_layout, typename Traits::host_mirror_space, SizeType>;
  using HostMirror = host_mirror_type;
  using row_map_type = View<SizeType*, array_layout, device_type>;
  using entries_type = View<DataType*, array_layout, device_type>;

  row_map_type row_map;
  entries_type entries;

  Crs() = default;

  template <class RowMap, class Entries>
  KOKKOS_FUNCTION Crs(RowMap row_starts, Entries all_entries)
      : row_map(static_cast<RowMap&&>(row_starts)), entries(static_cast<Entries&&>(all_entries)) {}

  KOKKOS_FUNCTION size_type numRows() const {
    return static_cast<size_type>(row_map.empty() ? 0 : row_map.extent(0) - 1);
  }
};

namespace detail {

// The three kernels of count_and_fill_crs. A scan may visit a row twice, so the counts are stored
// first: the program's functor is asked once.
template <class Graph, class Row>
struct CrsFiller {
  using Size = typename Graph::size_type;
  struct Count {};
  struct Total {};
  struct Fill {};

  Graph graph;
  Row row;

  KOKKOS_FUNCTION void operator()(Count, Size i) const {
    graph.row_map(i + 1) = static_cast<Size>(row(i, nullptr));
  }
  KOKKOS_FUNCTION void operator()(Total, Size i, Size& total, bool is_final) const {
    total += graph.row_map(i + 1);
    if (is_final) graph.row_map(i + 1) = total;
  }
  KOKKOS_FUNCTION void operator()(Fill, Size i) const {
    const Size first = graph.row_map(i);
    if (first < graph.row_map(i + 1)) row(i, graph.entries.data() + first);
  }
};

}  // namespace detail

// `row(i, nullptr)` returns the length of row i, and `row(i, first)` writes its entries.
template <class Graph, class Row>
void count_and_fill_crs(Graph& graph, typename Graph::size_type rows, const Row& row) {
  using Filler = detail::CrsFiller<Graph, Row>;
  using Space = typename Graph::execution_space;
  using Index = IndexType<typename Graph::size_type>;
  constexpr const char* label = "Kokkos::count_and_fill_crs";

  Filler filler{{}, row};
  filler.graph.row_map = typename Graph::row_map_type("row_map", rows + 1);
  Kokkos::parallel_for(label, RangePolicy<Space, Index, typename Filler::Count>(0, rows), filler);
  typename Graph::size_type total = 0;
  Kokkos::parallel_scan(label, RangePolicy<Space, Index, typename Filler::Total>(0, rows), filler,
                        total);
  filler.graph.entries = typename Graph::entries_type("entries", total);
  Kokkos::parallel_for(label, RangePolicy<Space, Index, typename Filler::Fill>(0, rows), filler);
  Space().fence(label);
  graph = filler.graph;
}

}  // namespace Kokkos

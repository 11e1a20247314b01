// Crs: rows of different lengths, stored one after another in `entries`. Row i is the entries from
// row_map(i) up to row_map(i + 1). Unlike a StaticCrsGraph's, its row map can be written.
#pragma once

#include <kokkos/base/swap.hpp>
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

// The kernels that count how many rows name each index, and that list those rows.
template <class Graph, class Counts>
struct CountColumns {
  Graph graph;
  Counts counts;

  KOKKOS_FUNCTION void operator()(std::size_t row) const {
    for (auto at = graph.row_map(row); at < graph.row_map(row + 1); ++at) {
      const auto column = static_cast<std::size_t>(graph.entries(at));
      if (column >= counts.size())
        Kokkos::abort("An entry of a square Crs is not one of its rows.");
      Kokkos::atomic_inc(&counts(column));
    }
  }
};

template <class Starts, class Counts>
struct AddUpCounts {
  Starts starts;
  Counts counts;

  KOKKOS_FUNCTION void operator()(std::size_t row, typename Starts::non_const_value_type& total,
                                  bool is_final) const {
    total += counts(row);
    if (is_final) starts(row + 1) = total;
  }
};

template <class Graph>
struct TransposeRows {
  struct Place {};
  struct Order {};

  Graph to, from;
  typename Graph::row_map_type missing;

  KOKKOS_FUNCTION void operator()(Place, std::size_t row) const {
    for (auto at = from.row_map(row); at < from.row_map(row + 1); ++at) {
      const auto column = from.entries(at);
      to.entries(to.row_map(column + 1) - Kokkos::atomic_fetch_sub(&missing(column), 1)) =
          static_cast<typename Graph::data_type>(row);
    }
  }

  // Shell's sort, so that the result does not depend on which thread came first.
  KOKKOS_FUNCTION void operator()(Order, std::size_t row) const {
    const std::size_t first = to.row_map(row), length = to.row_map(row + 1) - first;
    for (std::size_t gap = length; gap > 1;) {
      gap = gap < 5 ? 1 : gap * 5 / 11;
      for (std::size_t next = first + gap; next < first + length; ++next)
        for (std::size_t at = next; at >= first + gap && to.entries(at) < to.entries(at - gap);
             at -= gap)
          Kokkos::kokkos_swap(to.entries(at), to.entries(at - gap));
    }
  }
};

}  // namespace detail

// Allocates `counts`, and gives it the number of rows that name each row of a square graph.
template <class Counts, class Graph>
void get_crs_transpose_counts(Counts& counts, const Graph& graph,
                              detail::Label name = "transpose_counts") {
  using Space = typename Graph::execution_space;
  counts = Counts(name, graph.numRows());
  Kokkos::parallel_for("Kokkos::get_crs_transpose_counts", RangePolicy<Space>(0, graph.numRows()),
                       detail::CountColumns<Graph, Counts>{graph, counts});
  Space().fence("Kokkos::get_crs_transpose_counts");
}

// Allocates the row map of rows of these lengths, and returns their total.
template <class Starts, class Counts>
auto get_crs_row_map_from_counts(Starts& starts, const Counts& counts,
                                 detail::Label name = "row_map") {
  starts = Starts(name, counts.size() + 1);
  typename Starts::non_const_value_type total = 0;
  Kokkos::parallel_scan("Kokkos::get_crs_row_map_from_counts",
                        RangePolicy<typename Starts::execution_space>(0, counts.size()),
                        detail::AddUpCounts<Starts, Counts>{starts, counts}, total);
  return total;
}

// Reverses the edges of a square graph. Each row of the result is in rising order.
template <class... Arguments>
void transpose_crs(Crs<Arguments...>& result, const Crs<Arguments...>& graph) {
  using Graph = Crs<Arguments...>;
  using Space = typename Graph::execution_space;
  using Rows = detail::TransposeRows<Graph>;
  constexpr const char* label = "Kokkos::transpose_crs";

  Rows rows{{}, graph, {}};
  Kokkos::get_crs_transpose_counts(rows.missing, graph);
  const auto total = Kokkos::get_crs_row_map_from_counts(rows.to.row_map, rows.missing);
  rows.to.entries = typename Graph::entries_type("transpose_entries", total);
  Kokkos::parallel_for(label, RangePolicy<Space, typename Rows::Place>(0, graph.numRows()), rows);
  Kokkos::parallel_for(label, RangePolicy<Space, typename Rows::Order>(0, graph.numRows()), rows);
  Space().fence(label);
  result = rows.to;
}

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

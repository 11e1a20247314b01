// StaticCrsGraph: rows of different lengths, stored one after another in `entries`. Row i is the
// entries from row_map(i) up to row_map(i + 1).
#pragma once

#include <kokkos/copy/mirror.hpp>
#include <kokkos/parallel/parallel_reduce.hpp>
#include <kokkos/policy/reducers.hpp>

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace Kokkos {
namespace detail {

// Puts boundary number `block` at the start of the row that is nearest to its share of the cost.
template <class RowMap, class Offsets>
struct BlockBoundaries {
  RowMap row_map;
  Offsets offsets;
  std::size_t rows, row_cost;

  KOKKOS_FUNCTION std::size_t cost_before(std::size_t row) const {
    return static_cast<std::size_t>(row_map(row) - row_map(0)) + row * row_cost;
  }

  KOKKOS_FUNCTION void operator()(std::size_t block) const {
    const std::size_t blocks = offsets.extent(0) - 1;
    const std::size_t total = cost_before(rows);
    const std::size_t share = total / blocks * block + total % blocks * block / blocks;
    std::size_t row = block == blocks ? rows : 0;
    for (std::size_t end = rows; row < end;) {
      const std::size_t middle = row + (end - row) / 2;
      if (cost_before(middle) + cost_before(middle + 1) < 2 * share)
        row = middle + 1;
      else
        end = middle;
    }
    offsets(block) = static_cast<typename Offsets::value_type>(row);
  }
};

template <class Entries>
struct LargestEntry {
  using T = typename Entries::non_const_value_type;
  Entries entries;

  KOKKOS_FUNCTION void operator()(std::size_t i, T& largest) const {
    if (largest < entries(i)) largest = entries(i);
  }
};

// A copy of `source` in new memory, as a `Target`, which may have const elements.
template <class Target, class Source>
Target copied_to(const Source& source) {
  if (!source.is_allocated()) return Target();
  const typename Target::non_const_type copy(
      Kokkos::view_alloc(source.label() + "_mirror", WithoutInitializing), source.layout());
  Kokkos::deep_copy(copy, source);
  return copy;
}

}  // namespace detail

// The entries of one row.
template <class Graph>
struct GraphRowViewConst {
  using ordinal_type = const typename Graph::data_type;

  KOKKOS_FUNCTION GraphRowViewConst(ordinal_type* first, ordinal_type step, ordinal_type count)
      : length(count), first_(first), step_(step) {}

  KOKKOS_FUNCTION ordinal_type& colidx(ordinal_type i) const { return first_[i * step_]; }
  KOKKOS_FUNCTION ordinal_type& operator()(ordinal_type i) const { return colidx(i); }

  ordinal_type length;

 private:
  ordinal_type* first_;
  ordinal_type step_;
};

// Rows of different lengths, fixed once the graph is made. create_staticcrsgraph makes one.
template <class DataType, class Arg1, class Arg2 = void, class Arg3 = void,
          class SizeType = typename ViewTraits<DataType*, Arg1, Arg2, Arg3>::size_type>
class StaticCrsGraph {
  using Traits = ViewTraits<DataType*, Arg1, Arg2, Arg3>;

 public:
  using data_type = DataType;
  using size_type = SizeType;
  using array_layout = typename Traits::array_layout;
  using execution_space = typename Traits::execution_space;
  using device_type = typename Traits::device_type;
  using memory_traits = typename Traits::memory_traits;

  using staticcrsgraph_type = StaticCrsGraph;
  using host_mirror_type =
      StaticCrsGraph<DataType, array_layout, typename Traits::host_mirror_space, memory_traits,
                     SizeType>;
  using HostMirror = host_mirror_type;

  using entries_type = View<DataType*, array_layout, device_type, memory_traits>;
  using row_map_type = View<const SizeType*, array_layout, device_type, memory_traits>;
  using row_block_type = row_map_type;

  entries_type entries;
  row_map_type row_map;
  row_block_type row_block_offsets;

  StaticCrsGraph() = default;

  template <class Entries, class RowMap>
  KOKKOS_FUNCTION StaticCrsGraph(Entries all_entries, RowMap row_starts)
      : entries(static_cast<Entries&&>(all_entries)), row_map(static_cast<RowMap&&>(row_starts)) {}

  template <class... Other>
  KOKKOS_FUNCTION StaticCrsGraph(const StaticCrsGraph<Other...>& other)
      : entries(other.entries),
        row_map(other.row_map),
        row_block_offsets(other.row_block_offsets) {}

  KOKKOS_FUNCTION size_type numRows() const {
    return static_cast<size_type>(row_map.empty() ? 0 : row_map.extent(0) - 1);
  }
  KOKKOS_FUNCTION constexpr bool is_allocated() const {
    return entries.is_allocated() && row_map.is_allocated();
  }

  // The entries of that row.
  template <class Index>
  KOKKOS_FUNCTION GraphRowViewConst<StaticCrsGraph> rowConst(Index row) const {
    const size_type first = row_map(row);
    return {entries.data() + first * entries.stride(0), static_cast<DataType>(entries.stride(0)),
            static_cast<DataType>(row_map(row + 1) - first)};
  }

  // Divides the rows into blocks of about equal cost, where a row costs its length plus `row_cost`.
  // Block b is the rows from row_block_offsets(b) up to row_block_offsets(b + 1).
  void create_block_partitioning(size_type blocks, size_type row_cost = 4) {
    using Offsets = View<SizeType*, array_layout, device_type>;
    const Offsets offsets("StaticCrsGraph::row_block_offsets", blocks + 1);
    if (blocks > 0 && numRows() > 0) {
      Kokkos::parallel_for(
          "Kokkos::StaticCrsGraph::create_block_partitioning",
          RangePolicy<execution_space>(0, offsets.size()),
          detail::BlockBoundaries<row_map_type, Offsets>{row_map, offsets, row_map.size() - 1,
                                                         static_cast<std::size_t>(row_cost)});
      execution_space().fence("Kokkos::StaticCrsGraph::create_block_partitioning");
    }
    static_assert(Traits::is_managed, "An unmanaged StaticCrsGraph cannot own its blocks.");
    row_block_offsets = offsets;
  }
};

// `rows` holds the length of each row, and the entries are zeros; or it holds the rows themselves.
template <class Graph, class Row>
typename Graph::staticcrsgraph_type create_staticcrsgraph(const std::string& label,
                                                          const std::vector<Row>& rows) {
  using Size = typename Graph::size_type;
  constexpr bool lengths = std::is_integral_v<Row>;
  const typename Graph::row_map_type::non_const_type row_map(label + " row map", rows.size() + 1);
  const auto starts = Kokkos::create_mirror_view(row_map);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if constexpr (lengths)
      starts(i + 1) = starts(i) + static_cast<Size>(rows[i]);
    else
      starts(i + 1) = starts(i) + static_cast<Size>(rows[i].size());
  }
  Kokkos::deep_copy(row_map, starts);

  const typename Graph::entries_type entries(label, starts(rows.size()));
  if constexpr (!lengths) {
    const auto values = Kokkos::create_mirror_view(WithoutInitializing, entries);
    std::size_t next = 0;
    for (const Row& row : rows)
      for (const auto& value : row) values(next++) = static_cast<typename Graph::data_type>(value);
    Kokkos::deep_copy(entries, values);
  }
  return {entries, row_map};
}

// Unlike the mirrors of a View, these also copy: a row map cannot be written afterwards.

template <class... Arguments>
auto create_mirror(const StaticCrsGraph<Arguments...>& graph) {
  using Mirror = typename StaticCrsGraph<Arguments...>::host_mirror_type;
  using Offsets = typename Mirror::row_map_type;
  Mirror mirror(detail::copied_to<typename Mirror::entries_type>(graph.entries),
                detail::copied_to<Offsets>(graph.row_map));
  mirror.row_block_offsets = detail::copied_to<Offsets>(graph.row_block_offsets);
  return mirror;
}

template <class... Arguments>
auto create_mirror_view(const StaticCrsGraph<Arguments...>& graph) {
  using Graph = StaticCrsGraph<Arguments...>;
  if constexpr (detail::host_reaches(Graph::device_type::memory_space::memory))
    return typename Graph::host_mirror_type(graph);
  else
    return Kokkos::create_mirror(graph);
}

// 0 if there are no entries.
template <class... Arguments>
auto maximum_entry(const StaticCrsGraph<Arguments...>& graph) {
  using Graph = StaticCrsGraph<Arguments...>;
  using Kernel = detail::LargestEntry<typename Graph::entries_type>;
  typename Kernel::T largest = 0;
  if (!graph.entries.empty())
    Kokkos::parallel_reduce("Kokkos::maximum_entry",
                            RangePolicy<typename Graph::execution_space>(0, graph.entries.size()),
                            Kernel{graph.entries}, Max<typename Kernel::T>(largest));
  return largest;
}

}  // namespace Kokkos

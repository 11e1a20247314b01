// BinSort: groups keys by bin, and applies that permutation to any View. It sorts the positions by
// their bins' numbers, which takes no atomics and gives the same permutation every time.
#pragma once

#include <kokkos/algorithms/sort/heap_sort.hpp>
#include <kokkos/algorithms/sort/sort.hpp>
#include <kokkos/base/bits.hpp>
#include <kokkos/base/swap.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos {
namespace detail {

// Each aborts if what it is given does not fit.
std::size_t checked_bin_count(long long bins);
int checked_key_count(std::size_t keys);
void check_permuted_count(std::size_t keys, std::size_t values);

template <class Keys, class BinOp, class Index>
struct FindBins {
  Keys keys;
  BinOp op;
  std::size_t first;
  unsigned* bins;
  Index* order;

  KOKKOS_FUNCTION void operator()(std::size_t i) const {
    const auto position = static_cast<int>(first + i);
    bins[i] = static_cast<unsigned>(op.bin(keys, position));
    order[i] = static_cast<Index>(position);
    if (bins[i] >= static_cast<unsigned>(op.max_bins()))
      Kokkos::abort("Kokkos::BinSort: a key's bin is not in [0, max_bins()).");
  }
};

template <class Index>
struct MeasureBins {
  const unsigned* sorted_bins;
  std::size_t count;
  Index* offsets;
  int* counts;

  KOKKOS_FUNCTION std::size_t start_of(std::size_t bin, std::size_t low, std::size_t high) const {
    while (low < high) {
      const std::size_t middle = low + (high - low) / 2;
      if (sorted_bins[middle] < bin)
        low = middle + 1;
      else
        high = middle;
    }
    return low;
  }

  // Most bins are short, so the search for the end widens from the start.
  KOKKOS_FUNCTION void operator()(std::size_t bin) const {
    const std::size_t begin = start_of(bin, 0, count);
    std::size_t reach = 1;
    while (begin + reach < count && sorted_bins[begin + reach] == bin) reach *= 2;
    const std::size_t end = start_of(bin + 1, begin, begin + reach < count ? begin + reach : count);
    offsets[bin] = static_cast<Index>(begin);
    counts[bin] = static_cast<int>(end - begin);
  }
};

template <class Keys, class BinOp, class Index>
struct SortEachBin {
  Keys keys;
  BinOp op;
  Index* order;
  const Index* offsets;
  const int* counts;

  struct Bin {
    const SortEachBin& all;
    Index* order;

    // Ties keep their order.
    KOKKOS_FUNCTION bool precedes(int i, int j) const {
      auto a = static_cast<int>(order[i]);
      auto b = static_cast<int>(order[j]);
      return a < b ? !all.op(all.keys, b, a) : all.op(all.keys, a, b);
    }
    KOKKOS_FUNCTION void swap(int i, int j) const { kokkos_swap(order[i], order[j]); }
  };

  KOKKOS_FUNCTION void operator()(std::size_t bin) const {
    detail::heap_sort(Bin{*this, order + offsets[bin]}, counts[bin]);
  }
};

}  // namespace detail

// Groups keys by bin, and then reorders the rows of any number of Views in the same way.
//
//   using Op = Kokkos::BinOp1D<decltype(keys)>;
//   Kokkos::BinSort<decltype(keys), Op> sorter(keys, Op(bins, min, max));
//   sorter.create_permute_vector();
//   sorter.sort(positions);
//
// A call with an instance follows its earlier work. One without waits for all work, before and
// after.
template <class KeyViewType, class BinSortOp, class Space = typename KeyViewType::device_type,
          class SizeType = typename KeyViewType::memory_space::size_type>
class BinSort {
 public:
  using execution_space = typename Space::execution_space;
  using exec_space = execution_space;
  using bin_op_type = BinSortOp;
  using size_type = SizeType;
  using value_type = size_type;
  using offset_type = View<size_type*, Space>;
  using bin_count_type = View<const int*, Space>;
  using const_key_view_type = typename KeyViewType::const_type;

  BinSort() = default;

  template <detail::AnyExecutionSpace Exec>
  BinSort(const Exec& space, const const_key_view_type& keys, int begin, int end,
          const BinSortOp& op, bool sort_within_bins = false)
      : keys_(keys), op_(op), first_(begin), sort_within_bins_(sort_within_bins) {
    detail::check_sort_range("Kokkos::BinSort", begin, end, keys.extent(0));
    const std::size_t bins = detail::checked_bin_count(op.max_bins());
    counts_ = View<int*, Space>(Kokkos::view_alloc(space, "Kokkos::BinSort::bin_count"), bins);
    offsets_ = offset_type(Kokkos::view_alloc(space, "Kokkos::BinSort::bin_offsets"), bins);
    order_ = offset_type(Kokkos::view_alloc(space, "Kokkos::BinSort::permute_vector"), end - begin);
  }
  template <detail::AnyExecutionSpace Exec>
  BinSort(const Exec& space, const const_key_view_type& keys, const BinSortOp& op,
          bool sort_within_bins = false)
      : BinSort(space, keys, 0, detail::checked_key_count(keys.extent(0)), op, sort_within_bins) {}

  BinSort(const const_key_view_type& keys, int begin, int end, const BinSortOp& op,
          bool sort_within_bins = false)
      : BinSort(execution_space(), keys, begin, end, op, sort_within_bins) {
    execution_space().fence("Kokkos::BinSort: construction");
  }
  BinSort(const const_key_view_type& keys, const BinSortOp& op, bool sort_within_bins = false)
      : BinSort(keys, 0, detail::checked_key_count(keys.extent(0)), op, sort_within_bins) {}

  // Works out the permutation from the current values of the keys.
  template <detail::AnyExecutionSpace Exec>
  void create_permute_vector(const Exec& space) {
    static_assert(SpaceAccessibility<Exec, typename Space::memory_space>::accessible,
                  "BinSort needs an execution space that can access its memory.");
    static_assert(detail::WordValue<size_type>, "BinSort needs a size type of 4 or 8 bytes.");
    const std::size_t count = order_.size();
    if (count == 0) return;
    sorted_ = true;
    const detail::hooks::LibraryCall reported("Kokkos::BinSort::create_permute_vector",
                                              space.instance_ref());
    const auto bins = detail::temporary<unsigned>(space, count);
    detail::for_each_index(space, "Kokkos::BinSort::find_bins", count,
                           detail::FindBins<const_key_view_type, BinSortOp, size_type>{
                               keys_, op_, first_, bins.data(), order_.data()});
    detail::SortsOf<Exec>::radix(space, bins.data(), order_.data(), count,
                                 static_cast<int>(Kokkos::bit_width(counts_.size())));
    detail::for_each_index(
        space, "Kokkos::BinSort::measure_bins", counts_.size(),
        detail::MeasureBins<size_type>{bins.data(), count, offsets_.data(), counts_.data()});
    if (sort_within_bins_)
      detail::for_each_index(space, "Kokkos::BinSort::sort_each_bin", counts_.size(),
                             detail::SortEachBin<const_key_view_type, BinSortOp, size_type>{
                                 keys_, op_, order_.data(), offsets_.data(), counts_.data()});
  }
  void create_permute_vector() {
    Kokkos::fence("Kokkos::BinSort::create_permute_vector: before");
    create_permute_vector(execution_space());
    execution_space().fence("Kokkos::BinSort::create_permute_vector: after");
  }

  // Permutes the rows [begin, end), which are as many as the keys.
  template <detail::AnyExecutionSpace Exec, class Values>
  void sort(const Exec& space, const Values& values, int begin, int end) const {
    static_assert(SpaceAccessibility<Exec, typename Values::memory_space>::accessible,
                  "BinSort::sort needs an execution space that can access the View's memory.");
    if (values.extent(0) == 0) return;
    detail::check_sort_range("Kokkos::BinSort::sort", begin, end, values.extent(0));
    detail::check_permuted_count(order_.size(), end - begin);
    if (begin == end) return;
    if (!sorted_) Kokkos::abort("Kokkos::BinSort::sort needs create_permute_vector() first.");
    const detail::hooks::LibraryCall reported("Kokkos::BinSort::sort", space.instance_ref());
    detail::permute_rows(
        space, detail::Rows<Values>{values, static_cast<std::size_t>(begin), order_.size()},
        order_.data(), first_);
  }

  // Permutes the same rows as the keys', or the first ones of a View too short for that.
  template <detail::AnyExecutionSpace Exec, class Values>
  void sort(const Exec& space, const Values& values) const {
    const std::size_t begin = values.extent(0) >= first_ + order_.size() ? first_ : 0;
    sort(space, values, static_cast<int>(begin), static_cast<int>(begin + order_.size()));
  }

  template <detail::Sortable Values, class... Range>
  void sort(const Values& values, Range... range) const {
    Kokkos::fence("Kokkos::BinSort::sort: before");
    sort(execution_space(), values, range...);
    execution_space().fence("Kokkos::BinSort::sort: after");
  }

  // The positions of the keys, bin after bin; where each bin begins among those; and its length.
  KOKKOS_FUNCTION offset_type get_permute_vector() const { return order_; }
  KOKKOS_FUNCTION offset_type get_bin_offsets() const { return offsets_; }
  KOKKOS_FUNCTION bin_count_type get_bin_count() const { return counts_; }

 private:
  const_key_view_type keys_;
  BinSortOp op_;
  std::size_t first_ = 0;
  bool sort_within_bins_ = false;
  bool sorted_ = false;
  View<int*, Space> counts_;
  offset_type offsets_;
  offset_type order_;
};

}  // namespace Kokkos

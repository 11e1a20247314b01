// OffsetView: a View, and the index at which each of its dimensions begins.
#pragma once

#include <kokkos/base/array.hpp>
#include <kokkos/containers/view_like.hpp>
#include <kokkos/view/subview.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace Kokkos {
namespace Experimental {

template <class DataType, class... Properties>
class OffsetView;

template <class T>
inline constexpr bool is_offset_view_v = false;
template <class... Arguments>
inline constexpr bool is_offset_view_v<OffsetView<Arguments...>> = true;
template <class T>
inline constexpr bool is_offset_view_v<const T> = is_offset_view_v<T>;
template <class T>
struct is_offset_view : std::bool_constant<is_offset_view_v<T>> {};

}  // namespace Experimental

namespace detail {
namespace report {

[[noreturn]] void wrong_index_count(std::size_t given, std::size_t rank);
[[noreturn]] void bad_index_range(std::size_t dimension, std::int64_t begin, std::int64_t end);
[[noreturn]] void outside_index_range(const Record* view, std::size_t dimension, std::int64_t index,
                                      std::int64_t begin, std::int64_t end);

}  // namespace report

KOKKOS_INLINE_FUNCTION void check_index_count(std::size_t given, std::size_t rank) {
  if (given == rank) return;
  KOKKOS_IF_ON_HOST((report::wrong_index_count(given, rank);))
  KOKKOS_IF_ON_DEVICE((Kokkos::abort("An OffsetView needs bounds for each of its dimensions.");))
}

KOKKOS_INLINE_FUNCTION std::size_t extent_between([[maybe_unused]] std::size_t dimension,
                                                  std::int64_t begin, std::int64_t end) {
  const std::size_t extent = static_cast<std::size_t>(end) - static_cast<std::size_t>(begin);
  if (end < begin || static_cast<std::int64_t>(extent) < 0) {
    KOKKOS_IF_ON_HOST((report::bad_index_range(dimension, begin, end);))
    KOKKOS_IF_ON_DEVICE((Kokkos::abort("An OffsetView's range is reversed or too long.");))
  }
  return extent;
}

// A constructor's `{first, last}`, both included, or a pair of the two.
struct IndexRange {
  IndexRange() = default;

  template <SizeLike First, SizeLike Last>
  IndexRange(First first, Last last)
      : begin(static_cast<std::int64_t>(first)),
        end(static_cast<std::int64_t>(static_cast<std::uint64_t>(last) + 1)),
        given(true) {}

  template <class Pair>
    requires(slice_kind<Pair> == Slice::range)
  IndexRange(const Pair& range) : IndexRange(range.first, range.second) {}

  std::int64_t begin = 0, end = 0;
  bool given = false;
};

// One index for each dimension, from an Array or from braces.
template <std::size_t Rank>
struct IndexList {
  KOKKOS_FUNCTION IndexList(const Array<std::int64_t, Rank>& given) : at(given) {}
  KOKKOS_FUNCTION IndexList(std::initializer_list<std::int64_t> given) : at{} {
    check_index_count(given.size(), Rank);
    for (std::size_t r = 0; below(r, Rank); ++r) at[r] = given.begin()[r];
  }

  Array<std::int64_t, Rank> at;
};

}  // namespace detail

namespace Experimental {

// A View whose indices need not begin at 0, as for a grid with ghost cells.
//
//   Kokkos::Experimental::OffsetView<double**> grid("grid", {-1, n}, {-1, m});  // ends included
//   grid(-1, 0) = 0;
template <class DataType, class... Properties>
class OffsetView : public detail::ViewWrapper<View<DataType, Properties...>,
                                              ViewTraits<DataType, Properties...>> {
 public:
  using view_type = View<DataType, Properties...>;
  using traits = typename view_type::traits;
  using array_layout = typename traits::array_layout;
  using pointer_type = typename view_type::pointer_type;
  using reference_type = typename view_type::reference_type;
  using begins_type = Array<std::int64_t, traits::rank>;

 private:
  using Base = detail::ViewWrapper<view_type, traits>;
  using Base::view_;
  using Range = detail::IndexRange;
  using List = detail::IndexList<traits::rank>;

  template <class Data>
  using WithData = detail::Respelled<traits, Experimental::OffsetView, Data, array_layout,
                                     typename traits::device_type, typename traits::memory_traits>;

 public:
  using type = WithData<DataType>;
  using array_type = type;
  using const_type = WithData<typename traits::const_data_type>;
  using non_const_type = WithData<typename traits::non_const_data_type>;
  using host_mirror_type =
      detail::Respelled<traits, Experimental::OffsetView, typename traits::non_const_data_type,
                        array_layout, typename traits::host_mirror_space>;
  using HostMirror = host_mirror_type;

  static constexpr detail::RankConstant<traits::rank> rank{};
  static constexpr detail::RankConstant<traits::rank> Rank{};

  OffsetView() = default;

  // Allocating. `how` is a label or the result of view_alloc.

  template <class How>
    requires(detail::AnyViewOptions<How> || std::is_convertible_v<const How&, detail::Label>)
  OffsetView(const How& how, Range r0, Range r1 = {}, Range r2 = {}, Range r3 = {}, Range r4 = {},
             Range r5 = {}, Range r6 = {}, Range r7 = {}) {
    const Range ranges[] = {r0, r1, r2, r3, r4, r5, r6, r7};
    std::size_t count = 0;
    for (const Range& range : ranges) count += range.given ? 1 : 0;
    detail::check_index_count(count, traits::rank);
    begins_type ends{};
    for (std::size_t r = 0; detail::below(r, traits::rank); ++r) {
      begins_[r] = ranges[r].begin;
      ends[r] = ranges[r].end;
    }
    view_ = view_type(how, layout_between(begins_, ends));
  }

  // `Layout` is deduced, so that braces in its place mean a range.
  template <class How, class Layout>
    requires std::is_same_v<Layout, array_layout>
  OffsetView(const How& how, const Layout& extents, List firsts)
      : OffsetView(view_type(how, extents), firsts) {}

  // Wrapping memory that something else owns. Here the ends are not included.
  template <class Pointer>
    requires std::is_convertible_v<Pointer, pointer_type>
  KOKKOS_FUNCTION OffsetView(Pointer memory, List firsts, List ends)
      : OffsetView(view_type(pointer_type(memory), layout_between(firsts.at, ends.at)), firsts) {}

  // Sharing another's elements.

  template <class... Other>
    requires detail::Assignable<traits, ViewTraits<Other...>>
  KOKKOS_FUNCTION OffsetView(const View<Other...>& other, List firsts = begins_type{})
      : Base(other), begins_(firsts.at) {}

  template <class... Other>
    requires detail::Assignable<traits, ViewTraits<Other...>>
  KOKKOS_FUNCTION OffsetView(const OffsetView<Other...>& other)
      : OffsetView(other.view(), other.begins()) {}

  template <class... Index>
  KOKKOS_FORCEINLINE_FUNCTION detail::ReferenceOf<traits> operator()(Index... index) const {
    static_assert(sizeof...(Index) == traits::rank,
                  "An OffsetView takes as many indices as it has dimensions.");
    return at(std::index_sequence_for<Index...>{}, static_cast<std::int64_t>(index)...);
  }
  template <class Index>
    requires(traits::rank == 1)
  KOKKOS_FORCEINLINE_FUNCTION detail::ReferenceOf<traits> operator[](Index index) const {
    return (*this)(index);
  }

  // The same elements, with indices from 0.
  KOKKOS_FUNCTION view_type view() const { return view_; }
  template <class Data, class... Others>
    requires detail::Assignable<ViewTraits<Data, Others...>, traits>
  KOKKOS_FUNCTION operator View<Data, Others...>() const {
    return view_;
  }
  KOKKOS_FUNCTION constexpr array_layout layout() const { return view_.layout(); }

  // Dimension r has the indices from begin(r) up to, but not including, end(r).
  KOKKOS_FUNCTION begins_type begins() const { return begins_; }
  KOKKOS_FUNCTION std::int64_t begin(std::size_t r) const {
    return detail::below(r, traits::rank) ? begins_[r] : 0;
  }
  KOKKOS_FUNCTION std::int64_t end(std::size_t r) const {
    return begin(r) + static_cast<std::int64_t>(view_.extent(r));
  }

 private:
  KOKKOS_FUNCTION static array_layout layout_between(const begins_type& firsts,
                                                     const begins_type& ends) {
    static_assert(!detail::is_strided<traits>,
                  "Give a LayoutStride OffsetView a layout object or a View, not ranges.");
    array_layout extents;
    for (std::size_t r = 0; detail::below(r, traits::rank); ++r)
      extents.dimension[r] = detail::extent_between(r, firsts[r], ends[r]);
    return extents;
  }

  template <std::size_t... R, class... Index>
  KOKKOS_FORCEINLINE_FUNCTION detail::ReferenceOf<traits> at(std::index_sequence<R...>,
                                                             Index... index) const {
    if constexpr (detail::check_bounds) (check(R, index), ...);
    return view_((index - begins_[R])...);
  }

  // The View would catch it too, but would name the index counted from 0.
  KOKKOS_FUNCTION void check([[maybe_unused]] std::size_t r,
                             [[maybe_unused]] std::int64_t index) const {
    if (index >= begin(r) && index < end(r)) return;
    KOKKOS_IF_ON_HOST(
        (detail::report::outside_index_range(detail::ViewAccess::tracker(view_).record(), r, index,
                                             begin(r), end(r));))
  }

  begins_type begins_{};
};

template <class... Left, class... Right>
KOKKOS_FUNCTION bool operator==(const OffsetView<Left...>& left,
                                const OffsetView<Right...>& right) {
  for (std::size_t r = 0; detail::below(r, ViewTraits<Left...>::rank); ++r)
    if (left.begin(r) != right.begin(r)) return false;
  return left.view() == right.view();
}
template <class... Left, class... Right>
KOKKOS_FUNCTION bool operator==(const OffsetView<Left...>& left, const View<Right...>& right) {
  return left.view() == right;
}

}  // namespace Experimental

namespace detail {

template <class Data, class... Properties>
struct ArrayOps<Experimental::OffsetView<Data, Properties...>> {
  using Self = Experimental::OffsetView<Data, Properties...>;
  using Traits = ViewTraits<Data, Properties...>;

  template <class MemorySpace>
  using In = Respelled<Traits, Experimental::OffsetView, typename Traits::non_const_data_type,
                       typename Traits::array_layout, MemorySpace>;

  template <class Mirror, class Options>
  static Mirror allocate(const Options& options, const Self& source, const char* name) {
    return Mirror(ArrayOps<typename Self::view_type>::template allocate<typename Mirror::view_type>(
                      options, source.view(), name),
                  source.begins());
  }

  template <class To, class From, class... Instance>
  static void copy(const To& to, const From& from, const Instance&... instance) {
    Kokkos::deep_copy(instance..., plain(to), plain(from));
  }

  template <class... Instance>
  static void fill(const Self& to, typename Traits::const_value_type& value,
                   const Instance&... instance) {
    Kokkos::deep_copy(instance..., to.view(), value);
  }

 private:
  template <class Either>
  static auto plain(const Either& either) {
    if constexpr (is_view_v<Either>)
      return either;
    else
      return either.view();
  }
};

// The slice with its indices counted from 0.
template <class AnySlice>
KOKKOS_FUNCTION auto shifted(AnySlice slice, [[maybe_unused]] std::int64_t begin) {
  if constexpr (slice_kind<AnySlice> == Slice::index)
    return static_cast<std::int64_t>(slice) - begin;
  else if constexpr (slice_kind<AnySlice> == Slice::range)
    return Kokkos::make_pair(static_cast<std::int64_t>(slice.first) - begin,
                             static_cast<std::int64_t>(slice.second) - begin);
  else
    return slice;
}

template <class Source, std::size_t... R, class... Slices>
KOKKOS_FUNCTION auto offset_slice(const Source& source, std::index_sequence<R...>,
                                  Slices... slices) {
  using Part = Subview<typename Source::view_type, Slices...>;
  using Result = Respelled<Part, Experimental::OffsetView, typename Part::data_type,
                           typename Part::array_layout, typename Part::device_type,
                           typename Part::memory_traits>;
  const Slice kinds[] = {slice_kind<Slices>..., Slice::invalid};
  typename Result::begins_type begins{};
  for (std::size_t r = 0, kept = 0; below(r, sizeof...(R)); ++r)
    if (kinds[r] != Slice::index) begins[kept++] = kinds[r] == Slice::all ? source.begin(r) : 0;
  return Result(Kokkos::subview(source.view(), detail::shifted(slices, source.begin(R))...),
                begins);
}

}  // namespace detail

// A dimension taken with ALL keeps its indices. One taken with a pair begins at 0.
template <class... Arguments, class... Slices>
KOKKOS_FUNCTION auto subview(const Experimental::OffsetView<Arguments...>& view, Slices... slices) {
  return detail::offset_slice(view, std::index_sequence_for<Slices...>{}, slices...);
}

template <class... Arguments>
KOKKOS_FUNCTION constexpr unsigned rank(const Experimental::OffsetView<Arguments...>&) {
  return ViewTraits<Arguments...>::rank;
}

namespace Experimental {
using Kokkos::subview;
}

}  // namespace Kokkos

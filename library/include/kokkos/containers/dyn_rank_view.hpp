// DynRankView: a View whose rank, up to 7, is chosen at run time. Whatever its layout, it holds a
// strided View of rank 7, which can describe the padding of every lower rank.
#pragma once

#include <kokkos/containers/ranked_shape.hpp>
#include <kokkos/containers/view_like.hpp>
#include <kokkos/copy/resize.hpp>
#include <kokkos/view/subview.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos {

template <class DataType, class... Properties>
class DynRankView;

template <class... Arguments, class... Slices>
KOKKOS_FUNCTION auto subdynrankview(const DynRankView<Arguments...>& view, Slices... slices);

template <class T>
inline constexpr bool is_dyn_rank_view_v = false;
template <class... Arguments>
inline constexpr bool is_dyn_rank_view_v<DynRankView<Arguments...>> = true;
template <class T>
inline constexpr bool is_dyn_rank_view_v<const T> = is_dyn_rank_view_v<T>;
template <class T>
struct is_dyn_rank_view : std::bool_constant<is_dyn_rank_view_v<T>> {};

namespace detail {

template <class Traits, std::size_t Rank, class Layout>
using ViewOfRank = View<typename SpellDynamicData<typename Traits::value_type, Rank>::type, Layout,
                        typename Traits::device_type, typename Traits::memory_traits>;

// The same with strides, and with the accessor that the elements choose for the layout of `Traits`.
template <class Traits, std::size_t Rank = RankedShape::most>
using StridedOfRank = typename WithAccessor<typename Traits::impl_chosen_accessor>::template type<
    View, typename SpellDynamicData<typename Traits::value_type, Rank>::type, LayoutStride,
    typename Traits::device_type, typename Traits::memory_traits>;

// The built-in layouts, with no accessor or with that of the element type.
template <class Traits>
concept FitsDynRank =
    !HasCustomLayout<Traits> && std::is_void_v<typename Traits::impl_named_accessor>;

template <class Traits>
using DynRankBase = ViewWrapper<StridedOfRank<Traits>, Traits>;

// Whether the strides fit the layout shows only at run time.
template <class To, class From>
concept DynRankAssignable = SameElementsOrConst<To, From> && CompatibleMemorySpaces<To, From> &&
                            From::rank <= RankedShape::most && FitsDynRank<From>;

}  // namespace detail

// A View whose rank, up to 7, is the number of extents that it is given at run time.
//
//   Kokkos::DynRankView<double> a("a", n, m);  // a.rank() == 2
template <class DataType, class... Properties>
class DynRankView : public detail::DynRankBase<ViewTraits<DataType*******, Properties...>> {
  static_assert(!std::is_pointer_v<DataType> && !std::is_array_v<DataType>,
                "A DynRankView's first argument is the element type alone, as in "
                "DynRankView<double>.");
  static_assert(detail::FitsDynRank<ViewTraits<DataType, Properties...>>,
                "A DynRankView takes only the built-in layouts and accessors.");

 public:
  using view_type = View<DataType*******, Properties...>;
  using traits = typename view_type::traits;
  using array_layout = typename traits::array_layout;
  using reference_type = typename view_type::reference_type;
  using accessor_type = typename view_type::accessor_type;
  using mapping_type = typename view_type::mapping_type;

  using data_type = DataType;
  using const_data_type = const DataType;
  using non_const_data_type = std::remove_const_t<DataType>;
  using scalar_array_type = data_type;
  using const_scalar_array_type = const_data_type;
  using non_const_scalar_array_type = non_const_data_type;

 private:
  using Base = detail::DynRankBase<traits>;
  using Base::view_;
  using Shape = detail::RankedShape;
  using Strided = detail::StridedOfRank<traits>;
  using Pointer = typename Strided::pointer_type;

  template <class Data>
  using WithData =
      DynRankView<Data, array_layout, typename traits::device_type, typename traits::memory_traits>;

 public:
  using type = WithData<data_type>;
  using array_type = type;
  using const_type = WithData<const_data_type>;
  using non_const_type = WithData<non_const_data_type>;
  using host_mirror_type =
      DynRankView<non_const_data_type, array_layout, typename traits::host_mirror_space>;
  using HostMirror = host_mirror_type;

  DynRankView() = default;

  // `shape` is a list of extents, whose number is the rank, or one layout object. Where the
  // elements choose their accessor, the last number is their width, unless that is among the
  // options.

  template <class How, class... Given>
    requires(detail::AnyViewOptions<How> || (std::is_convertible_v<const How&, detail::Label> &&
                                             !std::is_convertible_v<const How&, Pointer>))
  explicit DynRankView(const How& how, Given... shape) {
    const Shape wanted = shape_of<How>(shape...);
    if constexpr (traits::impl_is_customized)
      view_ = Strided(how, wanted.all, accessor_for(wanted));
    else
      view_ = Strided(how, wanted.all);
    rank_ = wanted.used;
  }

  template <class... Given>
  KOKKOS_FUNCTION explicit DynRankView(Pointer memory, Given... shape)
      : DynRankView(shape_of(shape...), memory) {}

  template <class... Wrapped, class... Given>
  KOKKOS_FUNCTION explicit DynRankView(detail::WrappedPointer<Wrapped...> wrapped, Given... shape)
      : DynRankView(shape_of<decltype(wrapped)>(shape...), wrapped) {}

  template <class... Given>
  KOKKOS_FUNCTION explicit DynRankView(
      const typename traits::execution_space::scratch_memory_space& scratch, Given... shape)
      : DynRankView(shape_of(shape...), Pointer{}) {
    using Stored = std::remove_pointer_t<Pointer>;
    view_.assign_data(
        static_cast<Pointer>(scratch.template take_array<Stored>(detail::stored_count(view_))));
  }

  // Sharing another's elements. These abort if the layout cannot have its strides.

  template <class Data, class... Others>
    requires detail::DynRankAssignable<traits, ViewTraits<Data*******, Others...>>
  KOKKOS_FUNCTION DynRankView(const DynRankView<Data, Others...>& other) {
    share(other.view_, other.rank_);
  }

  template <class... Other>
    requires detail::DynRankAssignable<traits, ViewTraits<Other...>>
  KOKKOS_FUNCTION DynRankView(const View<Other...>& other) {
    share(other, ViewTraits<Other...>::rank);
  }

  // The extents beyond `dimensions` must be 1.
  KOKKOS_FUNCTION DynRankView(const view_type& other, std::size_t dimensions) {
    share(other, dimensions);
  }

  template <class... Other, class First, class... Rest>
  KOKKOS_FUNCTION DynRankView(const DynRankView<Other...>& other, First first, Rest... rest)
      : DynRankView(Kokkos::subdynrankview(other, first, rest...)) {}

  // Elements. Indices beyond the rank must be 0.

  template <class... Index>
  KOKKOS_FORCEINLINE_FUNCTION detail::ReferenceOf<traits> operator()(Index... index) const {
    constexpr std::size_t count = sizeof...(Index);
    static_assert(!detail::below(Shape::most, count), "A DynRankView takes at most 7 indices.");
    if constexpr (detail::check_bounds) {
      require(!detail::below(count, rank_), "indexed as one of rank", count);
    } else if constexpr (count > 0 && !detail::is_strided<traits>) {
      // Told this, a compiler vectorises as it does for a View of the same layout.
      constexpr std::size_t fastest = std::is_same_v<array_layout, LayoutLeft> ? 0 : count - 1;
      if (view_.stride(fastest) != 1) __builtin_unreachable();
    }
    return static_cast<detail::ReferenceOf<traits>>(view_.access(index...));
  }

  // Indices that are left out are 0.
  template <class... Index>
  KOKKOS_FORCEINLINE_FUNCTION reference_type access(Index... index) const {
    return static_cast<reference_type>(view_.access(index...));
  }

  // At any rank but 1, `index` is a position in the span.
  template <class Index>
  KOKKOS_FORCEINLINE_FUNCTION detail::ReferenceOf<traits> operator[](Index index) const {
    if (rank_ == 1) return static_cast<detail::ReferenceOf<traits>>(view_.access(index));
    return detail::StridedOfRank<traits, 1>(view_.data(), LayoutStride(view_.span(), 1),
                                            accessor())(index);
  }

  // Shape.

  KOKKOS_FUNCTION constexpr unsigned rank() const { return rank_; }

  KOKKOS_FUNCTION array_layout layout() const {
    return Shape::like<LayoutStride>(view_, rank_).template layout<array_layout>();
  }
  KOKKOS_FUNCTION mapping_type mapping() const { return DownCast().mapping(); }
  KOKKOS_FUNCTION accessor_type accessor() const { return view_.accessor(); }

  template <class... Given>
  KOKKOS_FUNCTION static std::size_t required_allocation_size(Given... shape) {
    return detail::stored_count(DynRankView(Pointer{}, shape...).view_) *
           sizeof(std::remove_pointer_t<Pointer>);
  }
  template <class... Given>
  KOKKOS_FUNCTION static std::size_t shmem_size(Given... shape) {
    return required_allocation_size(shape...) + Strided::shmem_size(LayoutStride());
  }

  // The same elements as a View.

  KOKKOS_FUNCTION view_type DownCast() const { return view_; }
  KOKKOS_FUNCTION view_type ConstDownCast() const { return view_; }

  // Our addition. It aborts unless the rank is `Rank`.
  template <std::size_t Rank, class Layout = array_layout>
  KOKKOS_FUNCTION detail::ViewOfRank<traits, Rank, Layout> as_view() const {
    using detail::ViewAccess;
    using Result = detail::StridedOfRank<traits, Rank>;
    require(rank_ == Rank || !view_.is_allocated(), "used as a View of rank", Rank);
    auto result = ViewAccess::assemble<Result>(view_.data(), ViewAccess::tracker(view_),
                                               detail::MappingOf<Result>::like(view_));
    ViewAccess::set_accessor(result, view_.accessor());
    return result;
  }

 private:
  template <class, class...>
  friend class DynRankView;
  template <class>
  friend struct detail::ArrayOps;

  template <class Memory>
  KOKKOS_FUNCTION DynRankView(const Shape& shape, const Memory& memory)
      : Base(Strided(memory, shape.all)), rank_(shape.used) {
    if constexpr (traits::impl_is_customized)
      if (shape.width != detail::unset)
        detail::ViewAccess::set_accessor(view_, accessor_for(shape));
  }

  // `How` is what came before the shape.
  template <class How = int, class... Given>
  KOKKOS_FUNCTION static Shape shape_of(Given... shape) {
    if constexpr (traits::impl_is_customized && !std::is_base_of_v<detail::ElementWidth, How> &&
                  sizeof...(Given) > 0 && (detail::SizeLike<Given> && ...))
      return Shape::with_width<array_layout>(shape...);
    else
      return Shape::of<array_layout>(shape...);
  }

  KOKKOS_FUNCTION static accessor_type accessor_for(const Shape& shape) {
    return detail::wide_accessor<accessor_type>(Strided(Pointer{}, shape.all).mapping(), 0,
                                                shape.width);
  }

  KOKKOS_FUNCTION void require(bool holds, const char* use, std::size_t wanted) const {
    detail::require_rank(holds, detail::ViewAccess::tracker(view_), rank_, use, wanted);
  }

  // Takes its ownership and accessor from `like`, which may be its own View.
  template <class AnyView>
  KOKKOS_FUNCTION void assemble(Pointer memory, const AnyView& like, const Shape& shape) {
    using detail::ViewAccess;
    auto view = ViewAccess::assemble<Strided>(memory, ViewAccess::tracker(like),
                                              detail::MappingOf<Strided>::from(shape.all));
    ViewAccess::set_accessor(view, like.accessor());
    view_ = static_cast<Strided&&>(view);
    rank_ = shape.used;
  }

  template <class Source>
  KOKKOS_FUNCTION void share(const Source& source, std::size_t dimensions) {
    using detail::ViewAccess;
    if (dimensions == 0 && !source.is_allocated()) return;
    assemble(source.data(), source, Shape::like<array_layout>(source, dimensions));
    if (!source.is_allocated() || ViewAccess::mapping(view_).equivalent(source)) return;
    KOKKOS_IF_ON_HOST((detail::report::unassignable(ViewAccess::tracker(source).record(),
                                                    ViewAccess::mapping(source).shape(),
                                                    ViewAccess::mapping(view_).shape());))
    KOKKOS_IF_ON_DEVICE((Kokkos::abort("A DynRankView was assigned one of another shape.");))
  }

  unsigned rank_ = 0;
};

namespace detail {

// Throws std::runtime_error if two arrays that have memory differ in rank.
void check_copy_ranks(const ArrayRef& to, std::size_t to_rank, const ArrayRef& from,
                      std::size_t from_rank);

template <class Data, class... Properties>
struct ArrayOps<DynRankView<Data, Properties...>> {
  using Self = DynRankView<Data, Properties...>;
  using Traits = ViewTraits<Data*******, Properties...>;

  // What any View or DynRankView with these traits can be assigned to.
  template <class Other>
  using AnyStrides = DynRankView<typename Other::value_type, LayoutStride,
                                 typename Other::device_type, typename Other::memory_traits>;
  using Part = AnyStrides<Traits>;

  template <class MemorySpace>
  using In = DynRankView<std::remove_const_t<Data>, typename Traits::array_layout, MemorySpace>;

  KOKKOS_FUNCTION static const auto& strided(const Self& self) { return self.view_; }

  template <class Mirror, class Options>
  static Mirror allocate(const Options& options, const Self& source, const char* name) {
    Mirror mirror;
    if (source.rank_ == 0 && !source.is_allocated()) return mirror;
    mirror.view_ = ArrayOps<typename Self::Strided>::template allocate<typename Mirror::Strided>(
        options, source.view_, name);
    mirror.rank_ = source.rank_;
    return mirror;
  }

  template <class To, class From, class... Instance>
  static void copy(const To& to, const From& from, const Instance&... instance) {
    // NOLINTBEGIN(performance-unnecessary-copy-initialization): for most layouts these convert
    const AnyStrides<To> target(to);
    const AnyStrides<From> source(from);
    // NOLINTEND(performance-unnecessary-copy-initialization)
    check_copy_ranks(detail::outline_of(target.view_), target.rank_,
                     detail::outline_of(source.view_), source.rank_);
    Kokkos::deep_copy(instance..., target.view_, source.view_);
  }

  template <class... Instance>
  static void fill(const Self& to, const Data& value, const Instance&... instance) {
    Kokkos::deep_copy(instance..., to.view_, value);
  }

  static auto request(const RankedShape& shape) {
    const auto mapping = MappingOf<typename Self::Strided>::from(shape.all);
    if constexpr (Traits::impl_is_customized)
      return WideMapping(mapping, shape.width);
    else
      return mapping;
  }

  template <class Options, class... Given>
  static void resize(const Options& options, Self& self, Given... given) {
    const RankedShape shape = Self::template shape_of<Options>(given...);
    detail::resize_view(options, self.view_, request(shape));
    self.assemble(self.data(), self.view_, shape);
  }
  template <class Options, class... Given>
  static void realloc(const Options& options, Self& self, Given... given) {
    const RankedShape shape = Self::template shape_of<Options>(given...);
    detail::realloc_view(options, self.view_, request(shape));
    self.assemble(self.data(), self.view_, shape);
  }

  // R runs over the slices. Those beyond the rank are ignored.
  template <std::size_t... R, class... Slices>
  KOKKOS_FUNCTION static Part slice(const Self& self, std::index_sequence<R...>,
                                    const Slices&... slices) {
    self.require(!below(sizeof...(R), self.rank_), "sliced as one of rank", sizeof...(R));
    [[maybe_unused]] const Tracker& owner = ViewAccess::tracker(self.view_);
    const Slice kinds[] = {slice_kind<Slices>..., Slice::invalid};
    const Interval parts[] = {detail::interval_of(slices, self.extent(R))..., {}};
    RankedShape shape;
    std::size_t offset = 0;
    for (std::size_t r = 0; below(r, sizeof...(R)) && below(r, self.rank_); ++r) {
      const Interval part = parts[r];
      if (check_bounds && (part.begin > part.end || part.end > self.extent(r))) {
        KOKKOS_IF_ON_HOST(
            (report::bad_slice(owner.record(), r, self.extent(r), part.begin, part.end);))
        KOKKOS_IF_ON_DEVICE((Kokkos::abort("A GPU kernel took a subview out of bounds.");))
      }
      offset += part.begin * self.stride(r);
      if (kinds[r] != Slice::index) shape.append(part.end - part.begin, self.stride(r));
    }
    Part result;
    result.assemble(ViewAccess::address(self.view_, offset), self.view_, shape);
    return result;
  }
};

}  // namespace detail

// As subview of a View. The result has LayoutStride, and slices beyond the rank are ignored.
template <class... Arguments, class... Slices>
KOKKOS_FUNCTION auto subdynrankview(const DynRankView<Arguments...>& view, Slices... slices) {
  static_assert(((detail::slice_kind<Slices> != detail::Slice::invalid) && ...),
                "Each slice of a subview must be an integer, a pair of integers or Kokkos::ALL.");
  return detail::ArrayOps<DynRankView<Arguments...>>::slice(
      view, std::index_sequence_for<Slices...>{}, slices...);
}
template <class... Arguments, class... Slices>
KOKKOS_FUNCTION auto subview(const DynRankView<Arguments...>& view, Slices... slices) {
  return Kokkos::subdynrankview(view, slices...);
}

template <class... Arguments>
KOKKOS_FUNCTION constexpr unsigned rank(const DynRankView<Arguments...>& view) {
  return view.rank();
}

template <class... Left, class... Right>
KOKKOS_FUNCTION bool operator==(const DynRankView<Left...>& left,
                                const DynRankView<Right...>& right) {
  using L = DynRankView<Left...>;
  using R = DynRankView<Right...>;
  return std::is_same_v<typename L::array_layout, typename R::array_layout> &&
         left.rank() == right.rank() &&
         detail::ArrayOps<L>::strided(left) == detail::ArrayOps<R>::strided(right);
}

// From a DynRankView of rank 0 to a variable.
template <class Data, class... Properties>
void deep_copy(std::remove_const_t<Data>& value, const DynRankView<Data, Properties...>& from) {
  Kokkos::deep_copy(value, from.template as_view<0>());
}
template <detail::AnyExecutionSpace Space, class Data, class... Properties>
void deep_copy(const Space& space, std::remove_const_t<Data>& value,
               const DynRankView<Data, Properties...>& from) {
  Kokkos::deep_copy(space, value, from.template as_view<0>());
}

// These may change the rank. A dimension that one side lacks has the index 0 on the other.

template <detail::ResizeOptions Options, class... Arguments, class... Given>
void resize(const Options& options, DynRankView<Arguments...>& view, Given... shape) {
  detail::ArrayOps<DynRankView<Arguments...>>::resize(Kokkos::view_alloc(options), view, shape...);
}
template <class... Arguments, class... Given>
void resize(DynRankView<Arguments...>& view, Given... shape) {
  Kokkos::resize(view_alloc(), view, shape...);
}

template <detail::ResizeOptions Options, class... Arguments, class... Given>
void realloc(const Options& options, DynRankView<Arguments...>& view, Given... shape) {
  detail::ArrayOps<DynRankView<Arguments...>>::realloc(Kokkos::view_alloc(options), view, shape...);
}
template <class... Arguments, class... Given>
void realloc(DynRankView<Arguments...>& view, Given... shape) {
  Kokkos::realloc(view_alloc(), view, shape...);
}

}  // namespace Kokkos

// View: a reference-counted multidimensional array. It is a pointer and a Tracker for its memory, a
// mapping from indices to offsets, and an accessor from offsets to references.
#pragma once

#include <kokkos/runtime/observer.hpp>
#include <kokkos/runtime/scratch.hpp>
#include <kokkos/view/aliases.hpp>
#include <kokkos/view/assignment.hpp>
#include <kokkos/view/storage.hpp>
#include <kokkos/view/view_access.hpp>
#include <kokkos/view/wide_elements.hpp>

#include <concepts>
#include <string>

namespace Kokkos {
namespace detail {

template <class T>
concept SizeLike = std::is_convertible_v<T, std::size_t>;

// A constructor takes a list of extents, or one mapping.
template <class T>
concept ExtentOrMapping = SizeLike<T> || Experimental::LayoutMapping<T>;

// A View without its ownership, for programs that take one apart; see compat/view_parts.hpp.
template <class Traits>
struct ViewParts;

}  // namespace detail

template <class Data, class... Properties, class... Slices>
KOKKOS_FUNCTION auto subview(const View<Data, Properties...>& view, Slices... slices);

// A multidimensional array in a memory space. Copies share the elements, which are freed with the
// last copy; deep_copy copies them. Only code that can reach the memory may index it.
//
// `DataType` is the element type with a * for each run-time extent and an [N] for each static one.
// The properties are a layout, a space, memory traits and an accessor, each optional.
//
//   Kokkos::View<double* [3]> position("position", n);  // zeros, on the default space
//   Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { position(i, 0) = i; });
//   auto on_host = Kokkos::create_mirror_view_and_copy(position);
template <class DataType, class... Properties>
class View : public detail::ViewAliases<DataType, Properties...>,
             public detail::AccessorHolder<detail::AccessorOf<ViewTraits<DataType, Properties...>>>,
             public detail::ShapeShorthands<View<DataType, Properties...>> {
  using Aliases = detail::ViewAliases<DataType, Properties...>;

 public:
  using typename Aliases::accessor_type;
  using typename Aliases::array_layout;
  using typename Aliases::mdspan_type;
  using typename Aliases::pointer_type;
  using typename Aliases::reference_type;
  using typename Aliases::value_type;
  // In a constraint, Clang 22 takes a name from `using typename` to be the same for every View.
  using traits = typename Aliases::traits;

 private:
  using Mapping = detail::MappingOf<traits>;
  using Request =
      std::conditional_t<traits::impl_is_customized, detail::WideMapping<Mapping>, Mapping>;
  using Handle = typename accessor_type::data_handle_type;
  using Pointer = typename detail::AccessTypes<value_type, accessor_type>::pointer;
  using Reference = detail::ReferenceOf<typename Aliases::traits>;
  using Stored = std::remove_pointer_t<pointer_type>;
  using Scratch = typename traits::execution_space::scratch_memory_space;

 public:
  // A View of nothing, to be assigned to.
  View() = default;

  // nvcc takes a defaulted destructor for host code, if a static function is the first to destroy a
  // struct of an unnamed namespace that has the View as a member. No kernel could then destroy one.
  KOKKOS_FUNCTION ~View() {}  // NOLINT(modernize-use-equals-default)
  View(const View&) = default;
  View(View&&) = default;
  View& operator=(const View&) = default;
  View& operator=(View&&) = default;

  // Allocating. The shape is the run-time extents, a layout object or a mapping, and extents that
  // the type does not allow abort. The elements are value-initialised on return, unless view_alloc
  // says otherwise. If memory runs out, these throw.

  template <detail::ExtentOrMapping... Extent>
  explicit View(detail::Label label, Extent... extents)
      : View(detail::ViewOptions<>{}, label.c_str(), mapping_for(label.c_str(), extents...)) {}

  View(detail::Label label, const array_layout& layout)
      : View(detail::ViewOptions<>{}, label.c_str(), mapping_for(label.c_str(), layout)) {}

  // Compilers let a string literal become a char*, and would take this label for memory to wrap.
  template <class Char, class... Shape>
    requires(std::is_same_v<Char, const char> && std::is_same_v<value_type, char>)
  explicit View(Char* label, Shape... shape) : View(detail::Label(label), shape...) {}

  template <detail::AnyViewOptions Options, detail::ExtentOrMapping... Extent>
  explicit View(const Options& options, Extent... extents)
      : View(options, detail::label_option(options),
             mapping_for(detail::label_option(options), extents...)) {}

  template <detail::AnyViewOptions Options>
  View(const Options& options, const array_layout& layout)
      : View(options, detail::label_option(options),
             mapping_for(detail::label_option(options), layout)) {}

  // Wrapping memory that something else owns.

  template <detail::ExtentOrMapping... Extent>
  KOKKOS_FUNCTION explicit View(pointer_type data, Extent... extents)
      : data_(data), mapping_(mapping_for(nullptr, extents...)) {
    if constexpr (traits::impl_is_customized) widen(0, mapping_for(nullptr, extents...).width);
    KOKKOSCTL_IF_TRACED(detail::observer::wrap<memory>(data_, span() * sizeof(Stored));)
  }

  KOKKOS_FUNCTION View(pointer_type data, const array_layout& layout)
      : data_(data), mapping_(mapping_for(nullptr, layout)) {
    KOKKOSCTL_IF_TRACED(detail::observer::wrap<memory>(data_, span() * sizeof(Stored));)
  }

  template <class T, class... Option, class... Shape>
  KOKKOS_FUNCTION explicit View(detail::WrappedPointer<T*, Option...> wrapped, Shape... shape)
      : View(static_cast<pointer_type>(wrapped.pointer), shape...) {
    if constexpr (traits::impl_is_customized && sizeof...(Option) > 0) widen(wrapped, 0);
  }

  // Takes its memory from a team's scratch pool. It has none if the pool is exhausted.
  template <class... Shape>
  KOKKOS_FUNCTION explicit View(const Scratch& scratch, Shape... shape)
      : View(pointer_type{}, shape...) {
    data_ =
        static_cast<pointer_type>(scratch.template take_array<Stored>(detail::stored_count(*this)));
  }

  // With an accessor that has state. `shape` is one extent, a layout object or a mapping.

  template <class Shape, std::same_as<accessor_type> Accessor>
  View(detail::Label label, const Shape& shape, const Accessor& given)
      : View(detail::ViewOptions<>{}, label.c_str(), mapping_for(label.c_str(), shape), given) {}

  template <detail::AnyViewOptions Options, class Shape, std::same_as<accessor_type> Accessor>
  View(const Options& options, const Shape& shape, const Accessor& given)
      : View(options, detail::label_option(options),
             mapping_for(detail::label_option(options), shape), given) {}

  template <class Shape, std::same_as<accessor_type> Accessor>
  KOKKOS_FUNCTION View(pointer_type data, const Shape& shape, const Accessor& given)
      : View(data, shape) {
    this->set_accessor(given);
  }

  // From the parts of another View, whose memory it then shares.

  template <class Counted, class Shape, std::same_as<accessor_type> Accessor>
    requires requires(const Counted& handle) { handle.impl_track(), handle.get(); }
  KOKKOS_FUNCTION View(const Counted& handle, const Shape& shape, const Accessor& given)
      : View(handle.get(), shape, given) {
    if constexpr (traits::is_managed) tracker_ = handle.impl_track();
  }

  template <class Other>
  KOKKOS_FUNCTION View(const detail::Tracker& owner, const detail::ViewParts<Other>& parts)
      : View(parts.template view<View>(owner)) {}

  // Sharing another View's elements. This aborts if the new type cannot have its extents or
  // strides.

  template <class Data, class... Others>
    requires detail::Assignable<traits, ViewTraits<Data, Others...>>
  KOKKOS_FUNCTION View(const View<Data, Others...>& other)
      : View(detail::ViewAccess{}, other.data_, other.tracker_, Mapping::like(other.mapping_)) {
    if constexpr (detail::HasCustomAccessor<traits>) this->set_accessor(other.accessor());
    if constexpr (detail::assignment_needs_check<traits, ViewTraits<Data, Others...>>) {
      if (data_ == nullptr || mapping_.equivalent(other.mapping_)) return;
      KOKKOS_IF_ON_HOST((detail::report::unassignable(other.tracker_.record(),
                                                      other.mapping_.shape(), mapping_.shape());))
      KOKKOS_IF_ON_DEVICE((Kokkos::abort("A View was assigned one of another shape.");))
    }
  }

  // The same as a conversion from subview(other, first, rest...).
  template <class Data, class... Others, class First, class... Rest>
  KOKKOS_FUNCTION View(const View<Data, Others...>& other, First first, Rest... rest)
      : View(Kokkos::subview(other, first, rest...)) {}

  // To and from mdspan. A View made from an mdspan does not own the memory.

  template <class T, class E, class L, class A, class Span = mdspan<T, E, L, A>>
    requires std::is_constructible_v<mdspan_type, const Span&>
  KOKKOS_FUNCTION explicit(std::is_same_v<Span, mdspan_type>
                               ? traits::is_managed
                               : !std::is_convertible_v<const Span&, mdspan_type>)
      View(const mdspan<T, E, L, A>& other)
      : data_(other.data_handle()), mapping_(Mapping::like(mdspan_type(other))) {
    this->set_accessor(other.accessor());
  }

  template <class T, class E, class L, class A>
    requires std::is_convertible_v<mdspan_type, mdspan<T, E, L, A>>
  KOKKOS_FUNCTION constexpr operator mdspan<T, E, L, A>() const {
    return to_mdspan();
  }

  // The same elements through the same accessor, or through another.
  template <class Accessor = accessor_type>
    requires std::is_convertible_v<pointer_type, typename Accessor::data_handle_type>
  KOKKOS_FUNCTION constexpr auto to_mdspan() const {
    if constexpr (std::is_same_v<Accessor, accessor_type>)
      return to_mdspan(this->accessor());
    else
      return to_mdspan(Accessor());
  }

  template <class Accessor>
    requires std::is_convertible_v<pointer_type, typename Accessor::data_handle_type>
  KOKKOS_FUNCTION constexpr auto to_mdspan(const Accessor& other) const {
    return mdspan<typename Accessor::element_type, typename Aliases::extents_type,
                  typename Aliases::layout_type, Accessor>(data_, mapping(), other);
  }

  // The parts that an mdspan has, beside accessor().
  KOKKOS_FUNCTION constexpr typename Aliases::data_handle_type data_handle() const {
    if constexpr (std::is_pointer_v<Handle>)
      return data_;
    else if constexpr (std::is_constructible_v<Handle, Pointer, detail::Tracker>)
      return Handle(const_cast<Pointer>(data_), tracker_);
    else
      return borrowed_handle();
  }
  KOKKOS_FUNCTION constexpr auto mapping() const {
    if constexpr (detail::has_free_outer_stride<traits>)
      if (extent(0) > 1 && !empty() && stride(0) != extent(1) * stride(1))
        Kokkos::abort("A LayoutRight View with gaps along its first index has no mdspan.");
    if constexpr (detail::HasCustomLayout<traits>)
      return mapping_.mapping();
    else
      return typename Aliases::mapping_type(detail::Like{}, mapping_);
  }
  KOKKOS_FUNCTION constexpr auto extents() const {
    return typename Aliases::extents_type(detail::Like{}, mapping_);
  }

  // Elements. Indices are checked on Checked, and with Kokkos_ENABLE_DEBUG_BOUNDS_CHECK.

  template <class... Index>
  KOKKOS_FORCEINLINE_FUNCTION Reference operator()(Index... index) const {
    static_assert(sizeof...(Index) == traits::rank,
                  "A View takes as many indices as it has dimensions.");
    if constexpr (detail::check_bounds || !reachable_everywhere)
      check(static_cast<std::size_t>(index)...);
    return this->accessor().access(Handle(const_cast<Pointer>(data_)),
                                   mapping_.offset(static_cast<std::size_t>(index)...));
  }

  template <class Index>
    requires(traits::rank == 1)
  KOKKOS_FORCEINLINE_FUNCTION Reference operator[](Index index) const {
    return (*this)(index);
  }

  // Takes up to eight indices. Those left out are 0, and so must be those beyond the rank.
  template <class... Index>
  KOKKOS_FORCEINLINE_FUNCTION reference_type access(Index... index) const {
    const std::size_t all[detail::max_rank] = {static_cast<std::size_t>(index)...};
    for (std::size_t r = traits::rank; detail::check_bounds && r < detail::max_rank; ++r)
      if (all[r] != 0) Kokkos::abort("View::access: an index beyond the rank must be 0.");
    return at(all, std::make_index_sequence<traits::rank>{});
  }

  // The start of the memory. A View with an extent of 0 is allocated too.
  KOKKOS_FUNCTION constexpr pointer_type data() const { return data_; }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return data_ != nullptr; }

  // Makes this an unmanaged View of other memory.
  KOKKOS_FUNCTION void assign_data(pointer_type data) {
    tracker_ = {};
    data_ = data;
  }

  // Shape. An extent beyond the rank is 1, and strides count elements.

  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t extent(std::size_t r) const {
    return mapping_.extent(r);
  }
  // 0 for an extent that is given at run time.
  KOKKOS_FUNCTION static constexpr std::size_t static_extent(std::size_t r) {
    return traits::dimension::static_extent(r);
  }

  template <detail::SizeLike Dimension>
  KOKKOS_FUNCTION constexpr std::size_t stride(Dimension r) const {
    return mapping_.stride(static_cast<std::size_t>(r));
  }

  // Writes each stride, and then the span.
  template <class Integer>
  KOKKOS_FUNCTION void stride(Integer* strides) const {
    for (std::size_t r = 0; detail::below(r, traits::rank); ++r)
      strides[r] = static_cast<Integer>(stride(r));
    strides[traits::rank] = static_cast<Integer>(span());
  }

  // A View whose extents are all static has no elements until it has memory.
  KOKKOS_FUNCTION constexpr std::size_t size() const {
    return traits::rank_dynamic == 0 && data_ == nullptr ? 0 : mapping_.size();
  }
  KOKKOS_FUNCTION constexpr bool empty() const { return size() == 0; }

  // How many elements' room lies between the first and the last, gaps included.
  KOKKOS_FUNCTION constexpr std::size_t span() const { return mapping_.span(); }
  KOKKOS_FUNCTION constexpr bool span_is_contiguous() const { return span() == mapping_.size(); }

  // The extents and strides, from which a View of the same shape can be made.
  KOKKOS_FUNCTION constexpr array_layout layout() const { return mapping_.layout(); }

  // The bytes that a View of this shape needs.
  template <detail::ExtentOrMapping... Extent>
  KOKKOS_FUNCTION static constexpr std::size_t required_allocation_size(Extent... extents) {
    return stored_count_for(extents...) * sizeof(Stored);
  }
  KOKKOS_FUNCTION static constexpr std::size_t required_allocation_size(
      const array_layout& layout) {
    return stored_count_for(layout) * sizeof(Stored);
  }

  // The scratch to ask for, which allows for aligning the View within its pool.
  template <class... Shape>
  KOKKOS_FUNCTION static constexpr std::size_t shmem_size(Shape... shape) {
    return required_allocation_size(shape...) + scratch_alignment();
  }

  // Ownership. An unmanaged View has no label, and a count of 0.

  std::string label() const { return detail::label_of(tracker_.record()); }

  KOKKOS_FUNCTION int use_count() const {
    KOKKOS_IF_ON_HOST((return tracker_.use_count();))
    KOKKOS_IF_ON_DEVICE((return 0;))
  }

  // For programs that take a View apart, and make another of the parts.
  KOKKOS_FUNCTION const detail::Tracker& impl_track() const { return tracker_; }
  KOKKOS_FUNCTION auto impl_map() const { return detail::ViewParts<traits>(*this); }

 private:
  template <class, class...>
  friend class View;
  friend struct detail::ViewAccess;

  static constexpr detail::Memory memory = traits::memory_space::memory;
  static constexpr bool host_reaches = detail::host_reaches(memory);
  static constexpr bool device_reaches = detail::reaches(DefaultExecutionSpace::backend, memory);
  static constexpr bool reachable_everywhere = host_reaches && device_reaches;

  KOKKOS_FUNCTION View(detail::ViewAccess, pointer_type data, const detail::Tracker& tracker,
                       const Mapping& mapping)
      : data_(data),
        tracker_(traits::is_managed ? tracker : detail::Tracker()),
        mapping_(mapping) {}

  // `like` is the accessor to take, if any.
  template <detail::AnyViewOptions Options, class... Like>
  View(const Options& options, const char* label, const Request& request, const Like&... like)
      : mapping_(request) {
    static_assert(traits::is_managed && !std::is_same_v<typename traits::memory_space, Scratch> &&
                      !std::is_same_v<typename traits::memory_space, AnonymousSpace>,
                  "An unmanaged, scratch or anonymous View cannot allocate. Give it memory in "
                  "place of a label.");
    if constexpr (detail::has_option<Options, detail::AllowPadding_t>) mapping_.pad(sizeof(Stored));
    std::size_t width = 1;
    if constexpr (traits::impl_is_customized) {
      widen(options, request.width, like...);
      if (detail::stored_count(*this) > span() && span() > 0)
        width = (detail::stored_count(*this) - 1) / span() + 1;
    } else {
      (this->set_accessor(like), ...);
    }
    data_ = detail::allocate_elements<std::remove_cv_t<Stored>, typename traits::device_type>(
        options, label, mapping_, width, tracker_);
  }

  template <class Options, class... Like>
  KOKKOS_FUNCTION void widen(const Options& options, std::size_t width, const Like&... like) {
    this->set_accessor(detail::wide_accessor<accessor_type>(mapping(), options, width, like...));
  }

  template <class... Given>
  KOKKOS_FUNCTION static constexpr std::size_t stored_count_for(const Given&... given) {
    if constexpr (traits::impl_is_customized)
      return detail::stored_count_for<View>(std::make_index_sequence<traits::rank>{}, given...);
    else
      return mapping_for(nullptr, given...).span();
  }

  KOKKOS_FUNCTION Handle borrowed_handle() const { return Handle(const_cast<Pointer>(data_)); }

  // From extents, a mapping or a layout object. `label` names the View if they are refused.
  template <class... Given>
  KOKKOS_FUNCTION static constexpr Request mapping_for([[maybe_unused]] const char* label,
                                                       const Given&... given) {
    if constexpr ((detail::SizeLike<Given> && ...)) {
      const std::size_t all[] = {static_cast<std::size_t>(given)..., 0};
      constexpr std::size_t count = detail::extents_among<traits, sizeof...(Given)>;
      if constexpr (count != traits::rank_dynamic)
        detail::check_extents<typename traits::dimension>(label, all, count);
      if constexpr (count != sizeof...(Given))
        return {Mapping::compact(all, count), all[count]};
      else
        return Mapping::compact(all, count);
    } else if constexpr ((Experimental::LayoutMapping<Given> && ...)) {
      using Span = mdspan<char, typename Aliases::extents_type, typename Aliases::layout_type>;
      return Mapping::like(Span(nullptr, typename Aliases::mapping_type(given...)));
    } else {
      return Mapping::from(given..., label);
    }
  }

  KOKKOS_FUNCTION static constexpr std::size_t scratch_alignment() {
    return sizeof(Stored) > Scratch::ALIGN ? sizeof(Stored) : Scratch::ALIGN;
  }

  template <std::size_t... R>
  KOKKOS_FORCEINLINE_FUNCTION reference_type at([[maybe_unused]] const std::size_t* index,
                                                std::index_sequence<R...>) const {
    return (*this)(index[R]...);
  }

  template <class... Index>
  KOKKOS_FORCEINLINE_FUNCTION void check([[maybe_unused]] Index... index) const {
    detail::observer::access<memory>(data_ != nullptr, tracker_);
    if constexpr (detail::check_bounds) {
      [[maybe_unused]] std::size_t r = 0;
      if (!((index < extent(r++)) && ...)) {
        [[maybe_unused]] const std::size_t all[] = {index..., 0};
        KOKKOS_IF_ON_HOST(
            (detail::report::out_of_bounds(tracker_.record(), mapping_.shape(), all);))
        KOKKOS_IF_ON_DEVICE((Kokkos::abort("A GPU kernel accessed a View out of bounds.");))
      }
    }
    KOKKOSCTL_IF_TRACED(
        detail::observer::traced_access<memory>(data_ + mapping_.offset(index...), tracker_);)
  }

  pointer_type data_ = nullptr;
  detail::Tracker tracker_;
  Mapping mapping_;
};

// Whether the two refer to the same elements in the same way. It compares no values.
template <class... Left, class... Right>
KOKKOS_FUNCTION bool operator==(const View<Left...>& left, const View<Right...>& right) {
  using L = ViewTraits<Left...>;
  using R = ViewTraits<Right...>;
  if constexpr (std::is_same_v<typename L::const_value_type, typename R::const_value_type> &&
                std::is_same_v<typename L::array_layout, typename R::array_layout> &&
                std::is_same_v<typename L::memory_space, typename R::memory_space> &&
                std::is_same_v<typename L::impl_named_accessor, typename R::impl_named_accessor> &&
                L::rank == R::rank)
    return left.data() == right.data() &&
           detail::ViewAccess::mapping(left).equivalent(detail::ViewAccess::mapping(right));
  else
    return false;
}

// The number of dimensions.
template <class... Arguments>
KOKKOS_FUNCTION constexpr unsigned rank(const View<Arguments...>&) {
  return ViewTraits<Arguments...>::rank;
}

}  // namespace Kokkos

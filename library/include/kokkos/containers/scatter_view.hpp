// ScatterView: an array to whose elements many threads contribute, by atomics or each to a copy of
// its own. See docs/containers.md for what each back end does.
#pragma once

#include <kokkos/containers/copies.hpp>
#include <kokkos/containers/scatter_access.hpp>
#include <kokkos/copy/resize.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace Kokkos {
namespace detail {

// The first of `Given` that is one of `Kinds`.
template <class... Kinds>
struct FirstAmong {
  template <class Next, class... Rest>
  static auto find() {
    if constexpr ((std::is_same_v<Next, Kinds> || ...))
      return Next();
    else
      return find<Rest...>();
  }
  template <class... Given>
  using of = decltype(find<Given...>());
};

template <class Space>
using DefaultDuplication =
    std::conditional_t<has_host_threads<Space>, Experimental::ScatterDuplicated,
                       Experimental::ScatterNonDuplicated>;

template <class Space, class Duplication>
using DefaultContribution =
    std::conditional_t<Space::execution_space::backend.is_sequential() ||
                           std::is_same_v<Duplication, Experimental::ScatterDuplicated>,
                       Experimental::ScatterNonAtomic, Experimental::ScatterAtomic>;

// Joins each element of one contiguous array to its counterpart in another.
template <class T, class Op>
struct JoinKernel {
  T* into;
  const T* from;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    ScatterRule<T, Op>::join(into[i], from[i]);
  }
};

// The same for arrays whose strides differ or leave gaps.
template <class T, class Op>
struct StridedJoinKernel {
  Walk walk;

  KOKKOS_FUNCTION void operator()(std::int64_t point) const {
    const Walk::Offsets at = walk.locate(point);
    ScatterRule<T, Op>::join(*reinterpret_cast<T*>(walk.to + at.to),
                             *reinterpret_cast<const T*>(walk.from + at.from));
  }
};

// Throws std::runtime_error if the extents differ.
Walk plan_contribution(const ArrayRef& into, const ArrayRef& from, std::size_t element_bytes);

}  // namespace detail

namespace Experimental {

// An array that all threads of a kernel add to, or multiply, or take the minimum or maximum into.
// By default a host thread works on a copy of its own, and a GPU thread uses atomics.
//
//   auto scatter = Kokkos::Experimental::create_scatter_view(histogram);
//   Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { scatter.access()(bin(i)) += weight(i); });
//   Kokkos::Experimental::contribute(histogram, scatter);
//
// The options are told apart by their types, so the order <Data, Op, Space, Layout, Contribution>,
// which the Kokkos cheat sheet shows, works too.
template <class Data, class Layout = typename DefaultExecutionSpace::array_layout,
          class Space = DefaultExecutionSpace, class Op = ScatterSum,
          class Duplication = detail::DefaultDuplication<Space>,
          class Contribution = detail::DefaultContribution<Space, Duplication>>
class ScatterView {
  using Instance = typename Space::execution_space;
  using GivenLayout =
      detail::FirstAmong<LayoutLeft, LayoutRight,
                         LayoutStride>::of<Layout, Op, typename Instance::array_layout>;
  using GivenContribution =
      detail::FirstAmong<ScatterAtomic, ScatterNonAtomic>::of<Duplication, Contribution>;

  // In the other order of the options, ScatterNonAtomic stands here. It needs copies unless the
  // space has one thread.
  static constexpr bool duplicated =
      std::is_same_v<Duplication, ScatterDuplicated> ||
      (std::is_same_v<Duplication, ScatterNonAtomic> && !Instance::backend.is_sequential());
  static constexpr bool per_thread =
      duplicated && detail::reaches(Instance::backend, detail::Memory::host);

 public:
  using execution_space = Instance;
  using memory_space = typename Space::memory_space;
  using device_type = Device<execution_space, memory_space>;
  using operation_type = detail::FirstAmong<ScatterSum, ScatterProd, ScatterMin,
                                            ScatterMax>::of<Layout, Op, ScatterSum>;

  using original_view_type = View<Data, GivenLayout, device_type>;
  using original_value_type = typename original_view_type::value_type;
  using original_reference_type = typename original_view_type::reference_type;

  using internal_data_type = Data;
  using internal_view_type =
      View<Data,
           std::conditional_t<duplicated && std::is_same_v<GivenLayout, LayoutStride>,
                              typename Instance::array_layout, GivenLayout>,
           device_type>;

  // A device has too many threads for a copy each, so there a duplicate is shared and atomic.
  template <class Wanted>
  static constexpr bool is_atomic =
      std::is_same_v<Wanted, ScatterAtomic> || (duplicated && !per_thread);

  ScatterView() = default;

  // Without duplication, the elements are those of `original`. With it, they start as identities.
  template <class... Arguments>
  ScatterView(const View<Arguments...>& original) {
    attach(view_alloc(), original);
  }
  template <class... Arguments>
  ScatterView(const execution_space& space, const View<Arguments...>& original) {
    attach(Kokkos::view_alloc(space), original);
  }

  template <detail::SizeLike... Extent>
  ScatterView(detail::Label label, Extent... extents)
      : ScatterView(view_alloc(label.c_str()), extents...) {}

  template <detail::AnyViewOptions Options, detail::SizeLike... Extent>
  ScatterView(const Options& options, Extent... extents) {
    const char* const label = detail::label_option(options);
    allocate(options, label,
             detail::ViewAccess::mapping_for<internal_view_type>(label, extents...));
  }

  template <class OtherData, class OtherSpace>
  KOKKOS_FUNCTION ScatterView(
      const ScatterView<OtherData, Layout, OtherSpace, Op, Duplication, Contribution>& other)
      : first_(other.first_), copies_(other.copies_) {}

  // The calling thread's way to the elements, for use in a kernel.
  template <class Override = GivenContribution>
  KOKKOS_FORCEINLINE_FUNCTION auto access() const {
    return ScatterAccess<Data, Op, Space, Layout, Duplication, Contribution, Override>(*this);
  }

  KOKKOS_FUNCTION constexpr bool is_allocated() const { return first_.is_allocated(); }

  // The array that all threads share, or the first thread's copy.
  original_view_type subview() const { return first_; }

  // What contribute() does.
  template <class... Arguments>
  void contribute_into(const View<Arguments...>& target) const {
    contribute_into(execution_space(), target);
  }
  template <class... Arguments>
  void contribute_into(const execution_space& space, const View<Arguments...>& target) const {
    using Target = ViewTraits<Arguments...>;
    static_assert(std::is_same_v<typename Target::value_type, T> &&
                      Target::rank == internal_view_type::traits::rank,
                  "contribute needs a writable View of the ScatterView's element type and rank.");
    static_assert(detail::reaches(Instance::backend, Target::memory_space::memory),
                  "contribute needs a View that the ScatterView's execution space can access.");
    if constexpr (per_thread) copies_.gather(space.instance_ref());
    if (target.data() == first_.data()) return;
    const detail::Walk walk =
        detail::plan_contribution(detail::array_of(target), detail::array_of(first_), sizeof(T));
    const RangePolicy<Instance> all(space, 0, first_.size());
    const char* const name = "Kokkos::ScatterView::contribute";
    if (first_.span_is_contiguous() &&
        detail::ViewAccess::mapping(first_).equivalent(detail::ViewAccess::mapping(target)))
      Kokkos::parallel_for(name, all,
                           detail::JoinKernel<T, operation_type>{target.data(), first_.data()});
    else
      Kokkos::parallel_for(name, all, detail::StridedJoinKernel<T, operation_type>{walk});
  }

  // Sets every element to the operation's identity.
  void reset(const execution_space& space = execution_space()) const {
    copies_.discard();
    Kokkos::deep_copy(space, first_, Rule::identity());
  }

  // As reset(), but spares the elements of `view`.
  template <class... Arguments>
  void reset_except(const View<Arguments...>& view) const {
    reset_except(execution_space(), view);
  }
  template <class... Arguments>
  void reset_except(const execution_space& space, const View<Arguments...>& view) const {
    if (view.data() == first_.data())
      copies_.discard();
    else
      reset(space);
  }

  // Keeps the contributions to the elements that remain. realloc keeps none.
  template <detail::SizeLike... Extent>
  void resize(Extent... extents) {
    resize(view_alloc(), extents...);
  }
  template <detail::ResizeOptions Options, detail::SizeLike... Extent>
  void resize(const Options& given, Extent... extents) {
    if (detail::has_shape(first_, mapping_for(extents...))) return;
    const auto options = Kokkos::view_alloc(given);
    const detail::Order order = detail::order_of<Instance>(options);
    if constexpr (per_thread) copies_.gather(order.instance);
    const internal_view_type old = first_;
    allocate(options, old.label().c_str(), mapping_for(extents...));
    detail::copy_overlap(order, detail::array_of(first_), detail::array_of(old),
                         {sizeof(T), sizeof(T)});
  }

  template <detail::SizeLike... Extent>
  void realloc(Extent... extents) {
    realloc(view_alloc(), extents...);
  }
  template <detail::ResizeOptions Options, detail::SizeLike... Extent>
  void realloc(const Options& given, Extent... extents) {
    const auto options = Kokkos::view_alloc(given);
    if (detail::has_shape(first_, mapping_for(extents...))) {
      copies_.discard();
      return initialise(options);
    }
    const std::string label = first_.label();
    *this = ScatterView();
    allocate(options, label.c_str(), mapping_for(extents...));
  }

 private:
  template <class, class, class, class, class, class>
  friend class ScatterView;
  template <class, class, class, class, class, class, class>
  friend class ScatterAccess;

  using T = original_value_type;
  using Rule = detail::ScatterRule<T, operation_type>;
  using Mapping = detail::MappingOf<typename internal_view_type::traits>;

  template <class... Extent>
  Mapping mapping_for(Extent... extents) const {
    return detail::new_mapping_of(first_, extents...);
  }

  template <class Options, class Original>
  void attach([[maybe_unused]] const Options& options, const Original& original) {
    if constexpr (duplicated) {
      const detail::Shape shape = detail::ViewAccess::mapping(original).shape();
      allocate(options, ("duplicated_" + original.label()).c_str(),
               Mapping::compact(shape.extent, shape.rank));
    } else {
      first_ = original;
    }
  }

  template <class Options>
  void allocate(const Options& options, const char* label, const Mapping& mapping) {
    static_assert(std::is_trivially_destructible_v<T>,
                  "A ScatterView needs elements that have no destructor.");
    const detail::ArrayRequest request{label,     memory_space::memory,
                                       sizeof(T), alignof(T),
                                       false,     detail::order_of<Instance>(options)};
    detail::Tracker owner;
    auto* const data = static_cast<T*>(detail::allocate_array(request, mapping.shape(), owner));
    first_ = detail::ViewAccess::assemble<internal_view_type>(data, owner, mapping);
    if constexpr (per_thread)
      copies_ = {label, data, mapping.span(), {sizeof(T), &Rule::start_all, &Rule::join_all}};
    initialise(options);
  }

  template <class Options>
  void initialise([[maybe_unused]] const Options& options) const {
    if constexpr (!detail::has_option<Options, detail::WithoutInitializing_t>)
      detail::fill_view<Instance>(detail::order_of<Instance>(options), first_, Rule::identity());
  }

  // The calling thread's array. It holds a reference only where a bounds error would need the
  // label.
  KOKKOS_FORCEINLINE_FUNCTION internal_view_type of_this_thread() const {
    using detail::ViewAccess;
    T* data = first_.data();
    KOKKOS_IF_ON_HOST((if constexpr (per_thread) data = static_cast<T*>(copies_.of_this_thread());))
    if constexpr (detail::check_bounds)
      return ViewAccess::assemble<internal_view_type>(data, ViewAccess::tracker(first_),
                                                      ViewAccess::mapping(first_));
    else
      return ViewAccess::assemble<internal_view_type>(data, detail::Tracker(),
                                                      ViewAccess::mapping(first_));
  }

  internal_view_type first_;
  detail::ThreadCopies copies_;
};

template <class T>
inline constexpr bool is_scatter_view_v = false;
template <class... Arguments>
inline constexpr bool is_scatter_view_v<ScatterView<Arguments...>> = true;
template <class T>
inline constexpr bool is_scatter_view_v<const T> = is_scatter_view_v<T>;
template <class T>
struct is_scatter_view : std::bool_constant<is_scatter_view_v<T>> {};

// A ScatterView for contributions to `original`. `void` stands for the default of the View's
// execution space.
template <class Op = ScatterSum, class Duplication = void, class Contribution = void, class Data,
          class... Properties>
auto create_scatter_view(const View<Data, Properties...>& original) {
  using Traits = ViewTraits<Data, Properties...>;
  using Space = typename Traits::device_type;
  using D = std::conditional_t<std::is_void_v<Duplication>, detail::DefaultDuplication<Space>,
                               Duplication>;
  using C = std::conditional_t<std::is_void_v<Contribution>, detail::DefaultContribution<Space, D>,
                               Contribution>;
  return ScatterView<Data, typename Traits::array_layout, Space, Op, D, C>(original);
}
template <class Op, class... Arguments>
auto create_scatter_view(Op /*op*/, const View<Arguments...>& original) {
  return Experimental::create_scatter_view<Op>(original);
}
template <class Op, class Duplication, class Contribution, class... Arguments>
auto create_scatter_view(Op /*op*/, Duplication /*duplication*/, Contribution /*contribution*/,
                         const View<Arguments...>& original) {
  return Experimental::create_scatter_view<Op, Duplication, Contribution>(original);
}

// Joins all contributions to what `target` holds. It is queued on the instance, or on the default
// one. Reset the ScatterView before using it again.
template <class... Target, class... Source>
void contribute(const View<Target...>& target, const ScatterView<Source...>& source) {
  source.contribute_into(target);
}
template <class... Target, class... Source>
void contribute(const typename ScatterView<Source...>::execution_space& space,
                const View<Target...>& target, const ScatterView<Source...>& source) {
  source.contribute_into(space, target);
}

}  // namespace Experimental

template <class... Arguments, class... Extent>
void resize(Experimental::ScatterView<Arguments...>& view, Extent... extents) {
  view.resize(extents...);
}
template <detail::ResizeOptions Options, class... Arguments, class... Extent>
void resize(const Options& options, Experimental::ScatterView<Arguments...>& view,
            Extent... extents) {
  view.resize(options, extents...);
}
template <class... Arguments, class... Extent>
void realloc(Experimental::ScatterView<Arguments...>& view, Extent... extents) {
  view.realloc(extents...);
}
template <detail::ResizeOptions Options, class... Arguments, class... Extent>
void realloc(const Options& options, Experimental::ScatterView<Arguments...>& view,
             Extent... extents) {
  view.realloc(options, extents...);
}

}  // namespace Kokkos

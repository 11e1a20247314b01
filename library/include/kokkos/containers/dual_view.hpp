// DualView: a View, its mirror on the host, and a record of which of the two is newer.
#pragma once

#include <kokkos/containers/sync_state.hpp>
#include <kokkos/copy/mirror.hpp>
#include <kokkos/copy/resize.hpp>
#include <kokkos/view/subview.hpp>

#include <cstddef>
#include <string>
#include <type_traits>

namespace Kokkos {
namespace detail {

// Aborts unless the two can be the sides of one DualView.
void check_sides(const ArrayRef& device, const ArrayRef& host, bool one_array);

// The View with those of the properties that are not void.
template <class AnyView, class... Properties>
struct WithProperties {
  using type = AnyView;
};
template <class... Kept, class Next, class... Rest>
struct WithProperties<View<Kept...>, Next, Rest...>
    : WithProperties<std::conditional_t<std::is_void_v<Next>, View<Kept...>, View<Kept..., Next>>,
                     Rest...> {};

// The flag if the options have it, and otherwise a placeholder that means nothing.
template <class Options, class Flag>
using FlagFrom = std::conditional_t<has_option<Options, Flag>, Flag, std::type_identity<Flag>>;

}  // namespace detail

// A View and its host mirror. Mark the side that you change, and synchronise a side before you read
// it: that copies only if the other is marked. Copies of a DualView share the elements and the
// marks.
//
//   Kokkos::DualView<double*> x("x", n);
//   x.view_host()(0) = 1;
//   x.modify_host();
//   x.sync_device();  // now a kernel can read x.view_device()
template <class DataType, class Arg1 = void, class Arg2 = void, class Arg3 = void>
class DualView : public ViewTraits<DataType, Arg1, Arg2, Arg3> {
  using Side = detail::Side;

  template <class Data>
  using Given = typename detail::WithProperties<View<Data>, Arg1, Arg2, Arg3>::type;

  // Asking the Views below for their members would instantiate each, and most are never used.
  template <class AnyView, class Data, unsigned Flags>
  using Like = detail::Respelled<AnyView, View, Data, typename AnyView::array_layout,
                                 typename AnyView::device_type, MemoryTraits<Flags>>;
  template <class AnyView, unsigned Flags>
  using ConstLike = Like<AnyView, typename AnyView::const_data_type, Flags>;

 public:
  using t_dev = Given<DataType>;
  using traits = typename t_dev::traits;
  using host_mirror_space = typename traits::host_mirror_space;

  using t_host = typename t_dev::host_mirror_type;
  using t_dev_const = Given<typename traits::const_data_type>;
  using t_host_const = t_host;
  using t_dev_const_randomread = ConstLike<t_dev, RandomAccess>;
  using t_host_const_randomread = t_host;
  using t_dev_um = Like<t_dev, DataType, Unmanaged>;
  using t_host_um = Like<t_host, typename t_host::data_type, Unmanaged>;
  using t_dev_const_um = ConstLike<t_dev, Unmanaged>;
  using t_host_const_um = ConstLike<t_host, Unmanaged>;
  using t_dev_const_randomread_um = ConstLike<t_dev, Unmanaged | RandomAccess>;
  using t_host_const_randomread_um = t_host;

  // With one execution space and one array there is never anything to synchronise.
  static constexpr bool impl_dualview_is_single_device =
      std::is_same_v<typename t_dev::device_type, typename t_host::device_type>;

  t_dev d_view;
  t_host h_view;

  DualView() = default;

  // `shape` is a list of extents or one layout object.
  template <class... Shape>
  DualView(detail::Label label, Shape... shape) : DualView(view_alloc(label.c_str()), shape...) {}

  template <detail::AnyViewOptions Options, class... Shape>
  DualView(const Options& options, Shape... shape) : state_(detail::SyncState::make()) {
    if constexpr (host_first<Options>) {
      h_view = t_host(options, shape...);
      mirror_host_side(options, h_view.label());
      if constexpr (!one_array) Kokkos::deep_copy(d_view, h_view);
    } else {
      d_view = t_dev(options, shape...);
      mirror_device_side(options);
    }
    KOKKOSCTL_IF_TRACED(detail::tracer::pair(h_view.data(), d_view.data());)
  }

  // The two must hold the same values already.
  DualView(const t_dev& device, const t_host& host)
      : d_view(device), h_view(host), state_(detail::SyncState::make()) {
    detail::check_sides(detail::outline_of(device), detail::outline_of(host), one_array);
    KOKKOSCTL_IF_TRACED(detail::tracer::pair(h_view.data(), d_view.data());)
  }

  template <class... Other>
    requires detail::Assignable<traits, ViewTraits<Other...>>
  KOKKOS_FUNCTION DualView(const DualView<Other...>& other)
      : d_view(other.d_view), h_view(other.h_view), state_(other.state_) {}

  template <class... Other, class First, class... Rest>
  DualView(const DualView<Other...>& other, First first, Rest... rest)
      : d_view(Kokkos::subview(other.d_view, first, rest...)),
        h_view(Kokkos::subview(other.h_view, first, rest...)),
        state_(other.state_of_part(first, rest...)) {}

  // The sides. `Space` is an execution space, a memory space, a Device or a View.

  KOKKOS_FUNCTION const t_dev& view_device() const { return d_view; }
  KOKKOS_FUNCTION const t_host& view_host() const { return h_view; }

  template <class Space>
  KOKKOS_FUNCTION auto view() const {
    if constexpr (names_device<Space>)
      return d_view;
    else
      return h_view;
  }

  // 1 if `Space` stands for the device side, and 0 for the host.
  template <class Space>
  static int get_device_side() {
    return names_device<Space> ? 1 : 0;
  }

  // Keeping them alike.

  // Marks a side as newer. It aborts if the other is marked, as one of the changes would be lost.
  void modify_host() const { mark(Side::host); }
  void modify_device() const { mark(Side::device); }
  template <class Space>
  void modify() const {
    mark(names_device<Space> ? Side::device : Side::host);
  }
  // Forgets the marks without copying.
  void clear_sync_state() const { state_.clear(); }

  // Whether the other side is marked.
  bool need_sync_host() const { return state_.is_marked(Side::device); }
  bool need_sync_device() const { return state_.is_marked(Side::host); }
  template <class Space>
  bool need_sync() const {
    return names_device<Space> ? need_sync_device() : need_sync_host();
  }

  // Brings that side up to date. It waits as deep_copy does, with or without the optional instance.
  template <detail::AnyExecutionSpace... Instance>
  void sync_host(const Instance&... instance) const {
    if (!need_sync_host()) return;
    copy_side(Side::device, h_view, d_view, instance...);
    state_.synchronised(Side::host, record(), h_view.data());
  }
  template <detail::AnyExecutionSpace... Instance>
  void sync_device([[maybe_unused]] const Instance&... instance) const {
    if (!need_sync_device()) return;
    if constexpr (std::is_const_v<typename traits::value_type>)
      detail::throw_error(
          "Kokkos::DualView \"%s\" has const elements, so it cannot sync the device.",
          d_view.label().c_str());
    else
      copy_side(Side::host, d_view, h_view, instance...);
    state_.synchronised(Side::device, record(), d_view.data());
  }
  template <class Space, detail::AnyExecutionSpace... Instance>
  void sync(const Instance&... instance) const {
    if constexpr (names_device<Space>)
      sync_device(instance...);
    else
      sync_host(instance...);
  }

  // Changing the shape.

  // Keeps the contents of the newer side, which is then marked as modified.
  template <detail::SizeLike... Extent>
  void resize(Extent... extents) {
    resize(view_alloc(), extents...);
  }
  template <detail::ResizeOptions Options, detail::SizeLike... Extent>
  void resize(const Options& given, Extent... extents) {
    if (has_shape(extents...)) return;
    const auto options = Kokkos::view_alloc(given);
    const bool on_host = host_first<decltype(options)> || need_sync_device();
    DualView resized = *this;  // so that the sides still match if the second allocation fails
    if (on_host) {
      sync_host();
      Kokkos::resize(host_options(options), resized.h_view, extents...);
      resized.mirror_host_side(options, d_view.label());
    } else if constexpr (!host_first<decltype(options)>) {
      Kokkos::resize(options, resized.d_view, extents...);
      resized.mirror_device_side(options);
    }
    *this = resized;
    state_ = detail::SyncState::make();
    mark(on_host ? Side::host : Side::device);
    KOKKOSCTL_IF_TRACED(detail::tracer::supersede(on_host ? d_view.data() : h_view.data());)
  }

  // Keeps no element and no mark.
  template <detail::SizeLike... Extent>
  void realloc(Extent... extents) {
    realloc(view_alloc(), extents...);
  }
  template <detail::ResizeOptions Options, detail::SizeLike... Extent>
  void realloc(const Options& given, Extent... extents) {
    const auto options = Kokkos::view_alloc(given);
    if constexpr (!host_first<decltype(options)>) {
      if (detail::realloc_keeps_memory<decltype(options)>(
              d_view, detail::new_mapping_of(d_view, extents...))) {
        Kokkos::realloc(options, d_view, extents...);
        if constexpr (!one_array)
          Kokkos::realloc(Kokkos::view_alloc(host_options(options), DefaultHostExecutionSpace()),
                          h_view, extents...);
        return clear_sync_state();
      }
    }
    const std::string label = d_view.label();
    const auto accessor = d_view.accessor();
    *this = DualView();
    *this = DualView(Kokkos::view_alloc(options, label), extents...);
    detail::ViewAccess::set_accessor(d_view, accessor);
    detail::ViewAccess::set_accessor(h_view, accessor);
  }

  // Shape.

  KOKKOS_FUNCTION constexpr bool is_allocated() const {
    return d_view.is_allocated() && h_view.is_allocated();
  }
  KOKKOS_FUNCTION constexpr std::size_t extent(std::size_t r) const { return d_view.extent(r); }
  KOKKOS_FUNCTION constexpr int extent_int(std::size_t r) const { return d_view.extent_int(r); }
  KOKKOS_FUNCTION constexpr std::size_t span() const { return d_view.span(); }
  KOKKOS_FUNCTION constexpr bool span_is_contiguous() const { return d_view.span_is_contiguous(); }
  template <class Integer>
  KOKKOS_FUNCTION void stride(Integer* strides) const {
    d_view.stride(strides);
  }

 private:
  template <class, class, class, class>
  friend class DualView;

  static constexpr bool one_array = detail::host_reaches(traits::memory_space::memory);

  // The execution space decides which side `Space` means, as both sides may be in the same memory.
  template <class Space>
  static constexpr bool names_device =
      Space::execution_space::backend == traits::execution_space::backend ||
      !detail::reaches(Space::execution_space::backend, detail::Memory::host);

  // Elements that only the host can construct live there, and the device gets their bytes.
  template <class Options>
  static constexpr bool host_first = detail::has_option<Options, detail::SequentialHostInit_t>;

  // The options that apply to the host side too. The label, spaces and padding are the device's.
  template <class Options>
  static auto host_options(const Options& /*options*/) {
    return detail::ViewOptions<detail::FlagFrom<Options, detail::WithoutInitializing_t>,
                               detail::FlagFrom<Options, detail::SequentialHostInit_t>>{};
  }

  template <class Options>
  void mirror_device_side(const Options& options) {
    h_view = t_host();
    h_view = Kokkos::create_mirror_view(host_options(options), d_view);
  }

  template <class Options>
  void mirror_host_side([[maybe_unused]] const Options& options,
                        [[maybe_unused]] const std::string& label) {
    using detail::ViewAccess;
    d_view = t_dev();
    if constexpr (one_array)
      d_view = h_view;
    else if constexpr (host_first<Options>)
      d_view = ViewAccess::allocate<t_dev>(view_alloc(WithoutInitializing), label.c_str(),
                                           ViewAccess::mapping(h_view));
    else
      d_view = ViewAccess::allocate<t_dev>(options, label.c_str(), ViewAccess::mapping(h_view));
    ViewAccess::set_accessor(d_view, h_view.accessor());
  }

  template <class... Extent>
  bool has_shape(Extent... extents) const {
    return detail::has_shape(d_view, detail::new_mapping_of(d_view, extents...));
  }

  template <class... Slices>
  detail::SyncState state_of_part(const Slices&... slices) const {
    const detail::Slice kinds[] = {detail::slice_kind<Slices>...};
    std::size_t r = 0;
    const detail::Interval intervals[] = {detail::interval_of(slices, extent(r++))...};
    return state_.part(detail::ViewAccess::mapping(d_view).shape(), kinds, intervals);
  }

  // Subviews may have marked other elements on the side that is copied to. Those are spared.
  template <class To, class From, class... Instance>
  void copy_side(Side newer, const To& to, const From& from, const Instance&... instance) const {
    if (!need_sync_host() || !need_sync_device()) return Kokkos::deep_copy(instance..., to, from);
    using T = detail::StoredIn<To>;
    const auto options = Kokkos::view_alloc(instance...);
    using Space =
        detail::SpaceOf<typename To::execution_space, std::remove_const_t<decltype(options)>>;
    state_.copy_marked(newer, detail::order_of<Space>(options), detail::outline_of(to),
                       detail::outline_of(from),
                       detail::copy_assignment<Space::backend, T, detail::memory_of<To>, T,
                                               detail::memory_of<From>>());
  }

  const detail::Record* record() const { return detail::ViewAccess::tracker(d_view).record(); }

  void mark([[maybe_unused]] Side side) const {
    // A program may have assigned other Views to the two sides.
    KOKKOSCTL_IF_TRACED(detail::tracer::pair(h_view.data(), d_view.data());)
    if constexpr (!impl_dualview_is_single_device)
      state_.mark(side, record(), side == Side::host ? h_view.data() : d_view.data());
  }

  detail::SyncState state_;
};

template <class T>
inline constexpr bool is_dual_view_v = false;
template <class... Arguments>
inline constexpr bool is_dual_view_v<DualView<Arguments...>> = true;
template <class T>
inline constexpr bool is_dual_view_v<const T> = is_dual_view_v<T>;
template <class T>
struct is_dual_view : std::bool_constant<is_dual_view_v<T>> {};

// A DualView of part of another. It marks and synchronises its own elements alone.
template <class... Arguments, class... Slices>
auto subview(const DualView<Arguments...>& view, Slices... slices) {
  using Part = Subview<typename DualView<Arguments...>::t_dev, Slices...>;
  return DualView<typename Part::data_type, typename Part::array_layout, typename Part::device_type,
                  typename Part::memory_traits>(view, slices...);
}

namespace detail {

// Copies the newer side, and marks it as modified in the destination.
template <class To, class From, class... Instance>
void copy_newer_side(const To& to, const From& from, const Instance&... instance) {
  if (from.need_sync_device()) {
    from.sync_host(instance...);  // other parts of it may be newer on the device
    Kokkos::deep_copy(instance..., to.view_host(), from.view_host());
    to.clear_sync_state();
    to.modify_host();
  } else {
    Kokkos::deep_copy(instance..., to.view_device(), from.view_device());
    to.clear_sync_state();
    to.modify_device();
  }
}

}  // namespace detail

// Copies the newer side of `from`, and marks that side of `to`.
template <class... To, class... From>
void deep_copy(const DualView<To...>& to, const DualView<From...>& from) {
  detail::copy_newer_side(to, from);
}
template <detail::AnyExecutionSpace Space, class... To, class... From>
void deep_copy(const Space& space, const DualView<To...>& to, const DualView<From...>& from) {
  detail::copy_newer_side(to, from, space);
}

// These call the members of the same name.
template <class... Arguments, class... Extent>
void resize(DualView<Arguments...>& view, Extent... extents) {
  view.resize(extents...);
}
template <detail::ResizeOptions Options, class... Arguments, class... Extent>
void resize(const Options& options, DualView<Arguments...>& view, Extent... extents) {
  view.resize(options, extents...);
}
template <class... Arguments, class... Extent>
void realloc(DualView<Arguments...>& view, Extent... extents) {
  view.realloc(extents...);
}
template <detail::ResizeOptions Options, class... Arguments, class... Extent>
void realloc(const Options& options, DualView<Arguments...>& view, Extent... extents) {
  view.realloc(options, extents...);
}

}  // namespace Kokkos

// Mirrors: Views with the extents and strides of another, in a given memory space or on the host.
#pragma once

#include <kokkos/copy/deep_copy.hpp>

#include <type_traits>
#include <utility>

namespace Kokkos {
namespace detail {

template <class Source, class MemorySpace>
using MirrorIn =
    View<typename Source::non_const_data_type, typename Source::array_layout, MemorySpace>;

// In the memory space that the options name, or else on the host.
template <class Source, class Options>
struct MirrorFor {
  using type = typename Source::host_mirror_type;
};
template <class Source, HasMemorySpace Options>
struct MirrorFor<Source, Options> {
  using type = MirrorIn<Source, decltype(detail::memory_option(std::declval<Options>()))>;
};

template <class Source, class Options>
inline constexpr bool already_there =
    std::is_same_v<typename Source::memory_space,
                   typename MirrorFor<Source, Options>::type::memory_space>;

template <class Space, class... Flags>
using OptionsIn = ViewOptions<MemoryOption<typename Space::memory_space>, Flags...>;

template <class Options, class Source>
auto allocate_mirror(const Options& options, const Source& source, const char* name = "") {
  static_assert(!has_option<Options, AllowPadding_t>,
                "A mirror has the padding of its source. Leave AllowPadding out of view_alloc.");
  if constexpr (has_option<Options, LabelOption>) name = detail::label_option(options);
  return ViewAccess::allocate<typename MirrorFor<Source, Options>::type>(
      options, mirror_label(ViewAccess::tracker(source).record(), name).c_str(),
      ViewAccess::mapping(source));
}

// The source itself if it is in the right memory. A host mirror must also be writable, as programs
// go on to copy into it.
template <class Options, class Source>
auto mirror_view(const Options& options, const Source& source) {
  if constexpr (already_there<Source, Options> && HasMemorySpace<Options>)
    return source;
  else if constexpr (already_there<Source, Options> &&
                     !std::is_const_v<typename Source::value_type>)
    return typename Source::host_mirror_type(source);
  else
    return detail::allocate_mirror(options, source);
}

template <class Options, class Source>
auto mirror_and_copy(const Options& options, const Source& source, const char* name = "") {
  static_assert(HasMemorySpace<Options>,
                "create_mirror_view_and_copy needs a memory space among its view_alloc options.");
  if constexpr (already_there<Source, Options>) {
    // Programs read the result at once, as they would a copy.
    if constexpr (!HasInstance<Options>) Kokkos::fence("Kokkos::create_mirror_view_and_copy");
    return source;
  } else {
    using Mirror = typename MirrorFor<Source, Options>::type;
    using Space = SpaceOf<typename Mirror::execution_space, Options>;
    // Bytes overwrite raw memory, but an assignment needs an object to assign to.
    Mirror mirror;
    if constexpr (copied_as_bytes<typename Mirror::value_type, memory_of<Mirror>,
                                  memory_of<Source>> &&
                  !has_option<Options, WithoutInitializing_t>)
      mirror =
          detail::allocate_mirror(Kokkos::view_alloc(options, WithoutInitializing), source, name);
    else
      mirror = detail::allocate_mirror(options, source, name);
    detail::copy_view<Space::backend>(detail::order_of<Space>(options), mirror, source);
    return mirror;
  }
}

}  // namespace detail

// create_mirror always allocates.

template <class Data, class... Properties>
auto create_mirror(const View<Data, Properties...>& source) {
  return detail::allocate_mirror(detail::ViewOptions<>{}, source);
}

template <class Data, class... Properties>
auto create_mirror(detail::WithoutInitializing_t flag, const View<Data, Properties...>& source) {
  return detail::allocate_mirror(view_alloc(flag), source);
}

template <detail::AnySpace Space, class Data, class... Properties>
auto create_mirror(const Space& /*space*/, const View<Data, Properties...>& source) {
  return detail::allocate_mirror(detail::OptionsIn<Space>{}, source);
}

template <detail::AnySpace Space, class Data, class... Properties>
auto create_mirror(detail::WithoutInitializing_t /*flag*/, const Space& /*space*/,
                   const View<Data, Properties...>& source) {
  return detail::allocate_mirror(detail::OptionsIn<Space, detail::WithoutInitializing_t>{}, source);
}

template <detail::AnyViewOptions Options, class Data, class... Properties>
auto create_mirror(const Options& options, const View<Data, Properties...>& source) {
  return detail::allocate_mirror(options, source);
}

// create_mirror_view allocates only if the source is in other memory.

template <class Data, class... Properties>
auto create_mirror_view(const View<Data, Properties...>& source) {
  return detail::mirror_view(detail::ViewOptions<>{}, source);
}

template <class Data, class... Properties>
auto create_mirror_view(detail::WithoutInitializing_t flag,
                        const View<Data, Properties...>& source) {
  return detail::mirror_view(view_alloc(flag), source);
}

template <detail::AnySpace Space, class Data, class... Properties>
auto create_mirror_view(const Space& /*space*/, const View<Data, Properties...>& source) {
  return detail::mirror_view(detail::OptionsIn<Space>{}, source);
}

template <detail::AnySpace Space, class Data, class... Properties>
auto create_mirror_view(detail::WithoutInitializing_t /*flag*/, const Space& /*space*/,
                        const View<Data, Properties...>& source) {
  return detail::mirror_view(detail::OptionsIn<Space, detail::WithoutInitializing_t>{}, source);
}

template <detail::AnyViewOptions Options, class Data, class... Properties>
auto create_mirror_view(const Options& options, const View<Data, Properties...>& source) {
  return detail::mirror_view(options, source);
}

// create_mirror_view_and_copy also fills what it allocates.

template <class Data, class... Properties>
auto create_mirror_view_and_copy(const View<Data, Properties...>& source) {
  using Host = typename View<Data, Properties...>::host_mirror_space;
  return detail::mirror_and_copy(detail::OptionsIn<Host>{}, source);
}

template <detail::AnySpace Space, class Data, class... Properties>
auto create_mirror_view_and_copy(const Space& /*space*/, const View<Data, Properties...>& source,
                                 detail::Label name = "") {
  return detail::mirror_and_copy(detail::OptionsIn<Space>{}, source, name.c_str());
}

template <detail::AnyViewOptions Options, class Data, class... Properties>
auto create_mirror_view_and_copy(const Options& options, const View<Data, Properties...>& source) {
  return detail::mirror_and_copy(options, source);
}

}  // namespace Kokkos

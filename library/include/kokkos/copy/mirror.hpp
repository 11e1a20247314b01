// Mirrors: arrays with the shape of another, in a given memory space or on the host. The rules are
// written once, for View and for the containers that resemble it.
#pragma once

#include <kokkos/copy/deep_copy.hpp>

#include <type_traits>
#include <utility>

namespace Kokkos {
namespace detail {

// Each kind of array specialises this with:
//   Self                                     the array
//   In<MemorySpace>                          the type of a mirror there
//   allocate<Mirror>(options, source, name)  a mirror, labelled `name` unless that is empty
//   copy(to, from, instance...)              a deep_copy
template <class Array>
struct ArrayOps;

template <class Data, class... Properties>
struct ArrayOps<View<Data, Properties...>> {
  using Self = View<Data, Properties...>;

  template <class MemorySpace>
  using In = Respelled<Self, View, typename Self::non_const_data_type, typename Self::array_layout,
                       MemorySpace>;

  template <class Mirror, class Options>
  static Mirror allocate(const Options& options, const Self& source, const char* name) {
    return ViewAccess::allocate<Mirror>(
        options, mirror_label(ViewAccess::tracker(source).record(), name).c_str(),
        ViewAccess::mapping(source), source.accessor());
  }

  template <class To, class... Instance>
  static void copy(const To& to, const Self& from, const Instance&... instance) {
    Kokkos::deep_copy(instance..., to, from);
  }
};

// The array that an argument stands for. A class that is derived from a View counts as that View.
template <class Data, class... Properties>
View<Data, Properties...> array_type(const View<Data, Properties...>*);
template <class Container>
  requires(!is_view_v<Container>)
typename ArrayOps<Container>::Self array_type(const Container*);

template <class T>
using ArrayOf = decltype(detail::array_type(static_cast<const T*>(nullptr)));

template <class T>
concept Mirrorable = requires { typename ArrayOf<T>; };

// What may come before the source.
template <class T>
concept MirrorOption = AnySpace<T> || AnyViewOptions<T> || OptionFlag<T>;

template <class Space, class... Flags>
using OptionsIn = ViewOptions<MemoryOption<typename Space::memory_space>, Flags...>;

// Before the source of a mirror, a space stands for its memory.
template <class Option>
auto mirror_options([[maybe_unused]] const Option& option) {
  if constexpr (AnySpace<Option>)
    return OptionsIn<Option>{};
  else
    return Kokkos::view_alloc(option);
}

// In the memory space that the options name, or else on the host.
template <class Source, class Options>
struct MirrorFor {
  using type = typename Source::host_mirror_type;
};
template <class Source, HasMemorySpace Options>
struct MirrorFor<Source, Options> {
  using type = typename ArrayOps<Source>::template In<decltype(detail::memory_option(
      std::declval<Options>()))>;
};

template <class Source, class Options>
inline constexpr bool already_there =
    std::is_same_v<typename Source::memory_space,
                   typename MirrorFor<Source, Options>::type::memory_space>;

template <class Source, class Options>
auto allocate_mirror(const Options& options, const Source& source, const char* name = "") {
  static_assert(!has_option<Options, AllowPadding_t>,
                "A mirror has the padding of its source. Leave AllowPadding out of view_alloc.");
  if constexpr (has_option<Options, LabelOption>) name = detail::label_option(options);
  return ArrayOps<Source>::template allocate<typename MirrorFor<Source, Options>::type>(
      options, source, name);
}

// Tells tools of a mirror that needs no memory here, though it would on a GPU.
template <class Source>
void report_shared_mirror([[maybe_unused]] const Source& source) {
  if constexpr (is_view_v<Source>)
    if (hooks::active) hooks::shared_mirror(ViewAccess::tracker(source).record());
}

// The source itself if it is in the right memory. A host mirror must also be writable, as programs
// go on to copy into it.
template <class Source, class Options>
auto mirror_view([[maybe_unused]] const Options& options, const Source& source) {
  if constexpr (already_there<Source, Options> &&
                (HasMemorySpace<Options> || !std::is_const_v<typename Source::value_type>))
    detail::report_shared_mirror(source);
  if constexpr (already_there<Source, Options> && HasMemorySpace<Options>)
    return source;
  else if constexpr (already_there<Source, Options> &&
                     !std::is_const_v<typename Source::value_type>)
    return typename Source::host_mirror_type(source);
  else
    return detail::allocate_mirror(options, source);
}

template <class Source, class Options>
auto mirror_and_copy([[maybe_unused]] const Options& options, const Source& source,
                     [[maybe_unused]] const char* name = "") {
  static_assert(HasMemorySpace<Options>,
                "create_mirror_view_and_copy needs a memory space among its view_alloc options.");
  if constexpr (already_there<Source, Options>) {
    // Programs read the result at once, as they would a copy.
    if constexpr (!HasInstance<Options>) Kokkos::fence("Kokkos::create_mirror_view_and_copy");
    detail::report_shared_mirror(source);
    return source;
  } else {
    using Mirror = typename MirrorFor<Source, Options>::type;
    // Bytes overwrite raw memory, but an assignment needs an object to assign to.
    constexpr bool raw =
        copied_as_bytes<StoredIn<Mirror>, memory_of<Mirror>, memory_of<Source>> &&
        (!HasCustomLayout<Source> || std::is_trivially_copyable_v<StoredIn<Mirror>>);
    Mirror mirror;
    if constexpr (raw && !has_option<Options, WithoutInitializing_t>)
      mirror =
          detail::allocate_mirror(Kokkos::view_alloc(options, WithoutInitializing), source, name);
    else
      mirror = detail::allocate_mirror(options, source, name);
    if constexpr (HasInstance<Options>)
      ArrayOps<Source>::copy(mirror, source, detail::instance_option(options));
    else
      ArrayOps<Source>::copy(mirror, source);
    return mirror;
  }
}

}  // namespace detail

// In all of these, `source` is a View, an OffsetView, a DynRankView or a DynamicView. `option` is a
// space, WithoutInitializing or the result of view_alloc. With no memory space, it is the host's.

// A new array with the shape, layout and accessor of `source`, and writable elements. It copies
// none.
template <detail::Mirrorable Source>
auto create_mirror(const Source& source) {
  return detail::allocate_mirror<detail::ArrayOf<Source>>(detail::ViewOptions<>{}, source);
}

template <detail::MirrorOption Option, detail::Mirrorable Source>
auto create_mirror(const Option& option, const Source& source) {
  return detail::allocate_mirror<detail::ArrayOf<Source>>(detail::mirror_options(option), source);
}

template <detail::AnySpace Space, detail::Mirrorable Source>
auto create_mirror(detail::WithoutInitializing_t /*flag*/, const Space& /*space*/,
                   const Source& source) {
  return detail::allocate_mirror<detail::ArrayOf<Source>>(
      detail::OptionsIn<Space, detail::WithoutInitializing_t>{}, source);
}

// As create_mirror, but shares the elements of a source that is in that memory already. A deep_copy
// between the two then costs nothing, so the same code serves a GPU and a host.
//
//   auto host = Kokkos::create_mirror_view(x);
//   host(0) = 1;
//   Kokkos::deep_copy(x, host);
template <detail::Mirrorable Source>
auto create_mirror_view(const Source& source) {
  return detail::mirror_view<detail::ArrayOf<Source>>(detail::ViewOptions<>{}, source);
}

template <detail::MirrorOption Option, detail::Mirrorable Source>
auto create_mirror_view(const Option& option, const Source& source) {
  return detail::mirror_view<detail::ArrayOf<Source>>(detail::mirror_options(option), source);
}

template <detail::AnySpace Space, detail::Mirrorable Source>
auto create_mirror_view(detail::WithoutInitializing_t /*flag*/, const Space& /*space*/,
                        const Source& source) {
  return detail::mirror_view<detail::ArrayOf<Source>>(
      detail::OptionsIn<Space, detail::WithoutInitializing_t>{}, source);
}

// As create_mirror_view, and the result holds the source's values. It waits for all earlier work,
// unless view_alloc names an instance to queue the copy on.
template <detail::Mirrorable Source>
auto create_mirror_view_and_copy(const Source& source) {
  using Array = detail::ArrayOf<Source>;
  return detail::mirror_and_copy<Array>(detail::OptionsIn<typename Array::host_mirror_space>{},
                                        source);
}

template <detail::MirrorOption Option, detail::Mirrorable Source>
auto create_mirror_view_and_copy(const Option& option, const Source& source,
                                 detail::Label name = "") {
  return detail::mirror_and_copy<detail::ArrayOf<Source>>(detail::mirror_options(option), source,
                                                          name.c_str());
}

}  // namespace Kokkos

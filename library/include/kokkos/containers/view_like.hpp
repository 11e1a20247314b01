// What OffsetView, DynRankView and DynamicView share: one set of mirror and deep_copy functions,
// in the forms that a View has, over the few operations that each of them supplies.
#pragma once

#include <kokkos/copy/mirror.hpp>

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

namespace Kokkos {
namespace detail {

// Each container specialises this with:
//   Self                                     the container
//   In<MemorySpace>                          the type of a mirror there
//   allocate<Mirror>(options, source, name)  a mirror, labelled `name` unless that is empty
//   copy(to, from, instance...)              where one of the two may be a View
//   fill(to, value, instance...)
template <class Container>
struct Operations;

template <class T>
concept ViewLike = requires { typename Operations<T>::Self; };

template <class To, class From>
concept CopiesViewLike =
    (ViewLike<To> && (ViewLike<From> || is_view_v<From>)) || (is_view_v<To> && ViewLike<From>);

template <class To, class From>
using OperationsOfEither = Operations<std::conditional_t<ViewLike<To>, To, From>>;

template <class Source, class Options>
struct ViewLikeMirror {
  using type = typename Source::host_mirror_type;
};
template <class Source, HasMemorySpace Options>
struct ViewLikeMirror<Source, Options> {
  using type = typename Operations<Source>::template In<decltype(detail::memory_option(
      std::declval<Options>()))>;
};

// The rules are those of a View's mirrors, in copy/mirror.hpp.
template <class Options, class Source>
struct Mirroring {
  using Mirror = typename ViewLikeMirror<Source, Options>::type;
  static constexpr bool there =
      std::is_same_v<typename Source::memory_space, typename Mirror::memory_space>;

  template <class AnyOptions>
  static Mirror allocate(const AnyOptions& options, const Source& source, const char* name = "") {
    if constexpr (has_option<AnyOptions, LabelOption>) name = detail::label_option(options);
    return Operations<Source>::template allocate<Mirror>(options, source, name);
  }

  static auto share_or_allocate([[maybe_unused]] const Options& options, const Source& source) {
    if constexpr (there && HasMemorySpace<Options>)
      return source;
    else if constexpr (there && !std::is_const_v<typename Source::value_type>)
      return Mirror(source);
    else
      return allocate(options, source);
  }

  static auto share_or_copy([[maybe_unused]] const Options& options, const Source& source,
                            [[maybe_unused]] const char* name = "") {
    static_assert(HasMemorySpace<Options>,
                  "create_mirror_view_and_copy needs a memory space among its view_alloc options.");
    if constexpr (there) {
      if constexpr (!HasInstance<Options>) Kokkos::fence("Kokkos::create_mirror_view_and_copy");
      return source;
    } else {
      Mirror mirror;
      if constexpr (copied_as_bytes<typename Mirror::value_type, memory_of<Mirror>,
                                    memory_of<Source>> &&
                    !has_option<Options, WithoutInitializing_t>)
        mirror = allocate(Kokkos::view_alloc(options, WithoutInitializing), source, name);
      else
        mirror = allocate(options, source, name);
      if constexpr (HasInstance<Options>)
        Operations<Source>::copy(mirror, source, detail::instance_option(options));
      else
        Operations<Source>::copy(mirror, source);
      return mirror;
    }
  }
};

// Before the source of a mirror, a space stands for its memory.
template <class Option>
auto mirror_options([[maybe_unused]] const Option& option) {
  if constexpr (AnySpace<Option>)
    return OptionsIn<Option>{};
  else
    return Kokkos::view_alloc(option);
}

template <class Source, class Option>
using MirroringWith = Mirroring<decltype(detail::mirror_options(std::declval<Option>())), Source>;

// The base of a container that is one View, indexed in another way.
template <class Inner, class Traits>
class ViewFront : public Traits {
 public:
  using traits = Traits;
  using element_type = typename Traits::value_type;
  using pointer_type = element_type*;
  using data_handle_type = pointer_type;
  using reference_type = typename Inner::reference_type;
  using reference = reference_type;
  using index_type = std::size_t;
  using rank_type = std::size_t;
  static constexpr bool reference_type_is_lvalue_reference =
      Inner::reference_type_is_lvalue_reference;

  KOKKOS_FUNCTION constexpr pointer_type data() const { return view_.data(); }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return view_.is_allocated(); }
  KOKKOS_FUNCTION int use_count() const { return view_.use_count(); }
  std::string label() const { return view_.label(); }

  KOKKOS_FUNCTION constexpr std::size_t extent(std::size_t r) const { return view_.extent(r); }
  KOKKOS_FUNCTION constexpr int extent_int(std::size_t r) const { return view_.extent_int(r); }
  KOKKOS_FUNCTION constexpr std::size_t size() const { return view_.size(); }
  KOKKOS_FUNCTION constexpr std::size_t span() const { return view_.span(); }
  KOKKOS_FUNCTION constexpr bool span_is_contiguous() const { return view_.span_is_contiguous(); }

  template <SizeLike Dimension>
  KOKKOS_FUNCTION constexpr std::size_t stride(Dimension r) const {
    return view_.stride(r);
  }
  KOKKOS_FUNCTION constexpr std::size_t stride_0() const { return stride(0); }
  KOKKOS_FUNCTION constexpr std::size_t stride_1() const { return stride(1); }
  KOKKOS_FUNCTION constexpr std::size_t stride_2() const { return stride(2); }
  KOKKOS_FUNCTION constexpr std::size_t stride_3() const { return stride(3); }
  KOKKOS_FUNCTION constexpr std::size_t stride_4() const { return stride(4); }
  KOKKOS_FUNCTION constexpr std::size_t stride_5() const { return stride(5); }
  KOKKOS_FUNCTION constexpr std::size_t stride_6() const { return stride(6); }
  KOKKOS_FUNCTION constexpr std::size_t stride_7() const { return stride(7); }

 protected:
  ViewFront() = default;
  KOKKOS_FUNCTION explicit ViewFront(Inner view) : view_(static_cast<Inner&&>(view)) {}

  Inner view_;
};

// A View of type `Mirror` with the shape of `source`, labelled as its mirror.
template <class Mirror, class Options, class Source>
Mirror allocate_like(const Options& options, const Source& source, const char* name) {
  return ViewAccess::allocate<Mirror>(
      options, mirror_label(ViewAccess::tracker(source).record(), name).c_str(),
      ViewAccess::mapping(source));
}

}  // namespace detail

// `option` is a space, WithoutInitializing or the result of view_alloc.

template <class Option, detail::ViewLike Source>
auto create_mirror(const Option& option, const Source& source) {
  return detail::MirroringWith<Source, Option>::allocate(detail::mirror_options(option), source);
}
template <detail::ViewLike Source>
auto create_mirror(const Source& source) {
  return Kokkos::create_mirror(view_alloc(), source);
}
template <detail::AnySpace Space, detail::ViewLike Source>
auto create_mirror(detail::WithoutInitializing_t flag, const Space& space, const Source& source) {
  return Kokkos::create_mirror(Kokkos::view_alloc(flag, detail::mirror_options(space)), source);
}

template <class Option, detail::ViewLike Source>
auto create_mirror_view(const Option& option, const Source& source) {
  return detail::MirroringWith<Source, Option>::share_or_allocate(detail::mirror_options(option),
                                                                  source);
}
template <detail::ViewLike Source>
auto create_mirror_view(const Source& source) {
  return Kokkos::create_mirror_view(view_alloc(), source);
}
template <detail::AnySpace Space, detail::ViewLike Source>
auto create_mirror_view(detail::WithoutInitializing_t flag, const Space& space,
                        const Source& source) {
  return Kokkos::create_mirror_view(Kokkos::view_alloc(flag, detail::mirror_options(space)),
                                    source);
}

template <class Option, detail::ViewLike Source>
auto create_mirror_view_and_copy(const Option& option, const Source& source,
                                 detail::Label name = "") {
  return detail::MirroringWith<Source, Option>::share_or_copy(detail::mirror_options(option),
                                                              source, name.c_str());
}
template <detail::ViewLike Source>
auto create_mirror_view_and_copy(const Source& source) {
  return Kokkos::create_mirror_view_and_copy(typename Source::host_mirror_space::memory_space(),
                                             source);
}

template <class To, class From>
  requires detail::CopiesViewLike<To, From>
void deep_copy(const To& to, const From& from) {
  detail::OperationsOfEither<To, From>::copy(to, from);
}
template <detail::AnyExecutionSpace Space, class To, class From>
  requires detail::CopiesViewLike<To, From>
void deep_copy(const Space& space, const To& to, const From& from) {
  detail::OperationsOfEither<To, From>::copy(to, from, space);
}

template <detail::ViewLike To>
void deep_copy(const To& to, typename To::const_value_type& value) {
  detail::Operations<To>::fill(to, value);
}
template <detail::AnyExecutionSpace Space, detail::ViewLike To>
void deep_copy(const Space& space, const To& to, typename To::const_value_type& value) {
  detail::Operations<To>::fill(to, value, space);
}

}  // namespace Kokkos

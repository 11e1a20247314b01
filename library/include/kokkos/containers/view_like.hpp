// What OffsetView, DynRankView and DynamicView share: the forms of deep_copy, and a base for those
// that wrap one View. Their mirrors come from copy/mirror.hpp.
#pragma once

#include <kokkos/copy/mirror.hpp>

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

namespace Kokkos {
namespace detail {

// A container's ArrayOps also has fill(to, value, instance...), and its copy() takes a View on
// either side.
template <class T>
concept ViewLike = !is_view_v<T> && requires { typename ArrayOps<T>::Self; };

template <class To, class From>
concept CopiesViewLike =
    (ViewLike<To> && (ViewLike<From> || is_view_v<From>)) || (is_view_v<To> && ViewLike<From>);

template <class To, class From>
using OpsOfEither = ArrayOps<std::conditional_t<ViewLike<To>, To, From>>;

// The base of a container that is one View, indexed in another way.
template <class Inner, class Traits>
class ViewWrapper : public Traits, public ShapeShorthands<ViewWrapper<Inner, Traits>> {
 public:
  using traits = Traits;
  using element_type = typename Traits::value_type;
  using pointer_type = typename Inner::pointer_type;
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
  KOKKOS_FUNCTION constexpr std::size_t size() const { return view_.size(); }
  KOKKOS_FUNCTION constexpr std::size_t span() const { return view_.span(); }
  KOKKOS_FUNCTION constexpr bool span_is_contiguous() const { return view_.span_is_contiguous(); }

  template <SizeLike Dimension>
  KOKKOS_FUNCTION constexpr std::size_t stride(Dimension r) const {
    return view_.stride(r);
  }
  template <class Integer>
  KOKKOS_FUNCTION void stride(Integer* strides) const {
    view_.stride(strides);
  }

 protected:
  ViewWrapper() = default;
  KOKKOS_FUNCTION explicit ViewWrapper(Inner view) : view_(static_cast<Inner&&>(view)) {}

  Inner view_;
};

}  // namespace detail

// These wait, and take an instance, as deep_copy of Views does.

template <class To, class From>
  requires detail::CopiesViewLike<To, From>
void deep_copy(const To& to, const From& from) {
  detail::OpsOfEither<To, From>::copy(to, from);
}
template <detail::AnyExecutionSpace Space, class To, class From>
  requires detail::CopiesViewLike<To, From>
void deep_copy(const Space& space, const To& to, const From& from) {
  detail::OpsOfEither<To, From>::copy(to, from, space);
}

template <detail::ViewLike To>
void deep_copy(const To& to, typename To::const_value_type& value) {
  detail::ArrayOps<To>::fill(to, value);
}
template <detail::AnyExecutionSpace Space, detail::ViewLike To>
void deep_copy(const Space& space, const To& to, typename To::const_value_type& value) {
  detail::ArrayOps<To>::fill(to, value, space);
}

}  // namespace Kokkos

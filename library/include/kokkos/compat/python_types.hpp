// The one spelling of a View's type under which pykokkos-base registers it with Python.
#pragma once

#include <kokkos/view/view.hpp>

#include <type_traits>

namespace Kokkos::Experimental {

// A View or DynRankView by its layout, its memory space and, if it has any, its memory traits.
template <class Array>
struct python_view_type : python_view_type<std::remove_cvref_t<Array>> {};

template <template <class, class...> class Kind, class Data, class... Properties>
struct python_view_type<Kind<Data, Properties...>> {
 private:
  using Traits = ViewTraits<Data, Properties...>;
  template <class... Flags>
  using With = Kind<Data, typename Traits::array_layout, typename Traits::memory_space, Flags...>;

 public:
  using type = std::conditional_t<Traits::memory_traits::impl_value == 0, With<>,
                                  With<typename Traits::memory_traits>>;
};

template <class Array>
using python_view_type_t = typename python_view_type<Array>::type;

// Shares the elements.
template <class Array>
python_view_type_t<Array> as_python_type(const Array& array) {
  return array;
}

}  // namespace Kokkos::Experimental

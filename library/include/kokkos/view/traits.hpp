// ViewTraits: takes a View's template arguments apart.
#pragma once

#include <kokkos/view/accessors.hpp>
#include <kokkos/view/concepts.hpp>
#include <kokkos/view/layouts.hpp>
#include <kokkos/view/memory_traits.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos {
namespace detail {

// The extents that a data type names, one for each index, with 0 for one given at run time.
template <std::size_t... Static>
struct Extents {
  static constexpr std::size_t rank = sizeof...(Static);
  static constexpr std::size_t rank_dynamic = (std::size_t{0} + ... + (Static == 0));

  KOKKOS_FUNCTION static constexpr std::size_t static_extent([[maybe_unused]] std::size_t r) {
    [[maybe_unused]] std::size_t position = 0;
    std::size_t found = 0;
    ((found = position++ == r ? Static : found), ...);
    return found;
  }

  KOKKOS_FUNCTION static constexpr Shape shape() { return {rank, {Static...}, {}}; }
};

// `double**[3]` becomes the value type double and Extents<0, 0, 3>.
template <class Data, std::size_t... Static>
struct ParseData {
  using value = Data;
  using extents = Extents<Static...>;
};
template <class Data, std::size_t... Static>
struct ParseData<Data*, Static...> : ParseData<Data, 0, Static...> {};
template <class Data, std::size_t N, std::size_t... Static>
struct ParseData<Data[N], Static...> : ParseData<Data, Static..., N> {};

// The reverse of ParseData.
template <class Value, class Extents>
struct SpellData {
  using type = Value;
};
template <class Value, std::size_t... Rest>
struct SpellData<Value, Extents<0, Rest...>> : SpellData<Value*, Extents<Rest...>> {};
template <class Value, std::size_t N, std::size_t... Rest>
  requires(N > 0)
struct SpellData<Value, Extents<N, Rest...>> {
  using type = typename SpellData<Value, Extents<Rest...>>::type[N];
};

template <class Value, std::size_t Rank>
struct SpellDynamicData : SpellDynamicData<Value*, Rank - 1> {};
template <class Value>
struct SpellDynamicData<Value, 0> {
  using type = Value;
};

// Sorts the optional properties into their places. `void` stands for one that was left out.
template <class Layout, class Space, class Flags, class Accessor, class... Properties>
struct ViewProperties {
  static_assert(sizeof...(Properties) == 0,
                "A View's properties are a layout, a space, memory traits and an accessor: each is "
                "optional, and they come in that order.");
  using space = std::conditional_t<std::is_void_v<Space>, DefaultExecutionSpace, Space>;
  using layout = std::conditional_t<std::is_void_v<Layout>,
                                    typename space::execution_space::array_layout, Layout>;
  using flags = std::conditional_t<std::is_void_v<Flags>, MemoryTraits<>, Flags>;
  using accessor = Accessor;
  using mirror_space = HostMirrorSpace<
      std::conditional_t<std::is_void_v<Space>, space, typename space::memory_space>>;
  static_assert(std::is_void_v<Accessor> || !flags::is_atomic,
                "A View has one accessor, and the Atomic trait is one. Leave either out.");
};
template <class Layout, class Space, class Flags, class Accessor, class... Rest>
struct ViewProperties<Layout, Space, Flags, Accessor, void, Rest...>
    : ViewProperties<Layout, Space, Flags, Accessor, Rest...> {};
template <class Next, class... Rest>
  requires(is_array_layout_v<Next> && !Experimental::LayoutPolicy<Next>)
struct ViewProperties<void, void, void, void, Next, Rest...>
    : ViewProperties<typename Next::array_layout, void, void, void, Rest...> {};
template <Experimental::LayoutPolicy Next, class... Rest>
struct ViewProperties<void, void, void, void, Next, Rest...>
    : ViewProperties<Next, void, void, void, Rest...> {};
template <class Layout, class Next, class... Rest>
  requires is_space_v<Next>
struct ViewProperties<Layout, void, void, void, Next, Rest...>
    : ViewProperties<Layout, std::remove_cv_t<Next>, void, void, Rest...> {};
template <class Layout, class Space, class Next, class... Rest>
  requires is_memory_traits_v<Next>
struct ViewProperties<Layout, Space, void, void, Next, Rest...>
    : ViewProperties<Layout, Space, typename Next::memory_traits, void, Rest...> {};
template <class Layout, class Space, class Flags, Experimental::AccessorPolicy Next, class... Rest>
struct ViewProperties<Layout, Space, Flags, void, Next, Rest...>
    : ViewProperties<Layout, Space, Flags, Next, Rest...> {};

// Spells a View, or a container with a View's arguments, with `Accessor` last unless it is void.
template <class Accessor>
struct WithAccessor {
  template <template <class, class...> class Array, class Data, class... Properties>
  using type = Array<Data, Properties..., Accessor>;
};
template <>
struct WithAccessor<void> {
  template <template <class, class...> class Array, class Data, class... Properties>
  using type = Array<Data, Properties...>;
};

// The same with the accessor that `Traits` names. One that the element type chose is chosen anew.
template <class Traits, template <class, class...> class Array, class Data, class... Properties>
using Respelled =
    typename WithAccessor<typename Traits::impl_named_accessor>::template type<Array, Data,
                                                                               Properties...>;

// The accessor that an element type asks of every View that holds it, or void. This is how a number
// with derivatives gets a View of plain numbers; see compat/custom_elements.hpp.
template <class Value, class Layout, class Device, class Flags>
struct ElementChoice {
  using accessor = void;
};

template <class Layout>
concept BuiltInLayout = std::is_same_v<Layout, LayoutRight> || std::is_same_v<Layout, LayoutLeft> ||
                        std::is_same_v<Layout, LayoutStride>;

// These take ViewTraits, or a View. The elements of a plain View are its memory, at fixed strides,
// which is what compiled code can copy and fill.
template <class Traits>
concept HasCustomLayout = !BuiltInLayout<typename Traits::array_layout>;
template <class Traits>
concept HasCustomAccessor = !std::is_void_v<typename Traits::impl_custom_accessor>;
template <class Traits>
concept PlainView = !HasCustomLayout<Traits> && !HasCustomAccessor<Traits>;

}  // namespace detail

// The element type, extents, layout, spaces and memory traits that a View's arguments stand for,
// with the defaults filled in.
template <class DataType, class... Properties>
struct ViewTraits {
 private:
  using properties = detail::ViewProperties<void, void, void, void, Properties...>;

 public:
  using dimension = typename detail::ParseData<DataType>::extents;

  using value_type = typename detail::ParseData<DataType>::value;
  using const_value_type = const value_type;
  using non_const_value_type = std::remove_const_t<value_type>;

  using data_type = DataType;
  using const_data_type = typename detail::SpellData<const_value_type, dimension>::type;
  using non_const_data_type = typename detail::SpellData<non_const_value_type, dimension>::type;

  using scalar_array_type = data_type;
  using const_scalar_array_type = const_data_type;
  using non_const_scalar_array_type = non_const_data_type;
  using specialize = void;

  using array_layout = typename properties::layout;
  using execution_space = typename properties::space::execution_space;
  using memory_space = typename properties::space::memory_space;
  using device_type = Device<execution_space, memory_space>;
  using memory_traits = typename properties::flags;
  using host_mirror_space = typename properties::mirror_space;
  using size_type = typename memory_space::size_type;

  // Each is void if there is none. The one that the View names comes before its elements' choice.
  using impl_named_accessor = typename properties::accessor;
  using impl_chosen_accessor = typename detail::ElementChoice<value_type, array_layout, device_type,
                                                              memory_traits>::accessor;
  using impl_custom_accessor = std::conditional_t<std::is_void_v<impl_named_accessor>,
                                                  impl_chosen_accessor, impl_named_accessor>;
  static constexpr bool impl_is_customized = !std::is_void_v<impl_chosen_accessor>;

  static constexpr unsigned rank = dimension::rank;
  static constexpr unsigned rank_dynamic = dimension::rank_dynamic;

  static constexpr bool is_hostspace = std::is_same_v<memory_space, HostSpace>;
  static constexpr bool is_managed = !memory_traits::is_unmanaged;
  static constexpr bool is_random_access = memory_traits::is_random_access;

  static_assert(rank <= detail::max_rank, "A View has at most 8 dimensions.");
};

// Whether T is a View, const or not. The containers that resemble one are not.
template <class T>
inline constexpr bool is_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_view_v<View<DataType, Properties...>> = true;
template <class T>
inline constexpr bool is_view_v<const T> = is_view_v<T>;
template <class T>
struct is_view : std::bool_constant<is_view_v<T>> {};

}  // namespace Kokkos

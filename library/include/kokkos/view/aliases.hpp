// The types that a View offers under member names, beyond those of ViewTraits.
#pragma once

#include <kokkos/view/atomic_reference.hpp>
#include <kokkos/view/mdspan_types.hpp>
#include <kokkos/view/traits.hpp>

namespace Kokkos::detail {

// Serves both spellings: the constant `View::rank` and the call `View::rank()`.
template <std::size_t N>
struct RankConstant : std::integral_constant<std::size_t, N> {
  KOKKOS_FUNCTION constexpr operator std::size_t() const { return N; }
  KOKKOS_FUNCTION constexpr std::size_t operator()() const { return N; }
};

template <class DataType, class... Properties>
class ViewAliases : public ViewTraits<DataType, Properties...> {
  using Traits = ViewTraits<DataType, Properties...>;
  using Value = typename Traits::value_type;
  using ConstData = typename Traits::const_data_type;
  using RuntimeData = typename SpellDynamicData<Value, Traits::rank>::type;
  using RuntimeConstData = typename SpellDynamicData<const Value, Traits::rank>::type;
  using Own = typename Traits::device_type;
  using Anywhere = Device<typename Traits::execution_space, AnonymousSpace>;

  template <class Data>
  using WithData = View<Data, typename Traits::array_layout, Own, typename Traits::memory_traits>;

  // One spelling for all Views that behave alike, so that a template is instantiated once for them.
  template <class Data, class Space>
  using Uniform =
      View<Data, std::conditional_t<Traits::rank == 0, LayoutLeft, typename Traits::array_layout>,
           Space, MemoryTraits<>>;

 public:
  using traits = Traits;

  using element_type = Value;
  using pointer_type = Value*;
  using data_handle_type = Value*;
  using reference_type =
      std::conditional_t<Traits::memory_traits::is_atomic, AtomicReference<Value>, Value&>;
  using reference = reference_type;
  using index_type = std::size_t;
  using rank_type = std::size_t;

  using extents_type = typename SpanExtents<typename Traits::dimension>::type;
  using layout_type = SpanLayout<typename Traits::array_layout>;
  using mapping_type = typename layout_type::template mapping<extents_type>;
  using accessor_type = default_accessor<Value>;
  using mdspan_type = mdspan<Value, extents_type, layout_type>;

  using type = WithData<DataType>;
  using array_type = type;
  using const_type = WithData<ConstData>;
  using non_const_type = WithData<typename Traits::non_const_data_type>;
  using host_mirror_type =
      View<typename Traits::non_const_data_type, typename Traits::array_layout,
           Device<DefaultHostExecutionSpace, typename Traits::host_mirror_space::memory_space>>;
  using HostMirror = host_mirror_type;

  using uniform_type = Uniform<DataType, Own>;
  using uniform_const_type = Uniform<ConstData, Own>;
  using uniform_runtime_type = Uniform<RuntimeData, Own>;
  using uniform_runtime_const_type = Uniform<RuntimeConstData, Own>;
  using uniform_nomemspace_type = Uniform<DataType, Anywhere>;
  using uniform_const_nomemspace_type = Uniform<ConstData, Anywhere>;
  using uniform_runtime_nomemspace_type = Uniform<RuntimeData, Anywhere>;
  using uniform_runtime_const_nomemspace_type = Uniform<RuntimeConstData, Anywhere>;

  static constexpr bool reference_type_is_lvalue_reference = !Traits::memory_traits::is_atomic;
  static constexpr RankConstant<Traits::rank> rank{};
  static constexpr RankConstant<Traits::rank_dynamic> rank_dynamic{};
  static constexpr RankConstant<Traits::rank> Rank{};
};

}  // namespace Kokkos::detail

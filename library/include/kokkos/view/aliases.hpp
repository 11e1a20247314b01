// The members that a View inherits: its type aliases beyond those of ViewTraits, and shorthands.
#pragma once

#include <kokkos/view/mdspan_types.hpp>
#include <kokkos/view/traits.hpp>

namespace Kokkos::detail {

// Serves both spellings: the constant `View::rank` and the call `View::rank()`.
template <std::size_t N>
struct RankConstant : std::integral_constant<std::size_t, N> {
  KOKKOS_FUNCTION constexpr operator std::size_t() const { return N; }
  KOKKOS_FUNCTION constexpr std::size_t operator()() const { return N; }
};

// The accessor that a View's traits stand for.
template <class Traits>
using AccessorOf =
    std::conditional_t<HasCustomAccessor<Traits>, typename Traits::impl_custom_accessor,
                       std::conditional_t<Traits::memory_traits::is_atomic,
                                          AtomicAccessor<typename Traits::value_type>,
                                          default_accessor<typename Traits::value_type>>>;

// What indexing gives. It is `reference_type`, less the kind of an atomic reference.
template <class Traits>
using ReferenceOf =
    typename AccessTypes<typename Traits::value_type, AccessorOf<Traits>>::reference;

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
  using WithData = Respelled<Traits, View, Data, typename Traits::array_layout, Own,
                             typename Traits::memory_traits>;

  // Views that differ only in how their arguments are spelled have the same uniform types, so a
  // template that takes those is instantiated once for them all.
  template <class Data, class Space>
  using Uniform =
      Respelled<Traits, View, Data,
                std::conditional_t<Traits::rank == 0, LayoutLeft, typename Traits::array_layout>,
                Space, MemoryTraits<>>;

 public:
  using traits = Traits;

  using element_type = Value;
  using accessor_type = AccessorOf<Traits>;
  using pointer_type = typename AccessTypes<Value, accessor_type>::stored*;
  using data_handle_type =
      std::conditional_t<std::is_pointer_v<typename accessor_type::data_handle_type>, pointer_type,
                         typename accessor_type::data_handle_type>;
  using reference_type = std::conditional_t<
      std::is_same_v<accessor_type, AtomicAccessor<Value>>,
      AtomicReference<Value, typename Traits::data_type, typename Traits::array_layout,
                      typename Traits::memory_space>,
      ReferenceOf<Traits>>;
  using reference = reference_type;
  using index_type = std::size_t;
  using rank_type = std::size_t;

  using extents_type = typename SpanExtents<typename Traits::dimension>::type;
  using layout_type = typename SpanLayout<typename Traits::array_layout>::type;
  using mapping_type = typename layout_type::template mapping<extents_type>;
  using mdspan_type =
      mdspan<typename accessor_type::element_type, extents_type, layout_type, accessor_type>;

  using type = WithData<DataType>;
  using array_type = type;
  using const_type = WithData<ConstData>;
  using non_const_type = WithData<typename Traits::non_const_data_type>;
  using host_mirror_type = Respelled<
      Traits, View, typename Traits::non_const_data_type, typename Traits::array_layout,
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

  static constexpr bool reference_type_is_lvalue_reference =
      std::is_lvalue_reference_v<reference_type>;
  static constexpr RankConstant<Traits::rank> rank{};
  static constexpr RankConstant<Traits::rank_dynamic> rank_dynamic{};
  static constexpr RankConstant<Traits::rank> Rank{};
};

// The short forms of extent() and stride(), for View and the containers that resemble it.
template <class Array>
class ShapeShorthands {  // NOLINT(bugprone-crtp-constructor-accessibility)
 public:
  KOKKOS_FUNCTION constexpr int extent_int(std::size_t r) const {
    return static_cast<int>(self().extent(r));
  }

  KOKKOS_FUNCTION constexpr std::size_t stride_0() const { return self().stride(0); }
  KOKKOS_FUNCTION constexpr std::size_t stride_1() const { return self().stride(1); }
  KOKKOS_FUNCTION constexpr std::size_t stride_2() const { return self().stride(2); }
  KOKKOS_FUNCTION constexpr std::size_t stride_3() const { return self().stride(3); }
  KOKKOS_FUNCTION constexpr std::size_t stride_4() const { return self().stride(4); }
  KOKKOS_FUNCTION constexpr std::size_t stride_5() const { return self().stride(5); }
  KOKKOS_FUNCTION constexpr std::size_t stride_6() const { return self().stride(6); }
  KOKKOS_FUNCTION constexpr std::size_t stride_7() const { return self().stride(7); }

 private:
  KOKKOS_FUNCTION constexpr const Array& self() const { return static_cast<const Array&>(*this); }
};

}  // namespace Kokkos::detail

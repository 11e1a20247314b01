// view_alloc and view_wrap: the options of a View's construction, in any order.
#pragma once

#include <kokkos/runtime/space_traits.hpp>

#include <string>
#include <type_traits>
#include <utility>

namespace Kokkos {
namespace detail {

struct WithoutInitializing_t {};
struct SequentialHostInit_t {};
struct AllowPadding_t {};

struct LabelOption {
  std::string label;
};
template <class Space>
struct ExecutionOption {
  Space instance;
};
template <class Space>
struct MemoryOption {};

// What view_alloc returns. Each option is a base class, so its type tells which it has.
template <class... Options>
struct ViewOptions : Options... {
  using is_view_options = void;
};

template <class T>
concept AnyViewOptions = requires { typename T::is_view_options; };

template <class T>
concept OptionFlag = std::is_same_v<T, WithoutInitializing_t> ||
                     std::is_same_v<T, SequentialHostInit_t> || std::is_same_v<T, AllowPadding_t>;

template <class Argument>
auto as_option(const Argument& argument) {
  if constexpr (OptionFlag<Argument> || AnyViewOptions<Argument>) {
    return argument;
  } else if constexpr (is_execution_space_v<Argument>) {
    return ExecutionOption<typename Argument::execution_space>{argument};
  } else if constexpr (is_memory_space_v<Argument>) {
    return MemoryOption<typename Argument::memory_space>{};
  } else {
    static_assert(std::is_convertible_v<Argument, std::string>,
                  "view_alloc takes a label, an execution space, a memory space, "
                  "WithoutInitializing, SequentialHostInit and AllowPadding. To wrap a pointer, "
                  "use view_wrap.");
    return LabelOption{argument};
  }
}

template <class Options, class Option>
inline constexpr bool has_option = std::is_base_of_v<Option, Options>;

template <class Options>
const char* label_option([[maybe_unused]] const Options& options) {
  if constexpr (has_option<Options, LabelOption>)
    return options.label.c_str();
  else
    return "";
}

template <class Space>
const Space& instance_option(const ExecutionOption<Space>& option) {
  return option.instance;
}
template <class Options>
concept HasInstance = requires(const Options& options) { detail::instance_option(options); };

template <class Space>
Space memory_option(const MemoryOption<Space>&);
template <class Options>
concept HasMemorySpace = requires(const Options& options) { detail::memory_option(options); };

// Work is queued on the instance in the options. With none, it runs on `Default` and blocks.
template <class Default, class Options>
Order order_of([[maybe_unused]] const Options& options) {
  if constexpr (HasInstance<Options>)
    return {detail::instance_option(options).instance_ref(), false};
  else
    return {{Default::backend}, true};
}

// The type of the instance in the options, or `Default`.
template <class Default, class Options>
struct ChosenSpace {
  using type = Default;
};
template <class Default, HasInstance Options>
struct ChosenSpace<Default, Options> {
  using type = std::remove_cvref_t<decltype(detail::instance_option(std::declval<Options>()))>;
};
template <class Default, class Options>
using SpaceOf = typename ChosenSpace<Default, Options>::type;

template <class Pointer, class... Options>
struct WrappedPointer : Options... {
  Pointer pointer;
};

}  // namespace detail

// Leaves the elements as raw memory: none is constructed, and none is destroyed.
inline constexpr detail::WithoutInitializing_t WithoutInitializing{};
// One host thread constructs and destroys the elements, as a View of Views needs.
inline constexpr detail::SequentialHostInit_t SequentialHostInit{};
// Starts each row on a cache line, which leaves gaps between the rows.
inline constexpr detail::AllowPadding_t AllowPadding{};

// Bundles a label, a memory space, an instance and the three flags above, in any order, to stand in
// the place of a View's label. With an instance, the initialisation is queued on it.
//
//   Kokkos::View<double*> x(Kokkos::view_alloc(space, "x", Kokkos::WithoutInitializing), n);
template <class... Arguments>
auto view_alloc(const Arguments&... arguments) {
  return detail::ViewOptions<decltype(detail::as_option(arguments))...>{
      detail::as_option(arguments)...};
}

// Stands for memory that a View is to use without owning it. Spaces may come with the pointer, and
// change nothing: wrapping neither allocates nor initialises.
template <class T, detail::AnySpace... Space>
KOKKOS_FUNCTION detail::WrappedPointer<T*> view_wrap(T* pointer, const Space&...) {
  return {pointer};
}
template <class T, detail::AnyViewOptions Option>
KOKKOS_FUNCTION detail::WrappedPointer<T*, Option> view_wrap(T* pointer, const Option& option) {
  return {option, pointer};
}
template <detail::AnySpace Space, class... Rest>
KOKKOS_FUNCTION auto view_wrap(const Space&, Rest&&... rest) {
  return Kokkos::view_wrap(rest...);
}

// The older spelling of view_alloc(label, WithoutInitializing).
struct ViewAllocateWithoutInitializing
    : detail::ViewOptions<detail::LabelOption, detail::WithoutInitializing_t> {
  ViewAllocateWithoutInitializing() = default;
  explicit ViewAllocateWithoutInitializing(std::string text) { label = std::move(text); }
};

}  // namespace Kokkos

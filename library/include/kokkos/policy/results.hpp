// The result arguments of parallel_reduce: a variable, an array, a View or a reducer.
#pragma once

#include <kokkos/policy/reduce_ops.hpp>
#include <kokkos/view/view.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos::detail {

// Where one result goes.
struct Destination {
  void* address;
  Memory memory;  // for a variable, only what its reducer claims: it may well be the host's
  bool blocking;  // a variable must hold its result on return; a View may get it later
  std::size_t element_bytes;
  std::size_t capacity;  // in elements; `unset` behind a pointer
};

inline constexpr std::size_t max_results = 32;

// All that a reduction or scan produces, without its types.
struct Results {
  const Destination* to;
  std::size_t count;     // of destinations, which may be none
  std::size_t elements;  // in the value: more than one for a run-time array
  std::size_t bytes;     // of the whole value
};

template <class Result>
struct ResultValue {
  using type = std::remove_pointer_t<std::remove_extent_t<Result>>;
};
template <ReducerArgument Result>
struct ResultValue<Result> {
  using type = typename Result::value_type;
};
template <class... Arguments>
struct ResultValue<View<Arguments...>> {
  using type = typename ViewTraits<Arguments...>::non_const_value_type;
};

template <class Result>
using ValueOf = typename ResultValue<std::remove_cvref_t<Result>>::type;

// Whether the argument can take the several values of a run-time array.
template <class Result>
inline constexpr bool takes_array = std::is_array_v<Result> || std::is_pointer_v<Result>;
template <class... Arguments>
inline constexpr bool takes_array<View<Arguments...>> = ViewTraits<Arguments...>::rank > 0;

// What joins one of several results: the reducer that was given, or else a sum.
template <class Result>
KOKKOS_FUNCTION auto reducer_for([[maybe_unused]] const Result& result) {
  if constexpr (ReducerArgument<Result>)
    return result;
  else
    return PlainSum<ValueOf<Result>>{};
}

template <class... Result>
KOKKOS_FUNCTION auto combined(const Result&... results) {
  return Combined<decltype(detail::reducer_for(results))...>{{{detail::reducer_for(results)}...}};
}

template <class Result>
Destination destination_of(Result& result) {
  using Plain = std::remove_const_t<Result>;
  constexpr std::size_t bytes = sizeof(std::remove_extent_t<ValueOf<Result>>);
  if constexpr (BuiltInReducer<Plain>) {
    return {&result.reference(), Plain::memory, result.references_scalar(), bytes, 1};
  } else if constexpr (ReducerArgument<Plain>) {
    auto view = result.view();
    Destination destination = detail::destination_of(view);
    if constexpr (requires { result.references_scalar(); })
      destination.blocking = result.references_scalar();
    return destination;
  } else if constexpr (is_view_v<Plain>) {
    static_assert(!std::is_const_v<typename Plain::value_type>,
                  "A reduction cannot store its result in a View of const elements.");
    static_assert(PlainView<Plain>,
                  "A reduction stores its result in a View with a built-in layout and accessor.");
    if (!result.span_is_contiguous())
      abort_with("Kokkos: the result View \"%s\" must be contiguous.", result.label().c_str());
    // A mirror is filled on return, even where it is in the GPU's memory.
    constexpr Memory memory = Plain::memory_space::memory;
    constexpr bool is_mirror =
        memory == Memory::device && !Plain::execution_space::backend.has_own_memory();
    return {result.data(), memory, is_mirror, bytes, result.size()};
  } else if constexpr (std::is_pointer_v<Plain>) {
    return {result, Memory::host, true, bytes, unset};
  } else {
    static_assert(!std::is_const_v<Result>,
                  "A reduction cannot store its result in a const variable.");
    return {&result, Memory::host, true, bytes, std::is_array_v<Plain> ? std::extent_v<Plain> : 1};
  }
}

// Aborts unless a kernel on `backend` can store each result.
void check_results(const Results& results, Backend backend, Label kernel);

}  // namespace Kokkos::detail

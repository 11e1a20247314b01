// Tells another language the types that an extern "C" function takes, which its symbol does not.
#pragma once

#include <kokkos_c.h>

#include <string>
#include <type_traits>

namespace Kokkos::detail::bindings {

// A number has its NumPy name. The others are "void", "text", "view", "pointer" and "struct".
template <class T>
constexpr const char* name_in_signature() {
  [[maybe_unused]] constexpr const char* integers[2][4] = {{"uint8", "uint16", "uint32", "uint64"},
                                                           {"int8", "int16", "int32", "int64"}};
  if constexpr (std::is_void_v<T>)
    return "void";
  else if constexpr (std::is_same_v<T, const char*>)
    return "text";
  else if constexpr (std::is_same_v<T, kokkos_view*> || std::is_same_v<T, const kokkos_view*>)
    return "view";
  else if constexpr (std::is_pointer_v<T> || std::is_reference_v<T>)
    return "pointer";
  else if constexpr (std::is_enum_v<T>)
    return name_in_signature<std::underlying_type_t<T>>();
  else if constexpr (std::is_same_v<T, bool>)
    return "bool";
  else if constexpr (std::is_floating_point_v<T>)
    return sizeof(T) == 4 ? "float32" : sizeof(T) == 8 ? "float64" : "float128";
  else if constexpr (std::is_integral_v<T>)
    return sizeof(T) > 8 ? "struct" : integers[std::is_signed_v<T>][__builtin_ctz(sizeof(T)) % 4];
  else
    return "struct";
}

// A pointer or a reference to a number is "float64*" or the like. One to bytes may mean any memory.
template <class T>
std::string parameter_in_signature() {
  using Target = std::remove_cv_t<std::remove_pointer_t<std::remove_reference_t<T>>>;
  constexpr bool indirect = std::is_pointer_v<std::remove_reference_t<T>> != std::is_reference_v<T>;
  if constexpr (indirect && std::is_arithmetic_v<Target>)
    if (sizeof(Target) > 1) return std::string(name_in_signature<Target>()) + "*";
  return name_in_signature<T>();
}

// The result, then the parameters: "int32 view float64".
template <class Result, class... Parameters>
std::string signature_of(Result (* /*function*/)(Parameters...)) {
  std::string text = name_in_signature<Result>();
  (text.append(" ").append(parameter_in_signature<Parameters>()), ...);
  return text;
}

}  // namespace Kokkos::detail::bindings

// Exports the types of an extern "C" function, so that Python converts and checks its arguments:
//
//   extern "C" kokkos_status scale(const kokkos_view* x, double factor) { ... }
//   KOKKOS_EXPORT_SIGNATURE(scale)
#define KOKKOS_EXPORT_SIGNATURE(function)                                                          \
  extern "C" __attribute__((visibility("default"))) const char* kokkos_signature_of_##function() { \
    static const std::string text = ::Kokkos::detail::bindings::signature_of(function);            \
    return text.c_str();                                                                           \
  }

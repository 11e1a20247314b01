// The settings that a program can hand to Kokkos::initialize in place of a command line.
#pragma once

#include <string>

// Declares set_NAME, has_NAME and get_NAME.
#define KOKKOSCTL_SETTING(TYPE, NAME)                        \
 public:                                                     \
  InitializationSettings& set_##NAME(const TYPE& value) {    \
    NAME##_ = value;                                         \
    has_##NAME##_ = true;                                    \
    return *this;                                            \
  }                                                          \
  bool has_##NAME() const noexcept { return has_##NAME##_; } \
  TYPE get_##NAME() const { return NAME##_; }                \
                                                             \
 private:                                                    \
  TYPE NAME##_{};                                            \
  bool has_##NAME##_ = false

namespace Kokkos {

// One setting for each --kokkos- flag of docs/runtime.md. The setters can be chained.
class InitializationSettings {
  KOKKOSCTL_SETTING(int, num_threads);
  KOKKOSCTL_SETTING(int, device_id);
  KOKKOSCTL_SETTING(std::string, map_device_id_by);
  KOKKOSCTL_SETTING(int, device_cache_mb);  // these three are not in the Kokkos reference
  KOKKOSCTL_SETTING(int, pin_mb);
  KOKKOSCTL_SETTING(bool, disable_tuning);
  KOKKOSCTL_SETTING(bool, disable_warnings);
  KOKKOSCTL_SETTING(bool, print_configuration);
  KOKKOSCTL_SETTING(bool, tune_internals);
  KOKKOSCTL_SETTING(std::string, tools_libs);
  KOKKOSCTL_SETTING(std::string, tools_args);
  KOKKOSCTL_SETTING(bool, tools_help);
};

}  // namespace Kokkos

#undef KOKKOSCTL_SETTING

// Tells nvcc's own options from the host compiler's. The lists follow `nvcc --help` of CUDA 13,
// without the options that GCC or Clang also has under the same spelling.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace kokkosctl::launcher {

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), word) != choices.end();
}

// "-arch" of "-arch=sm_90".
inline std::string_view name_of(std::string_view option) {
  return option.substr(0, option.find('='));
}

// Whether `option` is one of `names`, which spaces separate, with one dash before it or two.
inline bool is_listed(std::string_view option, std::string_view names) {
  if (!option.starts_with('-')) return false;
  option.remove_prefix(option.starts_with("--") ? 2 : 1);
  while (!names.empty()) {
    const std::string_view name = names.substr(0, names.find(' '));
    if (name == option) return true;
    names.remove_prefix(std::min(name.size() + 1, names.size()));
  }
  return false;
}

inline bool carries_host_options(std::string_view option) {
  return is_listed(name_of(option), "Xcompiler compiler-options");
}

inline bool carries_linker_options(std::string_view option) {
  return name_of(option) == "--linker-options" || option.starts_with("-Xlinker=");
}

inline bool names_host_compiler(std::string_view option) {
  return is_listed(name_of(option), "ccbin compiler-bindir");
}

// These stand in place of -c, and only nvcc can make what they ask for.
inline bool asks_for_device_output(std::string_view option) {
  return is_listed(option, "dc device-c dw device-w ptx cubin fatbin ltoir optix-ir");
}

inline bool asks_for_device_link(std::string_view option) {
  return is_listed(option, "dlink device-link");
}

// The values of -Werror that name no warning of a host compiler.
inline bool is_nvcc_warning(std::string_view name) {
  return is_one_of(name.substr(0, name.find(',')),
                   {"all-warnings", "cross-execution-space-call", "default-stream-launch",
                    "ext-lambda-captures-this", "missing-launch-bounds"});
}

inline bool is_nvcc_option_with_value(std::string_view name) {
  constexpr std::string_view names =
      "Xcompiler compiler-options Xptxas ptxas-options Xnvlink nvlink-options Xcudafe Xcicc "
      "Xfatbin Xarchive archive-options linker-options ccbin compiler-bindir arbin archiver-binary "
      "cudart cudadevrt ldir libdevice-directory target-dir target-directory odir output-directory "
      "keep-dir optf options-file arch gpu-architecture code gpu-code gencode generate-code "
      "rdc relocatable-device-code maxrregcount ftz prec-div prec-sqrt fmad default-stream "
      "opt-info optimization-info Ofc Ofast-compile dopt jtd jump-table-density compress-mode "
      "device-stack-protector static-global-template-stub device-entity-has-hidden-visibility "
      "threads split-compile split-compile-extended fdevice-time-trace hls host-linker-script "
      "diag-error diag-suppress diag-warn brief-diag brief-diagnostics";
  return is_listed(name, names) || is_one_of(name, {"--Werror", "--time", "--entries"});
}

inline bool is_nvcc_option(std::string_view option) {
  constexpr std::string_view switches =
      "allow-unsupported-compiler G device-debug lineinfo generate-line-info use_fast_math "
      "expt-relaxed-constexpr extended-lambda expt-extended-lambda extra-device-vectorization "
      "dlto dlink-time-opt gen-opt-lto ewp extensible-whole-program nodlink no-device-link "
      "nohdinitlist no-host-device-initializer-list nohdmoveforward no-host-device-move-forward "
      "forward-unknown-to-host-compiler forward-unknown-to-host-linker forward-unknown-opts "
      "keep keep-device-functions objtemp objdir-as-tempdir src-in-ptx source-in-ptx "
      "res-usage resource-usage restrict no-compress reloc-ptx relocatable-ptx dryrun "
      "noprof dont-use-profile noeh no-exceptions no-align-double fdevice-syntax-only jobserver "
      "aug-hls augment-host-linker-script disable-warnings Wdefault-stream-launch "
      "Wmissing-launch-bounds Wext-lambda-captures-this Wno-deprecated-gpu-targets "
      "err-no display-error-number no-err-no no-display-error-number";
  constexpr std::string_view as_error = "-Werror=";
  return is_nvcc_option_with_value(name_of(option)) || is_listed(option, switches) ||
         asks_for_device_output(option) || asks_for_device_link(option) ||
         carries_linker_options(option) ||
         (option.starts_with(as_error) && is_nvcc_warning(option.substr(as_error.size())));
}

}  // namespace kokkosctl::launcher

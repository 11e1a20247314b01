# shellcheck shell=bash
# Sourced by run and full: installs the tools on Debian 12, and defines the steps that they share.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export CI=true # the presets then treat warnings as errors
export CMAKE_GENERATOR=Ninja
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL CTEST_PARALLEL_LEVEL=$CMAKE_BUILD_PARALLEL_LEVEL

as_root=()
((EUID == 0)) || as_root=(sudo)

declare -A gpu_architecture=([cuda]=HOPPER90 [hip]=AMD_GFX90A)

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

# install_packages [EXTRA_PACKAGE...]
install_packages() {
  local packages=(
    g++ cmake ninja-build make pkg-config ccache catch2 libcli11-dev libhwloc-dev nlohmann-json3-dev
    libexpat1-dev libfmt-dev libopenmpi-dev chromium fonts-dejavu-core zsh dpkg-dev file
    python3-jsonschema python3-numpy python3-pip flit git
    clang-19 clangd-19 clang-format-19 clang-tidy-19 libomp-19-dev
    hipcc libamdhip64-dev rocm-device-libs librocprim-dev libhdf5-dev "$@"
  )
  local installed
  installed=$(dpkg-query -W -f '${Status}\n' "${packages[@]}" 2>/dev/null | grep -c 'ok installed') || true
  ((installed < ${#packages[@]})) || return 0
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${packages[@]}"
}

# from_conda_forge FOLDER PACKAGE...: installs under build/ what Debian 12 lacks.
from_conda_forge() {
  [[ ! -d build/$1/bin ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, which fetches ${*:2} from conda-forge." >&2
    return 1
  fi
  micromamba create -y -q -p "$PWD/build/$1" -c conda-forge "${@:2}"
}

# Debian 12's own CUDA predates C++20. This only compiles, so it needs no driver.
provide_nvcc() {
  PATH=$PATH:/usr/local/cuda/bin:$PWD/build/cuda-toolkit/bin
  command -v nvcc >/dev/null || from_conda_forge cuda-toolkit cuda-nvcc-impl 'cuda-version=13.0'
}

# Debian 12 has no Julia. Only its program goes on the PATH, not the tools that come with it.
provide_julia() {
  ! command -v julia >/dev/null || return 0
  from_conda_forge julia 'julia>=1.12'
  mkdir -p build/julia-path
  ln -sf ../julia/bin/julia build/julia-path/
  PATH=$PATH:$PWD/build/julia-path
}

# Later versions of asio do not compile with this HPX.
provide_hpx() {
  from_conda_forge hpx-deps hpx=1.9.0 asio=1.28.2
  hpx_root=-DHPX_ROOT=$PWD/build/hpx-deps
}

# Intel's compiler, and its OpenCL runtime, which makes the CPU a SYCL device. CMake finds icpx by
# CMPLR_ROOT, so none of the prefix's other programs go on the PATH.
provide_sycl() {
  from_conda_forge oneapi dpcpp_linux-64=2025.3.2 intel-opencl-rt=2025.3.2 gxx_linux-64=13
  export CMPLR_ROOT=$PWD/build/oneapi OCL_ICD_VENDORS=$PWD/build/oneapi/etc/OpenCL/vendors
}

# configure_gpu cuda|hip [CMAKE_ARGUMENT...]
configure_gpu() {
  cmake --preset "$1" "-DKokkos_ARCH_${gpu_architecture[$1]}=ON" "${@:2}"
}

# build_and_test PRESET [CMAKE_ARGUMENT...]
build_and_test() {
  cmake --preset "$@"
  cmake --build --preset "$1"
  ctest --preset "$1"
}

step "Tools"
install_packages
provide_nvcc
provide_julia
# From 22 on it skips the system's headers, which makes it several times as fast as Debian's.
from_conda_forge clang-tidy clang-tools=22 clang=22 llvm-openmp=22
from_conda_forge python-tools ruff=0.16 mypy=2.3

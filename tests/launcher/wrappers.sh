#!/bin/sh
# wrappers.sh ROUTE LAUNCHER FOLDER: compiles through the launcher with a wrapper, such as mpicxx, in
# the command. Exits 77, which CTest reports as skipped, if a tool is missing.
set -eu
route=$1 launcher=$2 folder=$3
PATH=$PATH:/usr/local/cuda/bin:/opt/rocm/bin
marker=-DKOKKOSCTL_USE_GPU_COMPILER

require() {
  for tool; do
    command -v "$tool" >/dev/null || { echo "$tool is not installed"; exit 77; }
  done
}

# script NAME COMMAND
script() {
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod +x "$1"
}

nvcc_behind_mpi() {
  require nvcc mpicxx
  script counting-nvcc 'echo started >>starts; exec nvcc "$@"'
  route="--nvcc=$PWD/counting-nvcc"
  export OMPI_CXX="$PWD/nvcc_wrapper" MPICH_CXX="$PWD/nvcc_wrapper" launcher route
  # A library that was built with CXX=mpicxx has mpicxx behind its nvcc_wrapper too.
  for host in g++ mpicxx; do
    script nvcc_wrapper "exec \"\$launcher\" \"\$route\" --flag=-x --flag=cu $host \"\$@\""
    rm -f starts
    if [ $host = g++ ]; then # as CMake runs it
      "$launcher" "$route" --flag=-x --flag=cu mpicxx $marker -c main.cpp -o main.o
    else # as a Makefile does
      mpicxx $marker -c main.cpp -o main.o
    fi
    [ "$(cat starts)" = started ]
  done
}

hip_with_mpi() {
  require hipcc mpicxx
  # Like Cray's CC, this wrapper answers none of the questions that mpicxx does.
  script CC "exec g++ $(mpicxx -show | cut -d' ' -f2- | sed 's/ -l/ "$@" -l/')"
  own_lld=$(hipcc --offload-arch=gfx90a -print-resource-dir)/../../../bin
  hip() {
    "$launcher" --clang=hipcc --flag=-xhip --flag=--offload-arch=gfx90a --flag=-fgpu-rdc \
      --link-flag=--hip-link --link-flag=--offload-arch=gfx90a --link-flag=-fgpu-rdc \
      "--link-flag=-B$own_lld" "$@"
  }
  hip mpicxx $marker -c main.cpp -o main.o
  hip ./CC $marker -c main.cpp -o main.o
  hip ./CC main.o -lamdhip64 -o program
}

# nvcc's preprocessed text, which ccache compares by default, lacks what only the host compiles.
nvcc_behind_ccache() {
  require nvcc ccache
  export CCACHE_DIR="$PWD/cache"
  for answer in first second; do
    printf '#ifndef __CUDA_ARCH__\nconst char* answer = "%s answer";\n#endif\n' $answer >host.cu
    "$launcher" --nvcc=nvcc --host=g++ ccache g++ -c host.cu -o host.o
    grep -q "$answer answer" host.o
  done
}

# nvcc itself only warns of these, and leaves an empty kernel.
host_calls() {
  require nvcc
  cat >calls.cu <<'END'
int on_host(int);
template <bool Calls> __host__ __device__ void either(int* at) { *at = Calls ? on_host(1) : 2; }
inline __host__ __device__ void as_told(int* at, bool calls) { if (calls) *at = on_host(3); }
void harmless(int* at) { either<true>(at); }
__global__ void kernel(int* at) { either<WRONG == 2>(at); as_told(at + 1, WRONG == 3 && at[2]); }
END
  compile() {
    "$launcher" --nvcc=nvcc --flag=-gencode=arch=compute_80,code=sm_80 \
      --flag=-gencode=arch=compute_90,code=sm_90 g++ "-DWRONG=$1" -MD -MF calls.d -c calls.cu -o calls.o
  }
  compile 0
  for line in 2 3; do
    if compile $line 2>errors.txt; then exit 1; fi
    [ "$(grep -c 'error: a kernel reaches' errors.txt)" = 1 ]
    grep "calls.cu:$line: error" errors.txt
    [ "$(echo calls.o*)" = 'calls.o*' ]
  done
}

mkdir -p "$folder"
cd "$folder"
cat >main.cpp <<'END'
#define OMPI_SKIP_MPICXX
#include <mpi.h>
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
__global__ void kernel() {}
int main() { return MPI_Init(nullptr, nullptr); }
END
"$route"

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

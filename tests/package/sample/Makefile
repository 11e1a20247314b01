# The same project without CMake: make -f PATH/Makefile, with kokkos.pc on PKG_CONFIG_PATH.
VPATH := $(dir $(lastword $(MAKEFILE_LIST)))
CXX := $(shell pkg-config --variable=cxx kokkos)
KOKKOS_CXXFLAGS := $(shell pkg-config --cflags kokkos)
KOKKOS_LIBS := $(shell pkg-config --libs kokkos)

check: sample
	./sample

# One command compiles kernels.cpp and links, as many Makefiles do. PETSc's names each archive.
sample: kernels.cpp main.o
	$(CXX) $(CXXFLAGS) $(KOKKOS_CXXFLAGS) $^ $(KOKKOS_LIBS) -lkokkoscontainers -lkokkossimd -o $@

# The same project in the style of Kokkos's own Makefiles: make -f PATH/classic.mk KOKKOS_PATH=PREFIX.
VPATH := $(dir $(lastword $(MAKEFILE_LIST)))
KOKKOS_DEVICES = "Serial"
include $(KOKKOS_PATH)/Makefile.kokkos

check: main.o kernels.o $(KOKKOS_LINK_DEPENDS)
	$(CXX) $(CXXFLAGS) $(KOKKOS_LDFLAGS) main.o kernels.o $(KOKKOS_LIBS) -o sample
	./sample

kernels.o: kernels.cpp $(KOKKOS_CPP_DEPENDS)
	$(CXX) $(CXXFLAGS) $(KOKKOS_CPPFLAGS) $(KOKKOS_CXXFLAGS) -c $<

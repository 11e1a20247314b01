# Writes what the Kokkos package in Kokkos_DIR says about itself into the folder ANSWERS, so that a
# benchmark report describes the installation that was really measured.
cmake_minimum_required(VERSION 3.22)
project(describe LANGUAGES CXX)

find_package(Kokkos REQUIRED CONFIG NO_DEFAULT_PATH)
file(WRITE "${ANSWERS}/version" "${Kokkos_VERSION}")
file(WRITE "${ANSWERS}/devices" "${Kokkos_DEVICES}")
file(WRITE "${ANSWERS}/architectures" "${Kokkos_ARCH}")

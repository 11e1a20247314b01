# Stands in for a template: its program says what it was built with.
cmake_minimum_required(VERSION 3.22)
project(my_project LANGUAGES CXX)

find_package(Kokkos REQUIRED)
list(JOIN Kokkos_DEVICES + devices)
file(WRITE "${PROJECT_BINARY_DIR}/main.cpp" "
extern \"C\" int puts(const char*);
int main(int argc, char** argv) {
  puts(\"${devices} ${CMAKE_BUILD_TYPE}${GREETING}\");
  for (int i = 1; i < argc; ++i) puts(argv[i]);
  return argc - 1;
}")
add_executable(another "${PROJECT_BINARY_DIR}/main.cpp")
add_executable(my_project "${PROJECT_BINARY_DIR}/main.cpp")

enable_testing()
add_test(NAME passes COMMAND my_project)
add_test(NAME fails COMMAND my_project once)

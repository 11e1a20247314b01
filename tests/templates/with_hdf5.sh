#!/usr/bin/env bash
# with_hdf5.sh FOLDER TEMPLATES_FOLDER TEMPLATE...: each template finds and links HDF5, with no
# change to the lines that it has.
source "$(dirname "$0")/scratch.sh"

for template in "${@:2}"; do
  cp -R "$1/$template" .
  printf '#include <hdf5.h>\nint main() { return H5open(); }\n' >"$template/open.cpp"
  cat >>"$template/CMakeLists.txt" <<'END'
find_package(HDF5 REQUIRED)
add_executable(open open.cpp)
target_link_libraries(open PRIVATE HDF5::HDF5)
END
  cmake -S "$template" -B "$template.build"
  cmake --build "$template.build" --target open
  "$template.build/open"
done

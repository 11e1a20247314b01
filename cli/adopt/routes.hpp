// How an existing project gets its Kokkos.
#pragma once

#include "adopt/source_tree.hpp"
#include "project/project_file.hpp"

namespace kokkosctl {

struct Routes {
  Replaced replaced;     // what .kokkosctl has to name
  Strings descriptions;  // "FetchContent of kokkos, at CMakeLists.txt:7"
  Strings obstacles;     // likewise, for a route that cannot be redirected
};

Routes find_routes(const SourceTree& tree);

}  // namespace kokkosctl

// What a project's sources use of Kokkos that the library lacks.
#pragma once

#include "adopt/offer.hpp"
#include "adopt/source_tree.hpp"

namespace kokkosctl {

struct GapUse {
  fs::path file;
  std::size_t line = 0;
  std::string condition{};  // as in CppToken
};

struct Gap {
  std::string problem;       // "no header Kokkos_Future.hpp"
  std::vector<GapUse> uses;  // those under no condition come first
};

/// In the order of their first uses. It sees qualified names, but no members of classes.
std::vector<Gap> find_gaps(const SourceTree& tree, Offer offer);

}  // namespace kokkosctl

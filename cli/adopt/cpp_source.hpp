// Splits C++ into tokens, without preprocessing it: code for every back end is seen at once.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace kokkosctl {

struct CppToken {
  std::string text;  // a name with its qualifiers, such as "Kokkos::View", or one other character
  std::size_t line = 0;
  std::string condition{};  // the innermost #if around it that asks about Kokkos, if any
};

/// Without comments and literals.
struct CppSource {
  std::vector<CppToken> code;
  std::vector<CppToken> macro_bodies;
  std::vector<CppToken> includes;  // their paths
  std::set<std::string> macros;    // that it defines
};

CppSource read_cpp(std::string_view text);

}  // namespace kokkosctl

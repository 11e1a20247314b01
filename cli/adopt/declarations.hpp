// The names that some C++ sources declare in their namespaces, and their macros.
#pragma once

#include <map>
#include <optional>

#include "adopt/cpp_source.hpp"

namespace kokkosctl {

/// It tells a declaration at a namespace's own level by the token after the name. So it may count
/// one too many, such as a template's parameter, but it needs no C++ parser.
class Declarations {
 public:
  void add(const CppSource& source);

  /// Of "Kokkos::A::B::C", the start up to the first part that is not declared; nothing if all are.
  /// What follows a class is not looked at.
  std::optional<std::string> missing_part(const std::string& name) const;

  /// The same for "Impl::A" as written in namespace Kokkos, or after `using namespace Kokkos`.
  /// Nothing unless each namespace `Impl` lies within Kokkos, and all lack it.
  std::optional<std::string> missing_part_within_kokkos(const std::string& name) const;

  /// Whether it is a macro, an enumerator or a constant, in any scope.
  bool has_constant(const std::string& name) const { return constants_.contains(name); }

  /// "Kokkos::Experimental::sort" for "KE::sort", if `KE` is only ever an alias of that namespace.
  std::string without_alias(const std::string& name) const;

 private:
  using Tokens = std::vector<CppToken>::const_iterator;

  /// Reads what follows the word `namespace`. Returns the scope that it opens, if it opens one.
  std::optional<std::string> add_namespace(const std::string& scope, const std::string& before,
                                           Tokens next, Tokens end);
  void add_constants(const std::vector<CppToken>& tokens);

  // Full names. A scope is a namespace's with "::" at its end.
  std::set<std::string> names_;
  std::set<std::string> scopes_;
  std::map<std::string, Strings> used_namespaces_;  // by each scope's using-directives

  std::set<std::string> constants_;
  std::map<std::string, std::set<std::string>> meanings_;  // of each alias, and namespace's name
};

}  // namespace kokkosctl

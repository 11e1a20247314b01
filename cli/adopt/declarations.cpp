// Follows the braces of a source, and notes the names between those of namespaces.
#include "adopt/declarations.hpp"

#include <cctype>

namespace kokkosctl {
namespace {

/// Whether the name before this token is that of a type or template, which is being used.
bool follows_a_use(const std::string& token) {
  return starts_with_any(token, {"<", ">", "&", "*"}) ||
         (std::isalpha(static_cast<unsigned char>(token.front())) != 0 && token != "final");
}

}  // namespace

void Declarations::add(const CppSource& source) {
  constants_.insert(source.macros.begin(), source.macros.end());
  add_constants(source.code);

  Strings scopes{""};  // one for each open brace whose contents count
  int depth = 0;       // of the brackets within the last of those
  Strings statement;   // the tokens so far
  std::optional<std::string> next_scope;
  for (auto token = source.code.begin(); token != source.code.end(); ++token) {
    const std::string& text = token->text;
    const bool is_plain_enum = contains(statement, "enum") && !contains(statement, "class");
    if (depth == 0 && text == "{" &&
        (next_scope || is_plain_enum || statement == Strings{"extern"})) {
      scopes.push_back(next_scope.value_or(scopes.back()));
    } else if (text == "{" || text == "(") {
      ++depth;
    } else if (depth > 0) {
      if (text == "}" || text == ")") --depth;
    } else if (text == "}") {
      if (scopes.size() > 1) scopes.pop_back();
    } else if (text == "namespace") {
      next_scope = add_namespace(scopes.back(), statement.empty() ? "" : statement.back(),
                                 token + 1, source.code.end());
    } else {
      // "using std::sin" declares sin, but any other qualified name is only a use.
      const bool declares = (!contains(text, ':') || contains(statement, "using")) &&
                            token + 1 != source.code.end() && !follows_a_use(token[1].text);
      if (declares && !contains(statement, "=") && scopes.back().starts_with("Kokkos::")) {
        names_.insert(scopes.back() + text.substr(text.rfind(':') + 1));
      }
      statement.push_back(text);
    }
    // A default in a template's parameters ends too, as does the value of an enumerator.
    if (text == ">" || text == ",") std::erase(statement, "=");
    if (text == ";" || text == "{" || text == "}") {
      statement.clear();
      next_scope.reset();
    }
  }
}

std::optional<std::string> Declarations::add_namespace(const std::string& scope,
                                                       const std::string& before, Tokens next,
                                                       Tokens end) {
  Strings words;
  for (; next != end && next->text != "{" && next->text != ";"; ++next) {
    if (next->text != ":") words.push_back(next->text);
  }
  if (words.empty() || before == "inline") return scope;
  if (before == "using") {
    used_namespaces_[scope].push_back(words.front());
    return std::nullopt;
  }
  if (contains(words, "=")) {
    meanings_[words.front()].insert(words.back());
    return std::nullopt;
  }
  std::string inner = scope;
  for (const auto& part : split(words.front(), ':')) {
    meanings_[part].insert(part);
    inner += part + "::";
    scopes_.insert(inner);
  }
  return inner;
}

void Declarations::add_constants(const std::vector<CppToken>& tokens) {
  bool is_in_enum = false;
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    const std::string& text = tokens[at].text;
    is_in_enum = text == "enum" || (is_in_enum && text != ";");
    const bool is_assigned = tokens[at + 1].text == "=" && tokens[at + 2].text != "=";
    if (text.starts_with("KOKKOS_") && (is_in_enum || is_assigned)) constants_.insert(text);
  }
}

std::optional<std::string> Declarations::missing_part(const std::string& name) const {
  Strings scopes{""};  // where the next part may be declared
  Strings passed;
  for (const auto& part : split(name, ':')) {
    if (part == "template" || part == "operator") break;
    passed.push_back(part);
    Strings inner;
    for (const auto& scope : scopes) {
      if (scopes_.contains(scope + part + "::")) {
        inner.push_back(scope + part + "::");
      } else if (names_.contains(scope + part)) {
        return std::nullopt;
      }
    }
    if (inner.empty()) return join(passed, "::");
    scopes = inner;
    for (const auto& scope : inner) {
      const auto used = used_namespaces_.find(scope);
      if (used == used_namespaces_.end()) continue;
      for (const auto& other : used->second)
        append(scopes, {other + "::", "Kokkos::" + other + "::"});
    }
  }
  return std::nullopt;
}

std::optional<std::string> Declarations::missing_part_within_kokkos(const std::string& name) const {
  const auto end = name.find("::");
  if (end == std::string::npos) return std::nullopt;
  const std::string first = "::" + name.substr(0, end) + "::";
  std::optional<std::string> shortest;
  for (const auto& scope : scopes_) {
    if (!("::" + scope).ends_with(first)) continue;
    const auto missing = missing_part(scope + name.substr(end + 2));
    if (!missing || !scope.starts_with("Kokkos::")) return std::nullopt;
    if (!shortest || missing->size() < shortest->size()) shortest = missing;
  }
  return shortest;
}

std::string Declarations::without_alias(const std::string& name) const {
  const auto end = name.find("::");
  const auto found = meanings_.find(name.substr(0, end));
  if (end == std::string::npos || found == meanings_.end() || found->second.size() != 1)
    return name;
  return *found->second.begin() + name.substr(end);
}

}  // namespace kokkosctl

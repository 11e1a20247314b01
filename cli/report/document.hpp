// A JSON file that anyone may have written or edited. Whatever is wrong with it throws Malformed,
// which names the place.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace kokkosctl {

class Malformed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A value in a document, or the absence of one. A null counts as absent.
class Field {
 public:
  /// Refuses a text that is nested too deeply or has too many values, before it builds anything.
  static Field parse(const std::string& text);

  bool exists() const;
  bool is_list() const;

  /// Absent if this is no object, or has no such key.
  Field operator[](const std::string& key) const;

  std::vector<Field> items() const;
  std::string text() const;
  bool flag() const;
  double number(double least, double most) const;
  std::uint64_t count() const;

  /// Any value as a person would write it, cut to a line. Empty if it is absent.
  std::string in_words() const;

  /// "results[3].size is "many", not `wanted`".
  Malformed is_not(const std::string& wanted) const;

 private:
  Field(std::shared_ptr<const nlohmann::json> value, std::string path)
      : value_(std::move(value)), path_(std::move(path)) {}

  std::shared_ptr<const nlohmann::json> value_;  // shares the whole document
  std::string path_;
};

/// A document as kokkosctl writes it. A label is a program's text, and need not be UTF-8.
template <class Json>
std::string document_text(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// Throws Malformed unless `document` is of a version that this kokkosctl reads.
void require_known_schema(const Field& document);

}  // namespace kokkosctl

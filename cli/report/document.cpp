// The limits on a document, and the checks on its values.
#include "report/document.hpp"
#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "report/layout.hpp"

namespace kokkosctl {
namespace {

using Json = nlohmann::json;

constexpr std::size_t deepest = 64;
// A result has about 25 values. Once parsed, a value takes up to 150 bytes, however short its text.
constexpr std::size_t most_values = 3'000'000;
constexpr std::size_t longest_line = 300;
constexpr double largest_count = 1e19;  // a 64-bit integer holds it

/// A pass of its own, since the parser takes quadratic time on a long list if it has a callback.
void require_within_limits(const std::string& text) {
  std::size_t depth = 0;
  std::size_t values = 0;
  std::size_t line = 1;
  bool in_string = false;
  for (const char *at = text.data(), *end = at + text.size(); at < end; ++at) {
    if (*at == '\n') ++line;
    if (*at == '"') in_string = !in_string;
    if (in_string) {
      if (*at == '\\' && at + 1 < end) ++at;
      continue;
    }
    const bool opens = *at == '[' || *at == '{';
    if ((*at == ']' || *at == '}') && depth > 0) --depth;
    if (opens && ++depth > deepest) {
      throw Malformed(fmt::format("at line {}, it is nested more than {} deep", line, deepest));
    }
    if ((opens || *at == ',') && ++values > most_values) {
      throw Malformed(fmt::format("by line {}, it has more than {} values", line, most_values));
    }
  }
}

void add_words(const Json& value, std::string& line) {
  if (value.is_null()) return;
  if (value.is_primitive()) {
    std::string word = value.is_string() ? value.get<std::string>() : value.dump();
    // Some tools write 16 as 16.0, which must not make two machines differ.
    if (value.is_number() && word.ends_with(".0")) word.resize(word.size() - 2);
    line += word;
    return;
  }
  const char* separator = "";
  for (const auto& item : value.items()) {
    if (line.size() > longest_line) return;
    line += std::exchange(separator, " ");
    if (value.is_object()) line += item.key() + "=";
    add_words(item.value(), line);
  }
}

}  // namespace

Field Field::parse(const std::string& text) {
  if (trim(text).empty()) throw Malformed("it is empty");
  require_within_limits(text);
  try {
    return {std::make_shared<const Json>(Json::parse(text)), ""};
  } catch (const Json::exception& error) {
    const std::string reason = error.what();  // "[json.exception.parse_error.101] parse error at"
    throw Malformed(shortened(reason.substr(reason.find("] ") + 2), longest_line));
  }
}

bool Field::exists() const { return value_ != nullptr && !value_->is_null(); }
bool Field::is_list() const { return exists() && value_->is_array(); }

Field Field::operator[](const std::string& key) const {
  std::string path = path_.empty() ? key : path_ + "." + key;
  if (!exists()) return {nullptr, std::move(path)};
  const auto member = value_->find(key);
  return {{value_, member == value_->end() ? nullptr : &*member}, std::move(path)};
}

std::vector<Field> Field::items() const {
  if (!is_list()) throw is_not("a list");
  std::vector<Field> fields;
  fields.reserve(value_->size());
  for (const Json& item : *value_) {
    fields.push_back({{value_, &item}, fmt::format("{}[{}]", path_, fields.size())});
  }
  return fields;
}

std::string Field::text() const {
  if (!exists() || !value_->is_string()) throw is_not("text");
  return value_->get<std::string>();
}

bool Field::flag() const {
  if (!exists() || !value_->is_boolean()) throw is_not("true or false");
  return value_->get<bool>();
}

double Field::number(double least, double most) const {
  if (!exists() || !value_->is_number()) throw is_not("a number");
  const auto value = value_->get<double>();
  if (value < least || value > most) {
    throw is_not(fmt::format("from {} to {}", Json(least).dump(), Json(most).dump()));
  }
  return value;
}

std::uint64_t Field::count() const {
  // Some tools write every number as a float: 1e+06.
  const double value = exists() && value_->is_number() ? value_->get<double>() : -1;
  if (value < 0 || value > largest_count || value != std::floor(value)) {
    throw is_not("a whole number, 0 or more");
  }
  return value_->get<std::uint64_t>();
}

std::string Field::in_words() const {
  std::string line;
  if (exists()) add_words(*value_, line);
  return shortened(line, longest_line);
}

Malformed Field::is_not(const std::string& wanted) const {
  constexpr std::size_t longest_quote = 40;
  const std::string subject = path_.empty() ? "it" : path_;
  if (!exists()) return Malformed(subject + " is missing");
  const std::string found = value_->is_primitive() ? shortened(value_->dump(), longest_quote)
                            : is_list()            ? "a list"
                                                   : "an object";
  return Malformed(fmt::format("{} is {}, not {}", subject, found, wanted));
}

void require_known_schema(const Field& document) {
  const std::uint64_t schema = document["schema"].count();
  if (schema == 1) return;
  throw Malformed(fmt::format("its schema is {}, and this kokkosctl reads 1", schema));
}

}  // namespace kokkosctl

// From the names of sanitizers to the flags of g++ and Clang.
#include "toolchain/sanitizers.hpp"

#include <set>

#include "base/error.hpp"
#include "toolchain/options.hpp"

namespace kokkosctl {

Strings parse_sanitizers(const Strings& typed) {
  const Strings choices{"address", "undefined", "thread", "none"};
  std::set<std::string> names;
  for (const auto& word : split(lower(join(typed, ",")), ',')) {
    const auto is_on = parse_switch(word);
    if (!is_on && !contains(choices, word)) throw unknown_name("sanitizer", word, choices);
    if (is_on.value_or(false)) names.insert({"address", "undefined"});
    if (!is_on && word != "none") names.insert(word);
  }
  if (names.contains("address") && names.contains("thread")) {
    throw UsageError("the address and thread sanitizers do not go together",
                     "Use one at a time. Each has its own build folder.");
  }
  return {names.begin(), names.end()};
}

Strings sanitizer_flags(const Strings& sanitizers) {
  if (sanitizers.empty()) return {};
  return {"-fsanitize=" + join(sanitizers, ","), "-fno-sanitize-recover=all",
          "-fno-omit-frame-pointer", "-g"};
}

}  // namespace kokkosctl

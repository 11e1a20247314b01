// Reads the command line of a benchmark program.
#include "harness/options.hpp"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <string>

#include "harness/sizing.hpp"

namespace bench {
namespace {

std::uint64_t system_value(int name) { return std::max(sysconf(name), 0L); }

Options system_defaults() {
  Options options;
  options.memory_bytes = system_value(_SC_PHYS_PAGES) * system_value(_SC_PAGESIZE);
#ifdef _SC_LEVEL3_CACHE_SIZE
  options.cache_bytes = system_value(_SC_LEVEL3_CACHE_SIZE);
#endif
  return options;
}

std::uint64_t parse_bytes(std::string_view flag, std::string_view text) {
  std::uint64_t bytes = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), bytes);
  if (error != std::errc() || stop != text.data() + text.size()) {
    throw UsageError(std::string(flag) + " needs a whole number of bytes, not '" +
                     std::string(text) + "'");
  }
  return bytes;
}

}  // namespace

Options parse_options(const std::vector<std::string_view>& arguments) {
  Options options = system_defaults();
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const std::string_view flag = arguments[at];
    const auto value = [&] { return ++at < arguments.size() ? arguments[at] : ""; };
    if (flag == "--cache-bytes") {
      options.cache_bytes = parse_bytes(flag, value());
    } else if (flag == "--memory-bytes") {
      options.memory_bytes = parse_bytes(flag, value());
    } else if (flag == "--quick") {
      options.quick = true;
    } else if (flag == "--list") {
      options.list = true;
    } else if (flag == "--help") {
      options.help = true;
    } else if (!flag.starts_with("--kokkos-")) {
      throw UsageError("unknown argument '" + std::string(flag) + "'");
    }
  }
  if (options.memory_bytes < least_memory_bytes) {
    throw UsageError("--memory-bytes must be at least " + std::to_string(least_memory_bytes));
  }
  return options;
}

}  // namespace bench

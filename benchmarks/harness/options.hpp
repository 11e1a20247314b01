// The command line that every benchmark program shares.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace bench {

struct Options {
  std::uint64_t cache_bytes = 0;
  std::uint64_t memory_bytes = 0;
  bool quick = false;
  bool list = false;
  bool help = false;
};

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline constexpr std::string_view flags_help =
    "  --cache-bytes N   the last-level cache of all the host's CPUs together\n"
    "  --memory-bytes N  the host memory that may be used; the arrays take at most half\n"
    "  --quick           smaller arrays and fewer samples\n"
    "  --list            print the number of results that a run gives, and stop\n"
    "  --kokkos-...      passed to Kokkos, such as --kokkos-num-threads=4\n";

// Sizes that are not given come from the operating system. Throws UsageError.
Options parse_options(const std::vector<std::string_view>& arguments);

}  // namespace bench

// FNV-1a.
#include "base/digest.hpp"

#include <fmt/format.h>

#include <cstdint>

namespace kokkosctl {
namespace {

class Fnv1a {
 public:
  void add(std::string_view bytes) {
    std::uint64_t hash = hash_;  // a local, which `bytes` cannot alias, stays in a register
    for (const unsigned char byte : bytes) hash = (hash ^ byte) * prime;
    hash_ = hash;
  }

  std::string digits() const { return fmt::format("{:016x}", hash_); }

 private:
  static constexpr std::uint64_t prime = 0x100000001b3;
  std::uint64_t hash_ = 0xcbf29ce484222325;
};

}  // namespace

std::string digest(std::string_view text) {
  Fnv1a hash;
  hash.add(text);
  return hash.digits();
}

std::string digest_of_file(const fs::path& file) try {
  Fnv1a hash;
  read_blocks(file, [&](std::string_view block) {
    hash.add(block);
    return true;
  });
  return hash.digits();
} catch (const UsageError&) {
  return "unreadable";
}

}  // namespace kokkosctl

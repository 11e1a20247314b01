// Digests of texts and files: the 64-bit FNV-1a hash, as 16 hexadecimal digits. It is specified, so
// every build of kokkosctl gives the same. It detects change and damage, and is not cryptographic.
#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"

namespace kokkosctl {

inline constexpr std::size_t digest_length = 16;

std::string digest(std::string_view text);

/// Of the contents of `file`, or "unreadable".
std::string digest_of_file(const fs::path& file);

}  // namespace kokkosctl

// Host memory as arrays want it: aligned, and straight from the system when large.
#pragma once

#include <cstddef>
#include <utility>

namespace Kokkos::detail {

// Owns one block.
class HostBlock {
 public:
  HostBlock() = default;
  HostBlock(std::size_t bytes, std::size_t alignment);
  ~HostBlock();

  HostBlock(HostBlock&& other) noexcept { *this = std::move(other); }
  HostBlock& operator=(HostBlock&& other) noexcept;

  // Null if memory has run out.
  void* data() const { return data_; }

  // Asks for huge pages. One byte in use makes such a page resident whole, so this suits only a
  // block that is about to be written all over.
  void use_huge_pages() const;

 private:
  void* base_ = nullptr;
  void* data_ = nullptr;
  std::size_t mapped_bytes_ = 0;  // 0 for a block from the C library
};

// Returns the large blocks that were kept for reuse to the system.
void empty_host_cache();

}  // namespace Kokkos::detail

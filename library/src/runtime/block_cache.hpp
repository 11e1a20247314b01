// A bounded cache of freed memory blocks. Taking one from here costs well under a microsecond,
// where the GPU driver takes tens to hundreds.
#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <vector>

namespace Kokkos::detail {

class BlockCache {
 public:
  struct Source {
    std::function<void*(std::size_t)> allocate;  // null when memory has run out
    std::function<void(void*, std::size_t)> free;
  };

  // The cache holds at most `bound` bytes. With 0, every call goes straight to the source.
  BlockCache(Source source, std::size_t bound) : source_(std::move(source)), bound_(bound) {}

  // Null only if the source has no room even after the cache has been emptied.
  void* allocate(std::size_t bytes);

  // `bytes` is what allocate() was asked for. Nothing may still be using the block.
  void free(void* address, std::size_t bytes);

  void empty();

 private:
  struct Block {
    void* address;
    std::size_t bytes;
  };

  bool cacheable(std::size_t bytes) const { return bytes <= bound_ / 2; }
  std::size_t size_class(std::size_t bytes) const;
  void* take_idle(std::size_t size);
  void shrink_to(std::size_t bytes, std::size_t blocks);

  const Source source_;
  const std::size_t bound_;
  std::mutex lock_;
  std::vector<Block> idle_;  // oldest first
  std::size_t idle_bytes_ = 0;
  std::size_t lent_bytes_ = 0, most_lent_bytes_ = 0;  // in cacheable blocks that are in use
};

}  // namespace Kokkos::detail

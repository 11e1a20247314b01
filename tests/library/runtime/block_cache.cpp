// The cache of device memory, over a source that only keeps accounts.
#include "runtime/block_cache.hpp"

#include <map>
#include <vector>

#include "support/catch.hpp"

using Kokkos::detail::BlockCache;

namespace {

constexpr std::size_t kib = 1024;

struct Accounts {
  BlockCache::Source source() {
    return {[this](std::size_t bytes) -> void* {
              if (held() + bytes > capacity) return nullptr;
              void* const address = &addresses.at(allocations++);
              blocks[address] = bytes;
              return address;
            },
            [this](void* address, std::size_t bytes) {
              REQUIRE(blocks.at(address) == bytes);
              blocks.erase(address);
            }};
  }

  std::size_t held() const {
    std::size_t sum = 0;
    for (const auto& [address, bytes] : blocks) sum += bytes;
    return sum;
  }

  std::size_t capacity = std::size_t{1} << 40;
  int allocations = 0;
  std::vector<char> addresses = std::vector<char>(10'000);
  std::map<void*, std::size_t> blocks;
};

std::vector<void*> allocate_then_free(BlockCache& cache, int count, std::size_t bytes) {
  std::vector<void*> blocks(count);
  for (void*& block : blocks) block = cache.allocate(bytes);
  for (void* const block : blocks) cache.free(block, bytes);
  return blocks;
}

}  // namespace

TEST_CASE("the newest freed block serves a request of about its size") {
  Accounts accounts;
  BlockCache cache(accounts.source(), 1024 * kib);
  const auto freed = allocate_then_free(cache, 2, 100'000);
  CHECK(cache.allocate(100'100) == freed[1]);
  CHECK(cache.allocate(50'000) != freed[0]);
  CHECK(cache.allocate(100'000) == freed[0]);
  CHECK(accounts.allocations == 3);
}

TEST_CASE("a cached block is large enough, and wastes at most a sixteenth") {
  Accounts accounts;
  BlockCache cache(accounts.source(), std::size_t{1} << 30);
  for (std::size_t bytes = 1; bytes < (1 << 28); bytes += bytes / 3 + 1) {
    void* const block = cache.allocate(bytes);
    const std::size_t given = accounts.blocks.at(block);
    CHECK((bytes <= given && given <= bytes + bytes / 16 + 512));
    cache.free(block, bytes);
  }
}

TEST_CASE("the cache keeps to its bound by dropping the oldest blocks") {
  Accounts accounts;
  BlockCache cache(accounts.source(), 64 * kib);
  const auto freed = allocate_then_free(cache, 6, 16 * kib);
  CHECK(accounts.held() == 64 * kib);
  CHECK_FALSE(accounts.blocks.contains(freed[1]));
  CHECK(accounts.blocks.contains(freed[2]));
  cache.empty();
  CHECK(accounts.blocks.empty());
}

TEST_CASE("blocks of sizes that never return do not pile up") {
  Accounts accounts;
  BlockCache cache(accounts.source(), std::size_t{1} << 30);
  for (std::size_t bytes = 1000 * kib; bytes > 100 * kib; bytes -= 50 * kib) {
    allocate_then_free(cache, 1, bytes);
    CHECK(accounts.held() <= 2100 * kib);
  }
}

TEST_CASE("a large block, or any with the cache off, is neither rounded nor kept") {
  Accounts accounts;
  BlockCache cache(accounts.source(), GENERATE(0 * kib, 64 * kib));
  void* const block = cache.allocate(32 * kib + 1);
  CHECK(accounts.held() == 32 * kib + 1);
  cache.free(block, 32 * kib + 1);
  CHECK(accounts.blocks.empty());
}

TEST_CASE("the cache gives its blocks back when memory runs out") {
  Accounts accounts;
  accounts.capacity = 100 * kib;
  BlockCache cache(accounts.source(), 64 * kib);
  allocate_then_free(cache, 4, 16 * kib);
  CHECK(cache.allocate(90 * kib) != nullptr);
  CHECK(cache.allocate(90 * kib) == nullptr);
  CHECK(accounts.held() == 90 * kib);
}

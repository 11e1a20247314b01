// A MemoryPool's geometry, its blocks under many threads, and its refusals.
#include "support/kokkos.hpp"

#include <sstream>

namespace {

using HostPool = Kokkos::MemoryPool<Kokkos::Serial>;

template <class Pool>
auto statistics_of(const Pool& pool) {
  typename Pool::usage_statistics statistics;
  pool.get_usage_statistics(statistics);
  return statistics;
}

// Item i takes a block of 40, 80 or 160 bytes and fills it with i. Each item that finds its block
// whole adds 1.
template <class Space>
struct UseBlocks {
  enum Step { take, renew, give_back };
  Kokkos::MemoryPool<Space> pool;
  Kokkos::View<Kokkos::Array<int*, 1>*, Space> blocks;
  Step step;

  KOKKOS_FUNCTION void operator()(int i, int& whole) const {
    const int count = 10 << i % 3;
    int*& block = blocks(i)[0];
    if (step != take) {
      if (!block) return;
      for (int j = 0; j < count; ++j)
        if (block[j] != i) return;
      pool.deallocate(block, count * sizeof(int));
    }
    if (step != give_back) {
      block = static_cast<int*>(pool.allocate(count * sizeof(int)));
      if (!block) return;
      for (int j = 0; j < count; ++j) block[j] = i;
    }
    ++whole;
  }
};

}  // namespace

TEST_ON_EACH_SPACE("Threads that allocate and free at once get blocks that do not overlap") {
  using Use = UseBlocks<TestType>;
  constexpr int items = 3 * 1024;
  constexpr std::size_t bytes = std::size_t{1024} * (64 + 128 + 256);
  Use use{{typename TestType::memory_space(), 2 * bytes, 64, 256, 8192},
          decltype(Use::blocks)("blocks", items),
          Use::take};
  const auto run = [&](typename Use::Step step) {
    use.step = step;
    int whole = 0;
    Kokkos::parallel_reduce(Kokkos::RangePolicy<TestType>(0, items), use, whole);
    return whole;
  };
  CHECK(run(Use::take) == items);
  CHECK(statistics_of(use.pool).consumed_bytes == bytes);
  CHECK(statistics_of(use.pool).reserved_blocks == 0);
  CHECK(run(Use::renew) == items);
  CHECK(statistics_of(use.pool).consumed_blocks == items);
  CHECK(run(Use::give_back) == items);
  CHECK(statistics_of(use.pool).consumed_superblocks == 0);
}

TEST_CASE("A full pool falls back on larger blocks, then gives null, and reuses what is freed") {
  const HostPool pool(Kokkos::HostSpace(), 512, 64, 256, 256);
  void* const large = pool.allocate(100);
  for (int i = 0; i < 5; ++i) CHECK(pool.allocate(1) != nullptr);
  CHECK(pool.allocate(1, 3) == nullptr);
  std::ostringstream state;
  pool.print_state(state);
  CHECK_THAT(state.str(), support::contains("superblock 0: 2 of 2 blocks of 128 bytes in use"));
  pool.deallocate(large, 100);
  CHECK(pool.allocate(256) == nullptr);
  CHECK(pool.allocate(128) == large);

  const HostPool one(Kokkos::HostSpace(), 256, 64, 256);
  void* const small = one.allocate(8);
  one.deallocate(small, 8);
  CHECK(one.allocate(256) == small);
  CHECK(one.allocate(0) == nullptr);
  CHECK(HostPool().allocate(1) == nullptr);
}

TEST_CASE("A pool rounds its sizes up, and refuses what cannot work") {
  const HostPool pool(Kokkos::HostSpace(), 10000, 48, 1000, 3000);
  CHECK(pool.min_block_size() == 64);
  CHECK(pool.max_block_size() == 1024);
  CHECK(pool.number_of_superblocks() == 3);
  CHECK(pool.capacity() == std::size_t{3} * 4096);
  CHECK(pool.allocate_block_size(65) == 128);
  CHECK(pool.allocate_block_size(1025) == 0);
  const auto usual = statistics_of(HostPool(Kokkos::HostSpace(), 1 << 24));
  CHECK(usual.min_block_bytes == 64);
  CHECK(usual.max_block_bytes == 4096);
  CHECK(usual.superblock_bytes == 1 << 20);

  REQUIRE_THROWS_CONTAINING(HostPool(Kokkos::HostSpace(), 1000, 512, 64), "smallest block (512)");
  REQUIRE_THROWS_CONTAINING(HostPool(Kokkos::HostSpace(), 0), "capacity (0)");
  void* const block = pool.allocate(64);
  pool.deallocate(block, 64);
  int outside = 0;
  REQUIRE_ABORTS_WITH(pool.deallocate(block, 64), "not that of a block in use");
  REQUIRE_ABORTS_WITH(pool.deallocate(&outside, 4), "not in this pool");
  REQUIRE_ABORTS_WITH(pool.allocate(1025), "larger than the pool's largest block");
}

// Which host arrays get pinned, with a stand-in for the GPU's driver.
#include "runtime/pin_ledger.hpp"

#include <array>
#include <set>

#include "support/catch.hpp"

namespace {

using Kokkos::detail::PinLedger;

struct Host {
  static constexpr std::size_t bytes = 100;

  explicit Host(std::size_t bound)
      : ledger({[this](void* block, std::size_t) {
                  ++requests;
                  return willing && pinned.insert(block).second;
                },
                [this](void* block) { pinned.erase(block); }},
               bound) {
    for (auto& block : blocks) ledger.add(block.data(), bytes);
  }

  // Returns the answer to the last copy.
  bool copy(std::size_t block, std::size_t times = PinLedger::copies_before_pinning) {
    while (--times > 0) ledger.note_copy(blocks.at(block).data(), bytes);
    return ledger.note_copy(blocks.at(block).data(), bytes);
  }

  std::array<std::array<char, 2 * bytes>, 3> blocks{};
  std::set<void*> pinned;
  int requests = 0;
  bool willing = true;
  PinLedger ledger;
};

}  // namespace

TEST_CASE("a host array is pinned once it has been copied several times, until it is freed") {
  Host host(1000);
  CHECK_FALSE(host.copy(1, PinLedger::copies_before_pinning - 1));
  CHECK(host.copy(1, 1));
  CHECK(host.pinned == std::set<void*>{host.blocks[1].data()});
  CHECK(host.ledger.note_copy(&host.blocks[1][Host::bytes - 1], 1));
  CHECK_FALSE(host.ledger.note_copy(&host.blocks[1][Host::bytes], 1));

  host.ledger.remove(host.blocks[1].data());
  CHECK(host.pinned.empty());
  CHECK_FALSE(host.copy(1));
}

TEST_CASE("small parts of a host array do not pay for pinning all of it") {
  Host host(1000);
  for (int n = 0; n < 20; ++n) CHECK_FALSE(host.ledger.note_copy(host.blocks[0].data(), 5));
}

TEST_CASE("pinned memory is bounded, and a freed array makes room") {
  Host host(2 * Host::bytes);
  CHECK(host.copy(0));
  CHECK(host.copy(1));
  CHECK_FALSE(host.copy(2));
  host.ledger.remove(host.blocks[0].data());
  CHECK(host.copy(2, 1));
  host.ledger.remove_all();
  CHECK(host.pinned.empty());
}

TEST_CASE("a driver that refuses to pin an array is not asked again") {
  Host host(1000);
  host.willing = false;
  CHECK_FALSE(host.copy(0, 10));
  CHECK(host.requests == 1);
}

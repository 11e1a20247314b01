// Decides which large host arrays are worth pinning, where --kokkos-pin-mb allows any. By default
// it allows none, as pinning changes what the program's own driver calls do with that memory.
//
// A GPU copies pinned memory at the link's speed, but pinning an array costs about as much as a few
// ordinary copies of it. So an array is pinned once it has shown that it is copied again and again,
// and a mirror that serves once costs nothing more.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>

namespace Kokkos::detail {

class PinLedger {
 public:
  struct Driver {
    std::function<bool(void*, std::size_t)> pin;  // false if it refuses
    std::function<void(void*)> unpin;
  };

  // An array is pinned by the copy that brings its traffic to this many times its size.
  static constexpr std::size_t copies_before_pinning = 3;

  // At most `bound` bytes are pinned at a time.
  PinLedger(Driver driver, std::size_t bound) : driver_(std::move(driver)), bound_(bound) {}

  // A block that shares its pages with no other, from its allocation until it is freed.
  void add(void* block, std::size_t bytes);
  void remove(void* block);
  void remove_all();

  // Counts a copy between a GPU and `address`. True if that lies in a block that is pinned by now.
  bool note_copy(const void* address, std::size_t bytes);

 private:
  enum class State { pageable, pinned, refused };
  struct Block {
    std::size_t bytes;
    std::size_t copied = 0;
    State state = State::pageable;
  };

  void unpin(char* start, const Block& block);

  const Driver driver_;
  const std::size_t bound_;
  std::mutex lock_;
  std::map<char*, Block, std::less<>> blocks_;
  std::size_t pinned_bytes_ = 0;
};

}  // namespace Kokkos::detail

// Finds the copies that bring nothing new, by hashing the data of a sample of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "profile.hpp"

namespace profiler {

/// One side of a copy.
struct Bytes {
  const char* address;
  std::size_t size;
  bool on_gpu = false;
};

/// Between two arrays, a copy brings nothing new if they are equal beforehand. Where the two sides
/// are one array, as a View and its mirror are on the host, it brings nothing new if neither the
/// host nor a kernel has changed that array since it was last copied.
///
/// A copy that has once brought something new is never looked at again.
class CopyWatch {
 public:
  explicit CopyWatch(const extension::Library* library) : library_(library) {}

  /// Counts a copy, and says whether to `compare` it once earlier work is over.
  bool samples(const Copy& copy, const Bytes& to, const Bytes& from);

  /// `owned` says that `forget` will be called before the source's memory goes.
  void compare(Copy& copy, const Bytes& to, const Bytes& from, bool owned);

  /// Call after each kernel or copy. One may overwrite an array which the host then restores, and
  /// that looks unchanged from one copy to the next.
  void look_for_writes();

  void forget(const char* address, std::size_t size);
  void forget_all();

 private:
  /// What is known of an array that has been the source of a copy.
  struct History {
    std::uint64_t copies = 0;
    std::uint64_t wanted_until = 0;  // a number of copies
    std::optional<std::size_t> hash;
    std::uint64_t hashed_at = 0;   // likewise
    std::uint64_t times_same = 0;  // in a row
    bool written = false;          // since it was hashed
  };
  struct Effort {
    std::uint64_t calls = 0;
    int hashes = 0;
  };
  using Key = std::pair<const char*, std::size_t>;

  /// Nothing if the data cannot be read.
  std::optional<std::size_t> hash_of(const Bytes& bytes) const;

  const extension::Library* library_;
  std::map<Key, History> histories_;
  std::map<const Copy*, Effort> efforts_;
  std::map<Key, int> guarded_;  // with the number of looks that each has left
};

}  // namespace profiler

// Which copies are looked at, and the verdict on each.
#include "copy_watch.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <string_view>

namespace profiler {
namespace {

// A flag or a counter is copied to learn whether it has changed, so that copy is never needless.
constexpr std::size_t largest_scalar = 16;

// These bound the tool's time and memory.
constexpr int most_hashes = 128;  // for one copy in the program
constexpr std::size_t most_histories = 4096;
constexpr std::uint64_t most_guarded_copies = 8;
constexpr int most_looks = 32;
constexpr std::size_t piece_bytes = std::size_t{4} << 20;

// This many copies in a row are hashed, so that each of a step's has its predecessor.
constexpr std::uint64_t window = 4;

constexpr std::size_t hash_of_zeros = 0;

/// The first few, and then a window each time that the count doubles.
bool is_sampled(std::uint64_t count) { return count - std::bit_floor(count) < window; }

}  // namespace

bool CopyWatch::samples(const Copy& copy, const Bytes& to, const Bytes& from) {
  const Key key{from.address, from.size};
  if (from.size <= largest_scalar) return false;
  Effort& effort = efforts_[&copy];
  const bool is_open = copy.unchanged == copy.compared && effort.hashes < most_hashes;
  if (to.address != from.address) return is_sampled(++effort.calls) && is_open;

  // With a GPU, such a copy is between Views that share memory on any machine.
  if (library_->gpu != nullptr) return false;
  if (histories_.size() >= most_histories && !histories_.contains(key)) return false;
  History& history = histories_[key];
  ++history.copies;
  if (is_open) history.wanted_until = history.copies + window;
  return history.copies <= history.wanted_until && is_sampled(history.copies);
}

void CopyWatch::compare(Copy& copy, const Bytes& to, const Bytes& from, bool owned) {
  ++efforts_[&copy].hashes;
  const std::optional<std::size_t> hash = hash_of(from);
  if (!hash) return;
  const Key key{from.address, from.size};
  History& history = histories_[key];
  const bool same = history.hash == hash;

  // Data that held still and then moved are updated now and then, between the samples.
  std::optional<bool> unchanged;
  if (!same && history.times_same >= window) {
    unchanged = false;
  } else if (to.address != from.address) {
    unchanged = hash_of(to) == hash;
  } else if (history.hash && history.hashed_at + 1 == history.copies) {
    unchanged = same && !history.written;
  }
  // Zeros that stay so are flags with nothing to report, or a part of a field that is at rest.
  if (unchanged && !(*unchanged && hash == hash_of_zeros)) {
    ++copy.compared;
    if (*unchanged) ++copy.unchanged;
  }

  history.hash = hash;
  history.hashed_at = history.copies;
  history.times_same = same ? history.times_same + 1 : 0;
  history.written = false;
  guarded_.erase(key);
  if (to.address == from.address && owned && history.copies <= most_guarded_copies) {
    guarded_[key] = most_looks;
  }
}

void CopyWatch::look_for_writes() {
  for (auto guarded = guarded_.begin(); guarded != guarded_.end();) {
    auto& [key, looks_left] = *guarded;
    History& history = histories_[key];
    history.written = hash_of({key.first, key.second}) != history.hash;
    guarded = history.written || --looks_left == 0 ? guarded_.erase(guarded) : std::next(guarded);
  }
}

void CopyWatch::forget(const char* address, std::size_t size) {
  const Key first{address, 0};
  const Key beyond{address + size, 0};
  histories_.erase(histories_.lower_bound(first), histories_.lower_bound(beyond));
  guarded_.erase(guarded_.lower_bound(first), guarded_.lower_bound(beyond));
}

void CopyWatch::forget_all() {
  histories_.clear();
  guarded_.clear();
}

std::optional<std::size_t> CopyWatch::hash_of(const Bytes& bytes) const {
  std::string fetched(bytes.on_gpu ? std::min(bytes.size, piece_bytes) : 0, '\0');
  std::size_t hash = 0;
  bool all_zero = true;
  for (std::size_t at = 0; at < bytes.size; at += piece_bytes) {
    const std::size_t size = std::min(piece_bytes, bytes.size - at);
    if (bytes.on_gpu && !library_->fetch(fetched.data(), bytes.address + at, size)) return {};
    const std::string_view piece(bytes.on_gpu ? fetched.data() : bytes.address + at, size);
    all_zero = all_zero && piece.find_first_not_of('\0') == std::string_view::npos;
    hash = 31 * hash + std::hash<std::string_view>()(piece);
  }
  return all_zero ? hash_of_zeros : hash;
}

}  // namespace profiler

// The host's radix sort. Each pass orders the keys by one byte, from the lowest up: every worker
// counts the digits of its share, and then moves its keys to their places in the other array.
#include <kokkos/algorithms/sort/host_sorts.hpp>
#include <kokkos/runtime/hooks.hpp>

#include "runtime/host_instance.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <utility>
#include <vector>

namespace Kokkos::detail::host {
namespace {

constexpr int digit_bits = 8;
constexpr std::size_t digits = 1 << digit_bits;
using Counts = std::array<std::size_t, digits>;

// With fewer keys for each, waking the workers costs more than they save.
constexpr std::size_t least_share = 8192;

// Up to here, counting 256 digits in each pass takes longer than comparing the keys.
constexpr std::size_t few_keys = 64;

// One of the two copies of the keys and values. Only memcpy may read a float as an integer.
template <class Key, std::size_t ValueBytes>
struct Side {
  char* keys;
  char* values;

  Key key(std::size_t i) const {
    Key bits;
    std::memcpy(&bits, keys + i * sizeof(Key), sizeof(Key));
    return bits;
  }
  void take(std::size_t at, const Side& from, std::size_t i, std::size_t count = 1) const {
    std::memcpy(keys + at * sizeof(Key), from.keys + i * sizeof(Key), count * sizeof(Key));
    if constexpr (ValueBytes != 0)
      std::memcpy(values + at * ValueBytes, from.values + i * ValueBytes, count * ValueBytes);
  }
};

template <class Key, std::size_t ValueBytes>
class RadixSort {
  using Arrays = Side<Key, ValueBytes>;

 public:
  RadixSort(WorkerLease& lease, std::size_t count, KeyKind kind, RadixArray keys, RadixArray values)
      : lease_(lease),
        count_(count),
        parts_(std::clamp<std::size_t>(count / least_share, 1, lease.size())),
        kind_(kind),
        data_{static_cast<char*>(keys.data), static_cast<char*>(values.data)},
        spare_{static_cast<char*>(keys.spare), static_cast<char*>(values.spare)} {}

  void run() {
    if (count_ <= few_keys) return insertion_sort();
    const Key varying = varying_bits();
    std::vector<Counts> places(parts_);
    Arrays from = data_;
    Arrays to = spare_;
    for (int shift = 0; shift < static_cast<int>(8 * sizeof(Key)); shift += digit_bits) {
      if ((varying >> shift) % digits == 0) continue;
      each_part([&](std::size_t p, Share share) { places[p] = count_digits(from, share, shift); });
      counts_to_places(places);
      each_part([&](std::size_t p, Share share) { scatter(from, to, share, shift, places[p]); });
      std::swap(from, to);
    }
    if (from.keys == data_.keys) return;
    each_part([&](std::size_t, Share share) {
      data_.take(share.begin, spare_, share.begin, share.end - share.begin);
    });
  }

 private:
  template <class Work>
  void each_part(const Work& work) {
    lease_.run(parts_, [&](int worker, int workers) {
      for (std::size_t p = worker; p < parts_; p += workers) work(p, share_of(count_, p, parts_));
    });
  }

  void insertion_sort() const {
    for (std::size_t i = 0; i < count_; ++i) {
      std::size_t at = i;
      for (; at > 0 && ordinal(data_.key(i), kind_) < ordinal(spare_.key(at - 1), kind_); --at)
        spare_.take(at, spare_, at - 1);
      spare_.take(at, data_, i);
    }
    data_.take(0, spare_, 0, count_);
  }

  // A digit in which no two keys differ needs no pass.
  Key varying_bits() {
    std::atomic<Key> all{0};
    const Key first = ordinal(data_.key(0), kind_);
    each_part([&](std::size_t, Share share) {
      Key mine = 0;
      for (std::size_t i = share.begin; i < share.end; ++i)
        mine |= ordinal(data_.key(i), kind_) ^ first;
      all |= mine;
    });
    return all;
  }

  Counts count_digits(Arrays from, Share share, int shift) const {
    Counts counts{};
    for (std::size_t i = share.begin; i < share.end; ++i)
      ++counts[(ordinal(from.key(i), kind_) >> shift) % digits];
    return counts;
  }

  // Within a digit the parts keep their order, which makes the pass stable.
  static void counts_to_places(std::vector<Counts>& parts) {
    std::size_t total = 0;
    for (std::size_t digit = 0; digit < digits; ++digit) {
      for (Counts& part : parts) total += std::exchange(part[digit], total);
    }
  }

  // Keys wait in a short queue for each digit, and leave it a cache line or more at a time. Written
  // singly to 256 places, they would evict each other's lines.
  void scatter(Arrays from, Arrays to, Share share, int shift, Counts places) const {
    constexpr std::size_t length = 16;
    alignas(memory_alignment) char queued_keys[digits * length * sizeof(Key)];
    alignas(memory_alignment) char queued_values[digits * length * ValueBytes + 1];
    const Arrays queues{queued_keys, queued_values};
    std::array<unsigned, digits> waiting{};
    const KeyKind kind = kind_;

    for (std::size_t i = share.begin; i < share.end; ++i) {
      const std::size_t digit = (ordinal(from.key(i), kind) >> shift) % digits;
      const unsigned place = waiting[digit];
      queues.take(digit * length + place, from, i);
      waiting[digit] = (place + 1) % length;
      if (place + 1 < length) continue;
      to.take(places[digit], queues, digit * length, length);
      places[digit] += length;
    }
    for (std::size_t digit = 0; digit < digits; ++digit)
      to.take(places[digit], queues, digit * length, waiting[digit]);
  }

  WorkerLease& lease_;
  const std::size_t count_, parts_;
  const KeyKind kind_;
  const Arrays data_, spare_;
};

template <class Key>
void sort_keys(WorkerLease& lease, std::size_t count, KeyKind kind, RadixArray keys,
               RadixArray values) {
  switch (values.element_bytes) {
    case 0: return RadixSort<Key, 0>(lease, count, kind, keys, values).run();
    case 4: return RadixSort<Key, 4>(lease, count, kind, keys, values).run();
    default: return RadixSort<Key, 8>(lease, count, kind, keys, values).run();
  }
}

}  // namespace

void radix_sort(InstanceRef where, std::size_t count, KeyKind kind, RadixArray keys,
                RadixArray values) {
  const hooks::Scope reported(hooks::Event::parallel_for, "Kokkos::sort", nullptr, where);
  WorkerLease lease(where, "Kokkos::sort");
  switch (keys.element_bytes) {
    case 1: return sort_keys<Word<1>>(lease, count, kind, keys, values);
    case 2: return sort_keys<Word<2>>(lease, count, kind, keys, values);
    case 4: return sort_keys<Word<4>>(lease, count, kind, keys, values);
    default: return sort_keys<Word<8>>(lease, count, kind, keys, values);
  }
}

}  // namespace Kokkos::detail::host

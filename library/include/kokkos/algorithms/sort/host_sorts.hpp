// The stable sorts of the host's back ends. The radix sort is wholly compiled. The merge sort's
// division of work is, and it calls back for the steps that need the comparator.
#pragma once

#include <kokkos/algorithms/sort/order.hpp>
#include <kokkos/algorithms/sort/rows.hpp>

#include <cstddef>

namespace Kokkos::detail::host {

// An array to be sorted, and room for as much again. Elements of 0 bytes mean no array.
struct RadixArray {
  void* data;
  void* spare;
  std::size_t element_bytes;
};

// Keys have 1, 2, 4 or 8 bytes, and values 0, 4 or 8.
void radix_sort(InstanceRef where, std::size_t count, KeyKind kind, RadixArray keys,
                RadixArray values);

struct Run {
  std::size_t begin, end;
};

// The items are on one of two sides: 0 is the program's arrays, and 1 the spare ones.
class MergeSteps {
 public:
  // Sorts a run of side 0, and leaves it on side `to`.
  virtual void sort(Run run, int to) const = 0;

  // Merges two sorted runs into the other side, from position `out` on. Ties go to `left`.
  virtual void merge(int from, Run left, Run right, std::size_t out) const = 0;

  virtual bool precedes(int side, std::size_t i, std::size_t j) const = 0;

 protected:
  ~MergeSteps() = default;
};

void merge_sort(InstanceRef where, std::size_t count, const MergeSteps& steps);

template <class Key, class Value, class Comparator>
class TypedMergeSteps final : public MergeSteps {
 public:
  struct Side {
    Key* keys;
    Value* values;

    void take(std::size_t at, const Side& from, std::size_t i) const {
      keys[at] = static_cast<Key&&>(from.keys[i]);
      if constexpr (has_values<Value>) values[at] = static_cast<Value&&>(from.values[i]);
    }
  };

  TypedMergeSteps(Side data, Side spare, const Comparator& comparator)
      : sides_{data, spare}, comparator_(comparator) {}

  void sort(Run run, int to) const override {
    constexpr std::size_t short_run = 12;
    if (run.end - run.begin <= short_run) {
      insert_into_spare(run);
      if (to == 0) merge(1, run, {}, run.begin);
      return;
    }
    const std::size_t middle = run.begin + (run.end - run.begin) / 2;
    sort({run.begin, middle}, 1 - to);
    sort({middle, run.end}, 1 - to);
    merge(1 - to, {run.begin, middle}, {middle, run.end}, run.begin);
  }

  // The choice is arithmetic, as a branch on it would be mispredicted half of the time.
  void merge(int from, Run left, Run right, std::size_t out) const override {
    const Side source = sides_[from];
    const Side target = sides_[1 - from];
    while (left.begin < left.end && right.begin < right.end) {
      const std::size_t from_right =
          comparator_(source.keys[right.begin], source.keys[left.begin]) ? 1 : 0;
      target.take(out++, source, left.begin + ((right.begin - left.begin) & (0 - from_right)));
      right.begin += from_right;
      left.begin += 1 - from_right;
    }
    while (left.begin < left.end) target.take(out++, source, left.begin++);
    while (right.begin < right.end) target.take(out++, source, right.begin++);
  }

  bool precedes(int side, std::size_t i, std::size_t j) const override {
    return comparator_(sides_[side].keys[i], sides_[side].keys[j]);
  }

 private:
  void insert_into_spare(Run run) const {
    const Side data = sides_[0];
    const Side spare = sides_[1];
    for (std::size_t i = run.begin; i < run.end; ++i) {
      std::size_t at = i;
      for (; at > run.begin && comparator_(data.keys[i], spare.keys[at - 1]); --at)
        spare.take(at, spare, at - 1);
      spare.take(at, data, i);
    }
  }

  Side sides_[2];
  mutable Comparator comparator_;  // as with std::sort, its operator() need not be const
};

struct Sorts {
  // Digits that all keys share are skipped, so the number of bits in use is not needed.
  template <class Space, class Key, class Value>
  static void radix(const Space& space, Key* keys, Value* values, std::size_t count, int /*bits*/) {
    constexpr std::size_t value_bytes = has_values<Value> ? sizeof(Value) : 0;
    const auto spare_keys = detail::temporary<char>(space, count * sizeof(Key));
    const auto spare_values = detail::temporary<char>(space, count * value_bytes);
    radix_sort(space.instance_ref(), count, key_kind<Key>, {keys, spare_keys.data(), sizeof(Key)},
               {values, spare_values.data(), value_bytes});
  }

  template <class Space, class Key, class Value, class Comparator>
  static void merge(const Space& space, Key* keys, Value* values, std::size_t count,
                    const Comparator& comparator) {
    const auto spare_keys = detail::temporary<Key>(space, count);
    const auto spare_values = detail::temporary<Value>(space, has_values<Value> ? count : 0);
    host::merge_sort(space.instance_ref(), count,
                     TypedMergeSteps<Key, Value, Comparator>(
                         {keys, values}, {spare_keys.data(), spare_values.data()}, comparator));
  }
};

}  // namespace Kokkos::detail::host

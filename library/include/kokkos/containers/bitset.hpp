// Bitset: a number of bits, fixed at construction, that kernels set and clear atomically.
// ConstBitset only reads them.
#pragma once

#include <kokkos/base/atomics.hpp>
#include <kokkos/base/bits.hpp>
#include <kokkos/base/pair.hpp>
#include <kokkos/copy/resize.hpp>
#include <kokkos/parallel/parallel_reduce.hpp>
#include <kokkos/view/subview.hpp>

namespace Kokkos {
namespace detail {

template <class Words>
struct CountBits {
  Words words;

  KOKKOS_FUNCTION void operator()(unsigned word, unsigned& count) const {
    count += Kokkos::popcount(words(word));
  }
};

// What Bitset and ConstBitset share. The bits of the last word beyond size() are always 0.
template <class Space>
class BitWords {
 public:
  using execution_space = typename Space::execution_space;
  using size_type = unsigned;

  KOKKOS_FUNCTION unsigned size() const { return size_; }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return words_.is_allocated(); }

  // How many bits are set. Call it on the host.
  unsigned count() const {
    unsigned total = 0;
    Kokkos::parallel_reduce("Kokkos::Bitset::count", RangePolicy<execution_space>(0, words_.size()),
                            CountBits<Words>{words_}, total);
    return total;
  }

  // Whether the bit is set. One beyond size() is not.
  KOKKOS_FUNCTION bool test(unsigned i) const {
    return i < size_ && (Kokkos::atomic_load(&words_(i / width)) & bit(i)) != 0;
  }

  // What deep_copy does.
  template <class Other>
  void impl_copy(const BitWords<Other>& from) const {
    if (size_ != from.size_)
      throw_error("Kokkos::deep_copy: cannot copy a Bitset of %u bits to one of %u.", from.size_,
                  size_);
    Kokkos::deep_copy(words_, from.words_);
  }

 protected:
  template <class>
  friend class BitWords;

  using Words = View<unsigned*, typename Space::device_type>;
  static constexpr unsigned width = 32;

  KOKKOS_FUNCTION static unsigned bit(unsigned i) { return 1U << i % width; }

  Words words_;
  unsigned size_ = 0;
};

}  // namespace detail

// Bits, all clear at first, that the threads of a kernel set and clear atomically. Copies share
// them.
template <class Space = DefaultExecutionSpace>
class Bitset : public detail::BitWords<Space> {
  using Base = detail::BitWords<Space>;
  using Base::bit;
  using Base::size_;
  using Base::width;
  using Base::words_;

 public:
  static constexpr unsigned BIT_SCAN_REVERSE = 1U;
  static constexpr unsigned MOVE_HINT_BACKWARD = 2U;
  static constexpr unsigned BIT_SCAN_FORWARD_MOVE_HINT_FORWARD = 0U;
  static constexpr unsigned BIT_SCAN_REVERSE_MOVE_HINT_FORWARD = BIT_SCAN_REVERSE;
  static constexpr unsigned BIT_SCAN_FORWARD_MOVE_HINT_BACKWARD = MOVE_HINT_BACKWARD;
  static constexpr unsigned BIT_SCAN_REVERSE_MOVE_HINT_BACKWARD =
      BIT_SCAN_REVERSE | MOVE_HINT_BACKWARD;

  Bitset() = default;
  Bitset(unsigned bits) : Bitset(view_alloc("Bitset"), bits) {}

  template <detail::AnyViewOptions Options>
  Bitset(const Options& options, unsigned bits) {
    static_assert(!detail::has_option<Options, detail::WithoutInitializing_t>,
                  "A Bitset must be initialised. Leave WithoutInitializing out.");
    words_ = typename Base::Words(options, bits / width + (bits % width != 0 ? 1 : 0));
    size_ = bits;
  }

  // All bits, from the host.

  void set() {
    Kokkos::deep_copy(words_, ~0U);
    if (size_ % width != 0)
      Kokkos::deep_copy(Kokkos::subview(words_, size_ / width), bit(size_) - 1);
  }
  void reset() { Kokkos::deep_copy(words_, 0U); }
  void clear() { reset(); }

  // One bit, in a kernel. Each returns whether this call changed it.

  KOKKOS_FUNCTION bool set(unsigned i) const {
    return i < size_ && (Kokkos::atomic_fetch_or(&words_(i / width), bit(i)) & bit(i)) == 0;
  }
  KOKKOS_FUNCTION bool reset(unsigned i) const {
    return i < size_ && (Kokkos::atomic_fetch_and(&words_(i / width), ~bit(i)) & bit(i)) != 0;
  }

  // A search looks at the word that holds the hint. It gives a bit there, or else a hint in the
  // next word, so max_hint() searches see all bits.

  KOKKOS_FUNCTION unsigned max_hint() const { return static_cast<unsigned>(words_.extent(0)); }

  KOKKOS_FUNCTION pair<bool, unsigned> find_any_set_near(unsigned hint,
                                                         unsigned direction = 0) const {
    return search(hint, direction, 0U);
  }
  KOKKOS_FUNCTION pair<bool, unsigned> find_any_unset_near(unsigned hint,
                                                           unsigned direction = 0) const {
    return search(hint, direction, ~0U);
  }

 private:
  KOKKOS_FUNCTION pair<bool, unsigned> search(unsigned hint, unsigned direction,
                                              unsigned flip) const {
    if (size_ == 0) return {false, 0U};
    if (hint >= size_) hint %= size_;
    const unsigned word = hint / width;
    const unsigned in_use = word == size_ / width ? bit(size_) - 1 : ~0U;
    const unsigned found = (Kokkos::atomic_load(&words_(word)) ^ flip) & in_use;
    if (found == 0) {
      const unsigned step = (direction & MOVE_HINT_BACKWARD) != 0 ? max_hint() - 1 : 1;
      return {false, (word + step) % max_hint() * width};
    }
    const auto from = static_cast<int>(hint % width);
    const int at = (direction & BIT_SCAN_REVERSE) != 0
                       ? from - Kokkos::countl_zero(Kokkos::rotr(found, from + 1))
                       : from + Kokkos::countr_zero(Kokkos::rotr(found, from));
    return {true, word * width + static_cast<unsigned>(at) % width};
  }
};

// A Bitset's bits, to be read only.
template <class Space = DefaultExecutionSpace>
class ConstBitset : public detail::BitWords<Space> {
 public:
  ConstBitset() = default;
  KOKKOS_FUNCTION ConstBitset(const Bitset<Space>& bits) : detail::BitWords<Space>(bits) {}
};

// Copies the bits. It throws std::runtime_error if the sizes differ.
template <class To, class From>
void deep_copy(Bitset<To>& to, const detail::BitWords<From>& from) {
  to.impl_copy(from);
}
template <class To, class From>
void deep_copy(ConstBitset<To>& to, const ConstBitset<From>& from) {
  to.impl_copy(from);
}

}  // namespace Kokkos
